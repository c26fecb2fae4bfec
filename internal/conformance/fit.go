package conformance

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/law"
)

// Count returns how many values, or projections of points, fall in each bin of the law. One
// outside its range, or in a bin without probability, is an error.
func (c Law) Count(values dtype.Values) ([]int, error) {
	parseFloat := func(s string) (float64, error) { return strconv.ParseFloat(s, 64) }
	parseInt := func(s string) (int64, error) { return strconv.ParseInt(s, 10, 64) }
	switch dims := len(c.Along); {
	case dims > 0 && values.Kind == dtype.Float:
		return count(c, values.Len()/dims, projected(c.Along, values.Float), parseFloat)
	case dims > 0:
		return count(c, values.Len()/dims, projected(c.Along, func(i int) int64 { return int64(values.Uint(i)) }), parseInt)
	case values.Kind == dtype.Float:
		return count(c, values.Len(), values.Float, parseFloat)
	case values.Kind == dtype.Signed:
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

// ChiSquare returns the p-value of [law.ChiSquare].
func ChiSquare(counts []int, probabilities []float64) float64 {
	p, _ := law.ChiSquare(counts, probabilities)
	return p
}
