package anyarray

import "unsafe"

// An Extent is where an array lies, in the memory of the host or of a device.
type Extent struct {
	Address      uint64
	Length, Size int
}

// ExtentOf returns that of a slice.
func ExtentOf[T any](xs []T) Extent {
	return Extent{uint64(uintptr(unsafe.Pointer(unsafe.SliceData(xs)))), len(xs), int(unsafe.Sizeof(*new(T)))}
}

// Extent returns that of a.
func (a *Array) Extent() Extent {
	switch {
	case len(a.u64) > 0:
		return ExtentOf(a.u64)
	case len(a.u32) > 0:
		return ExtentOf(a.u32)
	case len(a.u16) > 0:
		return ExtentOf(a.u16)
	}
	return ExtentOf(a.u8)
}

func (e Extent) end() uint64 { return e.Address + uint64(e.Length)*uint64(e.Size) }

// Straddles reports an overlap other than that of an array with itself. Writing one would then change the other before it is read.
func (e Extent) Straddles(other Extent) bool {
	return e != other && max(e.Address, other.Address) < min(e.end(), other.end())
}
