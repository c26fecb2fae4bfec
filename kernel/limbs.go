package kernel

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/parand-go/parand/internal/numeric/intrinsic"
)

// An exact sum is one long integer in two's complement, lowest limb first (Kulisch,
// "Computer arithmetic and validity", 2008). Its unit is 2^-1074, or the square of
// that for a sum of squares, and it has room for 2^64 of the largest terms.
const (
	unitBits    = 1074
	sumLimbs    = 34
	squareLimbs = 67
)

// Threads that add to the same memory take turns, so an accumulator has many shards.
const (
	shardBits = 6
	shards    = 1 << shardBits
)

// ownShard tells goroutines apart by their stacks, and is translated to use the
// number of a block of threads, or a warp.
func ownShard() uint32 {
	var onStack byte
	return uint32(uintptr(unsafe.Pointer(&onStack))>>11) * 0x9e3779b1 >> (32 - shardBits)
}

// aligned gives a struct the alignment that atomics need on 32-bit processors.
type aligned [0]atomic.Uint64

// What a sum can have met besides numbers.
const (
	metInfinity = 1 << iota
	metNegativeInfinity
	metNaN
	metAll = 1<<iota - 1
)

// A tally is one shard's sum.
type tally struct {
	met   uint64
	limbs [sumLimbs]uint64
}

// split returns |x| as significand·2^shift units, if it is finite.
func split(x float64) (significand uint64, shift uint32) {
	pattern := math.Float64bits(x)
	significand, shift = pattern&(1<<52-1), uint32(pattern>>52)&(1<<11-1)
	if shift == 0 {
		return significand, 0
	}
	return significand | 1<<52, shift - 1
}

// add reports whether x is finite.
func (t *tally) add(x float64) bool {
	switch {
	case math.Abs(x) <= math.MaxFloat64:
		significand, shift := split(x)
		addShifted(t.limbs[:], 0, significand, shift, x < 0)
		return true
	case x > 0:
		AtomicOr(&t.met, metInfinity)
	case x < 0:
		AtomicOr(&t.met, metNegativeInfinity)
	default:
		AtomicOr(&t.met, metNaN)
	}
	return false
}

// digits are three limbs.
type digits [3]uint64

// combine reports false in Go. It is translated to let a block of threads sum their digits for
// a limb by themselves, which saves most of the atomics. It reports whether it took the digits.
func combine(_ *uint64, _ int, _ *digits, _ bool) bool { return false }

// addShifted adds or subtracts (high·2^64 + low)·2^shift, where high is below 2^42.
// Whoever makes a limb overflow carries into the next, so the total does not depend
// on how threads interleave.
func addShifted(limbs []uint64, high, low uint64, shift uint32, subtract bool) {
	i, within := int(shift/64), shift%64
	d := digits{low << within, high<<within | low>>(64-within), high >> (64 - within)}
	if intrinsic.Translated() && combine(&limbs[i], len(limbs)-i, &d, subtract) {
		return
	}
	for ; d[0]|d[1]|d[2] != 0 && i < len(limbs); i++ {
		var carry uint64
		if delta := d[0]; delta != 0 {
			if subtract {
				delta = -delta
			}
			if old := fetchAdd(&limbs[i], delta); (old+delta < old) != subtract {
				carry = 1
			}
		}
		d[0], carry = bits.Add64(d[1], carry, 0)
		d[1], d[2] = d[2]+carry, 0
	}
}

// addLimbs adds two sums of one length that no thread is using.
func addLimbs(dst, src []uint64) {
	var carry uint64
	for i := range dst {
		dst[i], carry = bits.Add64(dst[i], src[i], carry)
	}
}

func (t *tally) merge(other *tally) {
	t.met |= other.met
	addLimbs(t.limbs[:], other.limbs[:])
}

func integerOf(limbs []uint64) *big.Int {
	n := new(big.Int)
	if int64(limbs[len(limbs)-1]) < 0 {
		n.SetInt64(-1)
	}
	for _, limb := range slices.Backward(limbs) {
		n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(limb))
	}
	return n
}

// quotient returns the float64 nearest to n / divisor / 2^scale.
func quotient(n, divisor *big.Int, scale uint) float64 {
	nearest, _ := new(big.Rat).SetFrac(n, new(big.Int).Lsh(divisor, scale)).Float64()
	return nearest
}

// over returns the sum divided by a count above 0.
func (t *tally) over(count uint64) float64 {
	switch t.met {
	case 0:
		return quotient(integerOf(t.limbs[:]), new(big.Int).SetUint64(count), unitBits)
	case metInfinity:
		return math.Inf(1)
	case metNegativeInfinity:
		return math.Inf(-1)
	}
	return math.NaN()
}

func (t *tally) save() []uint64 { return append([]uint64{t.met}, t.limbs[:]...) }

const tallyFields = 1 + sumLimbs

func loadTally(fields []uint64) (t tally, ok bool) {
	return tally{fields[0], [sumLimbs]uint64(fields[1:])}, fields[0] <= metAll
}
