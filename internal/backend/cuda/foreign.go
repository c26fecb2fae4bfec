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
	owner           int  // the number of a GPU, or -1 if all GPUs share it, as they do host and managed memory
}

// pointerAttributes asks about an address, and keeps the first error.
type pointerAttributes struct {
	d     *Driver
	at    driver.Pointer
	value driver.Pointer
	err   error
}

// get relies on a narrower value landing in the low bytes, since hosts that load libraries are little-endian.
func (a *pointerAttributes) get(which uintptr) driver.Pointer {
	a.value = 0
	a.err = cmp.Or(a.err, a.d.check("cuPointerGetAttribute", a.d.pointerAttribute.Call(uintptr(unsafe.Pointer(&a.value)), which, uintptr(a.at))))
	return a.value
}

func (a *pointerAttributes) owner() int {
	const memoryType, isManaged, deviceOrdinal, onDevice = 2, 8, 9, 2
	if a.get(memoryType) == onDevice && a.d.count > 1 && a.get(isManaged) == 0 {
		return int(a.get(deviceOrdinal))
	}
	return -1
}

func (c Current) mappingAt(p driver.Pointer) (mapping, error) {
	const rangeStart, rangeSize, accessFlags, mappingSize, mappingStart, readWrite = 11, 12, 16, 18, 19, 3
	a := &pointerAttributes{d: c.d, at: p}
	m := mapping{
		end: a.get(mappingStart) + a.get(mappingSize), endOfRange: a.get(rangeStart) + a.get(rangeSize),
		writable: a.get(accessFlags) == readWrite, owner: a.owner(),
	}
	return m, a.err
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
