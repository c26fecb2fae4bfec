// Package feistel permutes the numbers below a length, with no memory.
//
// A Feistel network permutes the numbers below the next power of two, and is applied again while
// the result is too large (Black and Rogaway, "Ciphers with arbitrary finite domains", 2002). Its
// rounds add, since with xor they make only even permutations. Halves narrower than 4 bits, or
// fewer than 12 rounds, would leave tiny lengths uneven.
package feistel

import (
	"math"
	"math/bits"
	"slices"

	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// MaxLength is the greatest length.
const MaxLength = 1 << 63

// A Network is one permutation.
type Network struct {
	Length                     uint64
	keys                       [12]uint32
	lowBits, lowMask, highMask uint32
}

// New returns the permutation for a key of 128 bits.
func New(a, b, length uint64) (n Network) {
	width := uint32(bits.Len64(max(length, SmallLength) - 1))
	n.Length, n.lowBits = length, width/2
	n.lowMask, n.highMask = 1<<n.lowBits-1, uint32(uint64(1)<<(width-n.lowBits)-1)
	for i := 0; i < len(n.keys); i += 4 {
		n.keys[i], n.keys[i+1], n.keys[i+2], n.keys[i+3] = philox.PermutationKeys(a, b, uint64(i/4))
	}
	return n
}

// Save returns the length and the key of each round. They are a stored format.
func (n *Network) Save() []uint64 {
	fields := []uint64{n.Length}
	for _, key := range n.keys {
		fields = append(fields, uint64(key))
	}
	return fields
}

// Load undoes Save.
func Load(fields []uint64) (n Network, ok bool) {
	if len(fields) != 1+len(n.keys) || fields[0] > MaxLength || slices.Max(fields[1:]) > math.MaxUint32 {
		return n, false
	}
	n = New(0, 0, fields[0])
	for i, key := range fields[1:] {
		n.keys[i] = uint32(key)
	}
	return n, true
}

// hash twice multiplies by one of Philox's constants, and folds the product.
func hash(x, key uint32) uint32 {
	high, low := bits.Mul32(x^key, 0xD2511F53)
	high, low = bits.Mul32(high^low, 0xCD9E8D57)
	return high ^ low
}

func (n *Network) pass(x uint64) uint64 {
	low, high := uint32(x)&n.lowMask, uint32(x>>(n.lowBits&31))
	for round := 0; round < len(n.keys); round += 2 {
		high = (high + hash(low, n.keys[round])) & n.highMask
		low = (low + hash(high, n.keys[round+1])) & n.lowMask
	}
	return uint64(high)<<(n.lowBits&31) | uint64(low)
}

func (n *Network) passBack(x uint64) uint64 {
	low, high := uint32(x)&n.lowMask, uint32(x>>(n.lowBits&31))
	for round := len(n.keys) - 2; round >= 0; round -= 2 {
		low = (low - hash(high, n.keys[round+1])) & n.lowMask
		high = (high - hash(low, n.keys[round])) & n.highMask
	}
	return uint64(high)<<(n.lowBits&31) | uint64(low)
}

// At returns element i, which must be below the length.
func (n *Network) At(i uint64) uint64 {
	for {
		if i = n.pass(i); i < n.Length {
			return i
		}
	}
}

// Index is the inverse of At.
func (n *Network) Index(x uint64) uint64 {
	for {
		if x = n.passBack(x); x < n.Length {
			return x
		}
	}
}

// Batch is the most that Apply and ApplyFrom take.
const Batch = 256

// ApplyFrom sets each xs[i] to At(start+i).
func (n *Network) ApplyFrom(xs []uint64, start uint64) {
	for i := range xs {
		xs[i] = start + uint64(i)
	}
	n.Apply(xs)
}

// Apply replaces each x by At(x).
func (n *Network) Apply(xs []uint64) {
	if len(xs) <= 2 {
		for i, x := range xs {
			xs[i] = n.At(x)
		}
		return
	}
	var walking [Batch]uint64
	var places [Batch]uint8
	left := copy(walking[:], xs)
	for i := range left {
		places[i] = uint8(i)
	}
	for left > 0 {
		// What lies past the end in the last vector is of no account.
		for i := simd.Feistel(walking[:(left+7)&^7], &n.keys, uint64(n.lowBits), uint64(n.lowMask), uint64(n.highMask)); i < left; i++ {
			walking[i] = n.pass(walking[i])
		}
		var kept uint64
		for i, x := range walking[:left] {
			xs[places[i]], walking[uint8(kept)], places[uint8(kept)] = x, x, places[i]
			_, isDone := bits.Sub64(x, n.Length, 0)
			kept += 1 - isDone
		}
		left = int(kept)
	}
}
