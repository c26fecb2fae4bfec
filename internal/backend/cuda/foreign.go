package cuda

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
)

// A mapping is the memory behind an address. One allocation may consist of several, and the
// address range that cuMemAddressReserve gives may have gaps between them.
type mapping struct {
	end, endOfRange driver.Pointer
	writable        bool // by the current context's GPU
	owner           int  // the number of a GPU, or -1 for host and managed memory, which all GPUs share
}

func (c Current) mappingAt(p driver.Pointer) (m mapping, err error) {
	const (
		memoryType, isManaged, deviceOrdinal, rangeStart, rangeSize = 2, 8, 9, 11, 12
		accessFlags, mappingSize, mappingStart                      = 16, 18, 19
		onDevice, readWrite                                         = 2, 3
	)
	// A narrower value lands in the low bytes, since hosts that load libraries are little-endian.
	attribute := func(which uintptr) (value driver.Pointer) {
		err = cmp.Or(err, c.d.check("cuPointerGetAttribute", c.d.pointerAttribute.Call(uintptr(unsafe.Pointer(&value)), which, uintptr(p))))
		return value
	}
	m = mapping{
		end: attribute(mappingStart) + attribute(mappingSize), endOfRange: attribute(rangeStart) + attribute(rangeSize),
		writable: attribute(accessFlags) == readWrite, owner: -1,
	}
	if attribute(memoryType) == onDevice && attribute(isManaged) == 0 {
		m.owner = int(attribute(deviceOrdinal))
	}
	return m, err
}

// CheckForeign returns an error unless this GPU's kernels can use all size bytes from start,
// which other code has allocated.
func (c Current) CheckForeign(start driver.Pointer, size uint64) error {
	ordinal, err := c.d.currentOrdinal()
	if err != nil {
		return err
	}
	for at := start; uint64(at-start) < size; {
		m, err := c.mappingAt(at)
		switch {
		case err != nil && at == start:
			return fmt.Errorf("CUDA has no memory at %#x: %w", start, err)
		case err != nil || m.end <= at:
			return fmt.Errorf("only %d bytes from %#x on are mapped to memory", at-start, start)
		case uint64(m.endOfRange-start) < size:
			return fmt.Errorf("the allocation has only %d bytes from %#x on", m.endOfRange-start, start)
		case m.owner >= 0 && m.owner != ordinal:
			return fmt.Errorf("the memory at %#x belongs to cuda:%d; wrap it on that device", at, m.owner)
		case !m.writable:
			return fmt.Errorf("the device may not write the memory at %#x; cuMemSetAccess allows that", at)
		}
		at = m.end
	}
	return nil
}
