package law

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/integrate/quad"
)

const (
	negligible = -150 // the logarithm of a density, relative to its peak, where a tail is cut off
	ruleSize   = 12
)

var errImprecise = errors.New("its integral cannot reach a relative 1e-7 for these parameters")

var ruleNodes, ruleWeights = func() (nodes, weights []float64) {
	nodes, weights = make([]float64, ruleSize), make([]float64, ruleSize)
	quad.Legendre{}.FixedLocations(nodes, weights, 0, 1)
	return nodes, weights
}()

// A logDensity need not be normalized, but its peak must be near 1 in height.
type logDensity func(u float64) float64

// over integrates the density with one Gauss-Legendre rule.
func (f logDensity) over(from, width float64) (sum float64) {
	for i, node := range ruleNodes {
		sum += ruleWeights[i] * math.Exp(f(from+node*width))
	}
	return sum * math.Abs(width)
}

// panels cuts the way from 0 to limit into pieces that one rule integrates, until the density
// has died out. It returns their far ends and masses.
func (f logDensity) panels(limit float64) (ends, masses []float64, _ error) {
	const maxTries, maxChange, tolerance = 20000, 4, 1e-12
	at, height, step := 0.0, f(0), math.Copysign(1, limit)
	for range maxTries {
		if at == limit {
			return ends, masses, nil
		}
		end := at + step
		if math.Abs(end) > math.Abs(limit) {
			end = limit
		}
		width, next := end-at, f(end)
		step = width / 2
		if gentle := math.Abs(next-height) <= maxChange; !gentle {
			continue
		}
		mass := f.over(at, width/2) + f.over(at+width/2, width/2)
		// The rounding error of the density grows with its logarithm.
		allowed := tolerance*(1+math.Abs(height))*mass + 1e-300*math.Abs(width)
		if converged := math.Abs(f.over(at, width)-mass) <= allowed; !converged {
			continue
		}
		ends, masses = append(ends, end), append(masses, mass)
		if next < negligible && next < height {
			return ends, masses, nil
		}
		at, height, step = end, next, 2*width
	}
	return nil, nil, errImprecise
}

// An integral holds the mass of a density on either side of the edges of its panels. All are
// sums of positive terms, so both tails keep their precision, and no normalizing constant is needed.
type integral struct {
	density             logDensity
	edges, before, from []float64
}

// integrate takes a density with low ≤ 0 ≤ high that has no peak beyond a negligible stretch, seen from 0.
func integrate(density logDensity, low, high float64) (*integral, error) {
	leftEnds, leftMasses, err := density.panels(low)
	if err != nil {
		return nil, err
	}
	rightEnds, rightMasses, err := density.panels(high)
	if err != nil {
		return nil, err
	}
	slices.Reverse(leftEnds)
	slices.Reverse(leftMasses)
	before, from := runningSums(slices.Concat(leftMasses, rightMasses))
	if usable := from[0] > 0 && from[0] < infinity; !usable {
		return nil, errImprecise
	}
	return &integral{density, slices.Concat(leftEnds, []float64{0}, rightEnds), before, from}, nil
}

// split returns the masses on either side of u.
func (in *integral) split(u float64) (below, rest float64) {
	whole := in.from[0]
	switch i, _ := slices.BinarySearch(in.edges, u); {
	case i == 0:
		return 0, whole
	case i == len(in.edges):
		return whole, 0
	case in.before[i-1] < in.from[i]:
		below = in.before[i-1] + in.density.over(in.edges[i-1], u-in.edges[i-1])
		return below, whole - below
	default:
		rest = in.from[i] + in.density.over(u, in.edges[i]-u)
		return whole - rest, rest
	}
}

func (in *integral) tails(u float64) Tails { return shares(in.split(u)) }

// between returns the mass from a to b, in multiples of unit, of a density that is smooth on that scale.
func (in *integral) between(a, b, unit *big.Float) float64 {
	from, width := ratio(a, unit), ratio(sub(b, a), unit)
	if width <= 0 {
		return 0
	}
	if width < 1.0/16 && !math.IsInf(from, 0) { // a difference would cancel
		return in.density.over(from, width)
	}
	belowA, restA := in.split(from)
	belowB, restB := in.split(ratio(b, unit))
	if belowB < restA {
		return belowB - belowA
	}
	return restA - restB
}

// transformed returns the law from low to high of an x whose increasing function to(x) has the density.
func transformed(density logDensity, low, high float64, to func(x float64) float64) (Law, error) {
	in, err := integrate(density, -infinity, infinity)
	if err != nil {
		return Law{}, err
	}
	return within(low, high, func(x float64) Tails { return in.tails(to(x)) }), nil
}

// logScaled returns the law of a positive x for which log(x/centre) has the density.
func logScaled(density logDensity, centre *big.Float) (Law, error) {
	return transformed(density, 0, infinity, func(x float64) float64 { return logRatio(exact(x), centre) })
}
