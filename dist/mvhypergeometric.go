package dist

import (
	"fmt"
	"math"
)

// MultivariateHypergeometric is the distribution of how many items of each kind are among
// those drawn without replacement.
//
// Method: each count in turn is [DrawHypergeometric] of the draws that are left.
type MultivariateHypergeometric[T Integer] struct {
	vector[*MultivariateHypergeometric[T]]
	sampler multivariateHypergeometric[T]
}

// NewMultivariateHypergeometric returns the distribution for the counts of each kind, which add up
// to at most 2^63−1. It keeps no reference to counts.
//
//parand:distribution mvhypergeometric counts draws
//parand:summary how many of each kind are drawn without replacement
//parand:python multivariate_hypergeometric colors:counts nsample:draws ~method
//parand:range counts
//parand:method a hypergeometric for each count
//parand:words 4 a point
//parand:limits under 2^63 items
//parand:numpy `multivariate_hypergeometric`
//parand:bench counts=50,50,50,50 draws=20
func NewMultivariateHypergeometric[T Integer](counts []int64, draws T) (*MultivariateHypergeometric[T], error) {
	if err := either(checkInteger[T]("mvhypergeometric"), checkLength("mvhypergeometric", "counts", len(counts))); err != nil {
		return nil, err
	}
	s := multivariateHypergeometric[T]{make([]int64, len(counts)+1), int64(draws)}
	for i, count := range counts {
		if room := math.MaxInt64 - s.before[i]; count < 0 || count > room {
			return nil, errorAt("mvhypergeometric", "counts", i, count, fmt.Sprintf("0 to %d", room))
		}
		s.before[i+1] = s.before[i] + count
	}
	if total := s.before[len(counts)]; uint64(draws) > uint64(total) {
		return nil, paramError("mvhypergeometric", "draws", draws, fmt.Sprintf("0 to the %d items", total))
	}
	d := &MultivariateHypergeometric[T]{sampler: s}
	d.dims = len(counts)
	return finish(d, nil, "mvhypergeometric counts=%v draws=%v", listed(counts), draws)
}

func (d *MultivariateHypergeometric[T]) traits() info { return info{Sampler: &d.sampler} }

func (d *MultivariateHypergeometric[T]) point(dst []T, a, b uint64) { d.sampler.point(dst, a, b) }

// MapPoints implements [Vector].
func (d *MultivariateHypergeometric[T]) MapPoints(dst []T, words []uint32) {
	mapCounts(dst, words, d.dims, d.sampler.draws, d.sampler.countEach, d.point)
}

type multivariateHypergeometric[T Integer] struct {
	before []int64 // the items before each kind, and then all
	draws  int64
}

func (s *multivariateHypergeometric[T]) count(j int, left int64, a, b uint64) int64 {
	return hypergeometric(s.before[j+1]-s.before[j], s.before[len(s.before)-1]-s.before[j+1], left, a, b)
}

func (s *multivariateHypergeometric[T]) point(dst []T, a, b uint64) {
	countInTurn(s, dst, s.draws, a, b)
}

func (s *multivariateHypergeometric[T]) countEach(j, n int, b *countBatch) {
	var good, bad [batchLength]int64
	hypergeometricEach(b.counts[:n], repeat(good[:n], s.before[j+1]-s.before[j]), repeat(bad[:n], s.before[len(s.before)-1]-s.before[j+1]), b.left[:], b.words[:])
}
