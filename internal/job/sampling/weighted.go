package sampling

import (
	"fmt"
	"math"

	"github.com/parand-go/parand/internal/core/anyarray"
)

// Never is the Time of a weight of 0.
const Never = math.MaxUint64

// timeBias is what the exponent of a Time has more than that of a float64.
const timeBias = 1100

// Time returns the key that orders an item: wait/weight, where wait is a standard exponential
// value. The key is a float with 12 bits of exponent, so no weight can overflow it.
func Time(wait, weight float64) uint64 {
	const exponentBits = 0x7ff << 52
	offset := uint64(timeBias)
	if weight == 0 {
		return Never
	} else if weight < 0x1p-1022 {
		weight, offset = float64(weight*0x1p64), offset+64
	}
	pattern := math.Float64bits(weight)
	return math.Float64bits(wait/math.Float64frombits(pattern&^exponentBits|1023<<52)) + (offset+1023)<<52 - pattern&exponentBits
}

// Above returns a float64 that is well above wait/weight for any Time up to the given one.
func Above(time uint64) float64 {
	if time >= (timeBias+2046)<<52 {
		return math.Inf(1)
	}
	return float64(math.Float64frombits(max(time, (timeBias+1)<<52)-timeBias<<52) * (1 + 0x1p-40))
}

// IsWeight reports whether w is finite and not negative.
func IsWeight(w float64) bool { return w >= 0 && w <= math.MaxFloat64 }

// WeightError describes a weight that is negative or not finite.
func WeightError(i int, w float64) error {
	return fmt.Errorf("weights[%d] = %v, want a finite number ≥ 0", i, w)
}

// TooFewError describes a request for more items than have a positive weight.
func TooFewError(k, positive int) error {
	return fmt.Errorf("%d weights are positive, want at least the %d to choose", positive, k)
}

// A Tally is what a GPU learns about the times in one pass over the weights.
type Tally struct {
	Failure   uint64 // the bitwise complement of the lowest index of a bad weight, or 0
	Collected uint64 // by the second pass
	// Octaves counts the times by their exponents. Only Never has the last.
	Octaves [1 << 12]uint64
}

// Cut returns the octave of the k-th earliest time, and how many times lie in it or before. That is
// about 2k at most, whatever the weights, since each item is at most twice as likely to arrive
// in twice the time.
func (t *Tally) Cut(k int) (octave, count int, err error) {
	for octave, n := range t.Octaves[:Never>>52] {
		if count += int(n); count >= k {
			return octave, count, nil
		}
	}
	return 0, 0, TooFewError(k, count)
}

// Rank sets Out to the indices in B whose times in A are the K earliest, in order. It takes one launch,
// but compares every pair.
type Rank struct{ K, Length int }

// Run places item i.
func (t Rank) Run(o *anyarray.Set, i int) {
	time, index, rank := o.A.Uint(i), o.B.Uint(i), 0
	for j := range t.Length {
		if other := o.A.Uint(j); other < time || other == time && o.B.Uint(j) < index {
			rank++
		}
	}
	if rank < t.K {
		o.Out.Set(rank, index)
	}
}

// An Exchange is one step of a sorting network on the times in Out and the indices in B. The first
// element of pair i is i with a 0 inserted at the bit Gap, if Gap is not 0. The second is (first
// xor Flip) + Offset.
type Exchange struct{ Gap, Flip, Offset, Length int }

// Run puts the earlier time of pair i first. An element past Length counts as later than all
// others.
func (t Exchange) Run(o *anyarray.Set, i int) {
	first := i + i&-t.Gap
	if second := first ^ t.Flip + t.Offset; second < t.Length {
		a, b := o.Out.Uint(first), o.Out.Uint(second)
		if a > b || a == b && o.B.Uint(first) > o.B.Uint(second) {
			index := o.B.Uint(first)
			o.Out.Set(first, b)
			o.Out.Set(second, a)
			o.B.Set(first, o.B.Uint(second))
			o.B.Set(second, index)
		}
	}
}

// Earliest yields the steps, each with its number of pairs, that bring the first k of n to the
// front in order. They sort blocks of at least k by Batcher's bitonic network, and then keep the
// earlier half of each two blocks until one is left.
func Earliest(k, n int) func(yield func(Exchange, int) bool) {
	return func(yield func(Exchange, int) bool) {
		// within compares inside groups of twice the gap.
		within := func(gap, flip int) bool { return yield(Exchange{gap, flip, 0, n}, (n+2*gap-1)/(2*gap)*gap) }
		finish := func(gap int) bool {
			for ; gap > 0 && within(gap, gap); gap /= 2 {
			}
			return gap == 0
		}
		block := 1
		for ; block < k; block *= 2 {
			if !within(block, 2*block-1) || !finish(block/2) {
				return
			}
		}
		for n > block {
			kept := (n + 2*block - 1) / (2 * block) * block
			if !yield(Exchange{0, block - 1, kept, n}, kept) {
				return
			}
			if n = kept; !finish(block / 2) {
				return
			}
		}
	}
}
