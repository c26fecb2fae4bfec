// Package sobol computes Sobol points, plain or scrambled. Package qmc is its API,
// and GPU kernels are translated from its Tables.
//
// A coordinate is a fraction in 64 bits. The 32-bit sequence is the top half of
// the 64-bit one, also when scrambled.
package sobol

import (
	"errors"
	"fmt"
	"math/bits"
)

// Tables define a sequence. They are immutable.
type Tables struct {
	Dims uint32
	Owen bool
	// Mask covers the digits that a coordinate has: the top 32 or all 64.
	Mask uint64

	vectors   []uint64 // by bit of the index, then by dimension
	constants []uint64
	keys      []OwenKey
}

// New returns the sequence of width bits with the given vectors and constants,
// scrambled under a seed and stream. It overwrites the constants.
func New(width int, vectors []Vectors, constants []uint64, scramble Scramble, seed, stream uint64) *Tables {
	dims := len(vectors)
	t := &Tables{Dims: uint32(dims), Owen: scramble == Owen, vectors: make([]uint64, 64*dims), constants: constants}
	for dim := range vectors {
		d := Dimension{vectors: vectors[dim], constant: constants[dim]}
		if d.scramble(width, scramble, seed, stream, dim); d.owen {
			t.keys = append(t.keys, d.key)
		}
		t.Mask, constants[dim] = d.mask, d.constant
		for bit, v := range d.vectors {
			t.vectors[bit*dims+dim] = v
		}
	}
	return t
}

// Vector returns what a bit of the index's Gray code adds to a dimension.
func (t *Tables) Vector(dim, bit uint32) uint64 { return t.vectors[bit*t.Dims+dim] }

// Key returns a dimension's key, if the sequence has Owen's scramble.
func (t *Tables) Key(dim uint32) OwenKey { return t.keys[dim] }

// Coordinate returns a coordinate of point n, before Owen's scramble.
func (t *Tables) Coordinate(dim uint32, n uint64) uint64 {
	x := t.constants[dim]
	for gray := n ^ n>>1; gray != 0; gray &= gray - 1 {
		x ^= t.Vector(dim, uint32(bits.TrailingZeros64(gray)))
	}
	return x
}

// Scrambled returns a coordinate of point n.
func (t *Tables) Scrambled(dim uint32, n uint64) uint64 {
	x := t.Coordinate(dim, n)
	if t.Owen {
		return t.keys[dim].Apply(x) & t.Mask
	}
	return x
}

// Points returns the number of points. A 64-bit position cannot point past point 2^64−1, so the
// 64-bit sequence leaves out that last point.
func (t *Tables) Points() uint64 {
	if t.Mask&1 == 0 {
		return 1 << 32
	}
	return 1<<64 - 1
}

// PointsIn returns how many points of t make the given number of values.
func PointsIn(t *Tables, values int) (int, error) {
	if t == nil {
		return 0, errors.New("the Sobol did not come from a constructor")
	}
	if values%int(t.Dims) != 0 {
		return 0, fmt.Errorf("%d values, want a multiple of the %d dimensions", values, t.Dims)
	}
	return values / int(t.Dims), nil
}
