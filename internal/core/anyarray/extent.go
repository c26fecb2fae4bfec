package anyarray

import "unsafe"

// An Extent is where an array lies, in the memory of the host or of a device.
type Extent struct {
	Address      uint64
	Length, Size int
}

// ExtentOf returns the Extent of a slice.
func ExtentOf[T any](xs []T) Extent {
	return Extent{uint64(uintptr(unsafe.Pointer(unsafe.SliceData(xs)))), len(xs), int(unsafe.Sizeof(*new(T)))}
}

// Extent returns where a lies in memory.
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

// Straddles reports whether two arrays overlap without being one array. Writing to one could then
// change the other before it is read.
func (e Extent) Straddles(other Extent) bool {
	return e != other && max(e.Address, other.Address) < min(e.end(), other.end())
}
