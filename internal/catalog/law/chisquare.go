package law

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// ChiSquare returns the p-value of Pearson's test of counts against probabilities. Neighbouring
// bins are pooled into cells that each expect at least 10 values.
func ChiSquare[N int | uint64](counts []N, probabilities []float64) (pValue float64, cells int) {
	const minExpected = 10
	var total float64
	for _, n := range counts {
		total += float64(n)
	}
	type bin struct{ seen, expected float64 }
	var bins []bin
	var pool bin
	for i, p := range probabilities {
		pool = bin{pool.seen + float64(counts[i]), pool.expected + p*total}
		if pool.expected >= minExpected {
			bins, pool = append(bins, pool), bin{}
		}
	}
	if len(bins) < 2 {
		// All but a few values belong to one bin; test how few.
		stray := total - float64(counts[slices.Index(probabilities, slices.Max(probabilities))])
		if stray == 0 {
			return 1, 1
		}
		return distuv.Gamma{Alpha: stray, Beta: 1}.CDF(total * math.Max(0, 1-slices.Max(probabilities))), 1
	}
	last := &bins[len(bins)-1]
	last.seen, last.expected = last.seen+pool.seen, last.expected+pool.expected

	var statistic float64
	for _, b := range bins {
		statistic += (b.seen - b.expected) * (b.seen - b.expected) / b.expected
	}
	return distuv.ChiSquared{K: float64(len(bins) - 1)}.Survival(statistic), len(bins)
}
