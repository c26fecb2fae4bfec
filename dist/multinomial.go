package dist

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/parand-go/parand/internal/sequence/philox"
)

// Multinomial is the distribution of how often each index comes in n draws from a list of weights.
//
// Method: each count in turn is [DrawBinomial] of the draws that are left.
type Multinomial[T Integer] struct {
	vector[*Multinomial[T]]
	sampler multinomial[T]
}

// NewMultinomial returns the distribution for n up to 2^63−1, and weights as [NewDiscrete] takes them.
//
//parand:distribution multinomial n weights
//parand:summary how often each index comes in n draws from weights
//parand:python multinomial n pvals:weights:completed
//parand:range counts
//parand:method a binomial for each count
//parand:words 4 a point
//parand:limits n < 2^63
//parand:numpy `multinomial`
//parand:bench n=1000 weights=1,1,1,1; n=20 weights=1,1,1,1
func NewMultinomial[T Integer](n T, weights []float64) (*Multinomial[T], error) {
	if err := cmp.Or(checkInteger[T]("multinomial"), checkCount("multinomial", "n", n), checkWeights("multinomial", weights)); err != nil {
		return nil, err
	}
	d := &Multinomial[T]{sampler: multinomial[T]{make([]float64, len(weights)), int64(n)}}
	toUnit, later := unitScale(slices.Max(weights)), 0.0
	for i, w := range slices.Backward(weights) {
		if w = float64(w * toUnit); w > later {
			d.sampler.chances[i] = -(later / (w + later))
		} else if w > 0 {
			d.sampler.chances[i] = w / (w + later)
		}
		later += w
	}
	d.dims = len(weights)
	return finish(d, nil, "multinomial n=%v weights=%v", n, listed(weights))
}

func (d *Multinomial[T]) traits() info { return info{Sampler: &d.sampler} }

func (d *Multinomial[T]) point(dst []T, a, b uint64) { d.sampler.point(dst, a, b) }

// MapPoints implements [Vector].
func (d *Multinomial[T]) MapPoints(dst []T, words []uint32) {
	mapCounts(dst, words, d.dims, d.sampler.n, d.sampler.countEach, d.point)
}

type multinomial[T Integer] struct {
	// chances has that of each index among those from it on. With a minus sign it is the chance
	// of the others, where that is less and so more precise.
	chances []float64
	n       int64
}

func (s *multinomial[T]) count(j int, left int64, a, b uint64) int64 {
	k := binomial(left, math.Abs(s.chances[j]), a, b)
	if math.Signbit(s.chances[j]) {
		return left - k
	}
	return k
}

func (s *multinomial[T]) countEach(j, n int, b *countBatch) {
	var chances batch
	binomials(b.counts[:n], b.left[:], repeat(chances[:n], math.Abs(s.chances[j])), b.words[:])
	for i := 0; math.Signbit(s.chances[j]) && i < n; i++ {
		b.counts[i] = b.left[i] - b.counts[i]
	}
}

func (s *multinomial[T]) point(dst []T, a, b uint64) { countInTurn(s, dst, s.n, a, b) }

// A counter says how many of the draws that are left go to index j.
type counter interface {
	count(j int, left int64, a, b uint64) int64
}

// countInTurn shares out a total in one point.
func countInTurn[T Integer, C counter](c C, dst []T, left int64, a, b uint64) {
	for j := range dst {
		var k int64
		if left > 0 {
			x, y := philox.Retry(a, b, uint32(j))
			k = c.count(j, left, x, y)
		}
		dst[j], left = T(k), left-k
	}
}

// A countBatch has the arguments and the results of count, for many points.
type countBatch struct {
	left, counts [batchLength]int64
	words        blockBatch
}

var countBatches = sync.Pool{New: func() any { return new(countBatch) }}

// mapCounts is countInTurn for each point, a coordinate of many points at a time.
func mapCounts[T Integer](dst []T, words []uint32, dims int, total int64, countEach func(j, n int, b *countBatch), one func([]T, uint64, uint64)) {
	done := inBatches(len(dst)/dims, func(at, n int) {
		b := countBatches.Get().(*countBatch)
		defer countBatches.Put(b)
		repeat(b.left[:n], total)
		for j := range dims {
			if slices.ContainsFunc(b.left[:n], func(left int64) bool { return left > 0 }) {
				philox.Retries(b.words[:4*n], words[4*at:], uint32(j))
				countEach(j, n, b)
			} else {
				clear(b.counts[:n])
			}
			for i, k := range b.counts[:n] {
				dst[(at+i)*dims+j], b.left[i] = T(k), b.left[i]-k
			}
		}
	})
	mapEachPoint(dst[done*dims:], words[4*done:], dims, one)
}
