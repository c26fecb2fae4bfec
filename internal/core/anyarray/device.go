package anyarray

import "math/bits"

// A DeviceSet is a Set in a GPU's memory. It has no pointers for the collector to see.
type DeviceSet struct {
	Out, A, B DeviceArray
	_         deviceSlice
}

// A deviceSlice has the layout of a slice.
type deviceSlice struct{ Address, Length, Capacity uint64 }

// A DeviceArray has the layout of an Array.
type DeviceArray struct {
	bySize [4]deviceSlice
	each   int64
}

// OnDevice is Of for n elements of a size at an address.
func OnDevice(address uint64, n, size int) (a DeviceArray) {
	if a.bySize[bits.TrailingZeros(uint(size))] = (deviceSlice{address, uint64(n), uint64(n)}); n != 1 {
		a.each = -1
	}
	return a
}
