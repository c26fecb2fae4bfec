// Package anyarray holds arrays whose element type is known at run time, so that one
// function, and one GPU kernel, serves them all.
package anyarray

import (
	"math"
	"unsafe"
)

// Batch is the most elements that a CPU takes at once.
const Batch = 256

// A Set holds the arrays that an element-wise task works on.
type Set struct {
	Out, A, B Array
	Words     []uint32
}

// An Array is a slice of numbers of any type. At most one of its slices is set.
type Array struct {
	u8  []uint8
	u16 []uint16
	u32 []uint32
	u64 []uint64
	// each is −1, or 0 if the one element stands for all.
	each int
}

// Of views a slice of numbers.
func Of[T any](xs []T) Array {
	return OfSize(unsafe.Pointer(unsafe.SliceData(xs)), len(xs), int(unsafe.Sizeof(*new(T))))
}

// OfSize views n numbers of a size.
func OfSize(first unsafe.Pointer, n, size int) (a Array) {
	switch size {
	case 1:
		a.u8 = unsafe.Slice((*uint8)(first), n)
	case 2:
		a.u16 = unsafe.Slice((*uint16)(first), n)
	case 4:
		a.u32 = unsafe.Slice((*uint32)(first), n)
	default:
		a.u64 = unsafe.Slice((*uint64)(first), n)
	}
	if n != 1 {
		a.each = -1
	}
	return a
}

// Len returns the number of elements that it holds.
func (a *Array) Len() int { return len(a.u8) + len(a.u16) + len(a.u32) + len(a.u64) }

// From returns the elements from i on.
func (a *Array) From(i int) Array {
	i &= a.each
	return Array{a.u8[min(i, len(a.u8)):], a.u16[min(i, len(a.u16)):], a.u32[min(i, len(a.u32)):], a.u64[min(i, len(a.u64)):], a.each}
}

// Uint returns an element of an unsigned type.
func (a *Array) Uint(i int) uint64 {
	switch i &= a.each; {
	case len(a.u64) > 0:
		return a.u64[i]
	case len(a.u32) > 0:
		return uint64(a.u32[i])
	case len(a.u16) > 0:
		return uint64(a.u16[i])
	}
	return uint64(a.u8[i])
}

// Int returns an element of a signed type.
func (a *Array) Int(i int) int64 {
	switch x := a.Uint(i); {
	case len(a.u32) > 0:
		return int64(int32(x))
	case len(a.u16) > 0:
		return int64(int16(x))
	case len(a.u8) > 0:
		return int64(int8(x))
	default:
		return int64(x)
	}
}

// Float returns an element of a floating-point type.
func (a *Array) Float(i int) float64 {
	if len(a.u64) > 0 {
		return math.Float64frombits(a.u64[i&a.each])
	}
	return float64(math.Float32frombits(a.u32[i&a.each]))
}

// Set stores the low bits of x.
func (a *Array) Set(i int, x uint64) {
	switch {
	case len(a.u64) > 0:
		a.u64[i] = x
	case len(a.u32) > 0:
		a.u32[i] = uint32(x)
	case len(a.u16) > 0:
		a.u16[i] = uint16(x)
	default:
		a.u8[i] = uint8(x)
	}
}

// SetFloat stores x, rounded.
func (a *Array) SetFloat(i int, x float64) {
	if len(a.u64) > 0 {
		a.u64[i] = math.Float64bits(x)
	} else {
		a.u32[i] = math.Float32bits(float32(x))
	}
}

// View returns the elements if they have the size of T, and else nil. It reports whether the first stands for all.
func View[T uint8 | uint16 | uint32 | uint64 | float32 | float64](a *Array) (xs []T, forAll bool) {
	first := [...]unsafe.Pointer{1: unsafe.Pointer(unsafe.SliceData(a.u8)), 2: unsafe.Pointer(unsafe.SliceData(a.u16)), 4: unsafe.Pointer(unsafe.SliceData(a.u32)), 8: unsafe.Pointer(unsafe.SliceData(a.u64))}
	if p := first[unsafe.Sizeof(T(0))]; p != nil {
		xs = unsafe.Slice((*T)(p), a.Len())
	}
	return xs, a.each == 0
}
