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

	"github.com/parand-go/parand/internal/philox"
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

// A Scramble is a way to randomise the points.
type Scramble int

// The scrambles, whose numbers are part of saved state.
const (
	None Scramble = iota
	Linear
	Owen
)

// New returns the sequence of width bits with the given vectors and constants,
// scrambled under a seed and stream. It overwrites its arguments.
func New(width int, vectors []Vectors, constants []uint64, scramble Scramble, seed, stream uint64) *Tables {
	dims := len(vectors)
	t := &Tables{
		Dims: uint32(dims), Owen: scramble == Owen, Mask: ^uint64(0) << (64 - width),
		vectors: make([]uint64, 64*dims), constants: constants,
	}
	for dim := range vectors {
		switch scramble {
		case Linear:
			var random [64]uint64
			philox.ScrambleBits(random[:], seed, stream, dim)
			scrambleLinearly(&vectors[dim], &constants[dim], &random)
		case Owen:
			var key OwenKey
			philox.ScrambleBits(key[:], seed, stream, dim)
			t.keys = append(t.keys, key)
		}
		constants[dim] &= t.Mask
		for bit, v := range vectors[dim][:width] {
			t.vectors[bit*dims+dim] = v & t.Mask
		}
	}
	return t
}

// scrambleLinearly multiplies by a random unit lower-triangular matrix and adds a
// random digital shift (Matoušek, "On the L2-discrepancy for anchored boxes", 1998).
func scrambleLinearly(vectors *Vectors, constant *uint64, random *[64]uint64) {
	multiply := func(v uint64) (product uint64) {
		for ; v != 0; v &= v - 1 {
			digit := v & -v // changes itself and those after it
			product ^= digit | random[bits.TrailingZeros64(v)]&(digit-1)
		}
		return product
	}
	for k, v := range vectors {
		vectors[k] = multiply(v)
	}
	*constant = multiply(*constant) ^ random[0] // the matrix does not use random[0]
}

// An OwenKey selects the nested scramble of one dimension.
type OwenKey [6]uint64

// Apply flips each digit of x by a hash of those before it (Owen, "Randomly
// permuted (t,m,s)-nets and (t,s)-sequences", 1995). With the digits reversed, adding
// and multiplying carry only from earlier digits to later ones (Laine and Karras,
// "Stratified sampling for stochastic transparency", 2011).
//
// The last step, a random odd factor and a random sum, gives each pair of points
// exactly the law that it has under Owen's scramble, and hence the same variance.
// The steps before break up its linearity.
func (k *OwenKey) Apply(x uint64) uint64 {
	x = bits.Reverse64(x) + k[0]
	x ^= x * (k[1] << 1)
	x += k[2]
	x ^= x * (k[3] << 1)
	return bits.Reverse64(x*(k[4]|1) + k[5])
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

// Points returns the number of points. A position of 64 bits cannot get past the
// last of 2^64, so that one is left out.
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

// A Slot is embedded in a qmc.Sobol, so that package gpu can reach its Tables
// without that being part of its API.
type Slot struct{ tables *Tables }

// NewSlot returns a Slot that holds t.
func NewSlot(t *Tables) Slot { return Slot{t} }

func (s *Slot) slot() *Slot { return s }

// Of returns the Tables of a qmc.Sobol.
func Of(s interface{ slot() *Slot }) *Tables { return s.slot().tables }
