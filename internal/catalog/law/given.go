package law

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"sort"
)

// zeroMakesZero names the parameters whose limit at 0 puts all the mass at 0.
var zeroMakesZero = map[string][]string{
	"gamma": {"shape", "scale"}, "chisquare": {"df"}, "beta": {"a"}, "weibull": {"shape", "scale"}, "rayleigh": {"scale"}, "halfnormal": {"scale"},
	"lomax": {"scale"}, "pareto": {"scale"}, "power": {"shape"}, "wald": {"mean", "shape"},
}

// degenerate returns the only value of a law whose parameters leave just one.
func degenerate(name string, p Parameters, coordinate int) (only float64, is bool) {
	number := p.Number
	switch name {
	case "exponential":
		return 0, math.IsInf(number("rate"), 1)
	case "uniform", "triangular":
		return number("low"), number("low") == number("high")
	case "truncnormal":
		return min(max(number("mean"), number("low")), number("high")), number("sd") == 0 || number("low") == number("high")
	case "ncchisquare":
		return 0, number("df") == 0 && number("nc") == 0
	case "dirichlet":
		alpha := p.Numbers("alpha")
		if alpha[coordinate] == 0 {
			return 0, true
		}
	case "beta":
		if number("b") == 0 {
			return 1, true
		}
	}
	return 0, slices.ContainsFunc(zeroMakesZero[name], func(parameter string) bool { return number(parameter) == 0 })
}

func piecewise(edges, weights []float64) Law {
	bins := weighted(weights)
	return within(edges[0], edges[len(weights)], func(x float64) Tails {
		i := sort.SearchFloat64s(edges, x) - 1
		start, end, width := bins.Whole(big.NewInt(int64(i))), bins.Whole(big.NewInt(int64(i+1))), gap(edges[i], edges[i+1])
		return Tails{
			start.Below + (end.Below-start.Below)*ratio(gap(edges[i], x), width),
			end.Rest + (start.Rest-end.Rest)*ratio(gap(x, edges[i+1]), width),
		}
	})
}

// OfValues returns the law that gives each value in proportion to its weight, or equally if those are nil.
// It has Real for floats, and Whole for integers.
func OfValues[T float64 | int64 | uint64](values []T, weights []float64) Law {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	masses := slices.Repeat([]float64{1}, len(values))
	for i := range weights {
		masses[i] = weights[order[i]]
	}
	ranks := weighted(masses)
	tails := func(reaches func(T) bool) Tails {
		return ranks.Whole(big.NewInt(int64(sort.Search(len(order), func(i int) bool { return reaches(values[order[i]]) }))))
	}
	if T(1)/2 != 0 {
		return Law{Real: func(x float64) Tails { return tails(func(value T) bool { return float64(value) >= x }) }}
	}
	return Law{Whole: func(k *big.Int) Tails {
		return tails(func(value T) bool {
			if value < 0 {
				return big.NewInt(int64(value)).Cmp(k) >= 0
			}
			return new(big.Int).SetUint64(uint64(value)).Cmp(k) >= 0
		})
	}}
}
