package suite

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/parand-go/parand/internal/catalog"
)

// Count returns how many values, or projections of points, fall in each bin of the law. One
// outside its range, or in a bin without probability, is an error.
func (c Law) Count(values catalog.Values) ([]int, error) {
	parseFloat := func(s string) (float64, error) { return strconv.ParseFloat(s, 64) }
	parseInt := func(s string) (int64, error) { return strconv.ParseInt(s, 10, 64) }
	switch dims := len(c.Along); {
	case dims > 0 && values.Kind == catalog.Float:
		return count(c, values.Len()/dims, projected(c.Along, values.Float), parseFloat)
	case dims > 0:
		return count(c, values.Len()/dims, projected(c.Along, func(i int) int64 { return int64(values.Uint(i)) }), parseInt)
	case values.Kind == catalog.Float:
		return count(c, values.Len(), values.Float, parseFloat)
	case values.Kind == catalog.Signed:
		return count(c, values.Len(), values.Int, parseInt)
	default:
		return count(c, values.Len(), values.Uint, func(s string) (uint64, error) { return strconv.ParseUint(s, 10, 64) })
	}
}

func projected[T float64 | int64](along []float64, value func(int) T) func(int) T {
	return func(point int) (sum T) {
		for j, factor := range along {
			sum += T(factor) * value(point*len(along)+j)
		}
		return sum
	}
}

func count[T float64 | int64 | uint64](c Law, n int, value func(int) T, parse func(string) (T, error)) ([]int, error) {
	var numbers []T
	for _, text := range append([]string{c.Least, c.Most}, c.Edges...) {
		number, err := parse(text)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, number)
	}
	least, most, edges := numbers[0], numbers[1], numbers[2:]
	counts := make([]int, len(c.Probabilities))
	for i := range n {
		x := value(i)
		if inRange := x >= least && x <= most; !inRange {
			return nil, fmt.Errorf("value %d is %v, want %v to %v", i, x, least, most)
		}
		bin, onEdge := slices.BinarySearch(edges, x)
		if onEdge {
			bin++
		}
		if counts[bin]++; c.Probabilities[bin] == 0 {
			return nil, fmt.Errorf("value %d is %v, which cannot occur", i, x)
		}
	}
	return counts, nil
}

// ChiSquare returns the p-value of Pearson's test of counts against
// probabilities. Neighbouring bins are pooled until each expects 10.
func ChiSquare(counts []int, probabilities []float64) float64 {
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
			return 1
		}
		return distuv.Gamma{Alpha: stray, Beta: 1}.CDF(total * math.Max(0, 1-slices.Max(probabilities)))
	}
	last := &bins[len(bins)-1]
	last.seen, last.expected = last.seen+pool.seen, last.expected+pool.expected

	var statistic float64
	for _, b := range bins {
		statistic += (b.seen - b.expected) * (b.seen - b.expected) / b.expected
	}
	return distuv.ChiSquared{K: float64(len(bins) - 1)}.Survival(statistic)
}
