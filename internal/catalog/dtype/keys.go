package dtype

import (
	"math"
	"math/big"
)

// A key is an unsigned number that orders the values of a type, so that one piece of code can
// count any of them. It is the value's bits xored with one mask, or with another if its top bit is set.

// KeyMasks returns the masks that turn a value's bits into its key: one for a clear top bit, and
// one for a set top bit.
func (t Type) KeyMasks() (usual, ifTopBit uint64) {
	top := uint64(1) << (8*t.Size - 1)
	switch t.Kind {
	case Signed:
		return top, top
	case Float:
		return top, top | (top - 1)
	}
	return 0, 0
}

// Key returns the key of value i.
func (v Values) Key(i int) uint64 {
	usual, ifTopBit := v.KeyMasks()
	if bits := v.Uint(i); bits>>(8*v.Size-1) != 0 {
		return bits ^ ifTopBit
	}
	return v.Uint(i) ^ usual
}

// Keys returns the keys of the least and the greatest finite value.
func (t Type) Keys() (least, most uint64) {
	all := uint64(math.MaxUint64) >> (64 - 8*t.Size)
	if t.Kind != Float {
		return 0, all
	}
	significandBits := map[string]int{"f16": 10, "bf16": 7, "f32": 23, "f64": 52}[t.Name()]
	return 1 << significandBits, all - 1<<significandBits
}

// FloatOf returns the value of a key, rounded if it is a large integer.
func (t Type) FloatOf(key uint64) float64 {
	if t.Kind != Float {
		x, _ := t.WholeOf(key).Float64()
		return x
	}
	usual, ifTopBit := t.KeyMasks()
	if key&usual != 0 {
		return t.floatOfBits(key ^ usual)
	}
	return t.floatOfBits(key ^ ifTopBit)
}

// WholeOf returns the value of a key of an integer type.
func (t Type) WholeOf(key uint64) *big.Int {
	offset, _ := t.KeyMasks()
	value := new(big.Int).SetUint64(key)
	return value.Sub(value, new(big.Int).SetUint64(offset))
}

// KeyWhere returns the least key of a finite value for which holds is true, or the greatest such
// key if holds is never true. Once true, holds must be true for all greater keys.
func (t Type) KeyWhere(holds func(key uint64) bool) uint64 {
	low, high := t.Keys()
	for low < high {
		if middle := low + (high-low)/2; holds(middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// KeyAtLeast returns the key of the least value that is at least x, or of the greatest finite value
// if there is none.
func (t Type) KeyAtLeast(x float64) uint64 {
	if t.Kind != Float {
		return t.KeyWhere(func(key uint64) bool { return new(big.Float).SetInt(t.WholeOf(key)).Cmp(big.NewFloat(x)) >= 0 })
	}
	return t.KeyWhere(func(key uint64) bool { return t.FloatOf(key) >= x })
}
