package law

import (
	"math"
	"math/big"
	"slices"
)

// The laws here integrate a density in a variable that is 0 at its peak. That stays precise for
// shapes from 1e-300 to 1e300, which the usual series and continued fractions do not.

func gamma(shape, scale float64) (Law, error) {
	return logScaled(func(u float64) float64 { return -shape * expRemainder(u) }, mul(exact(shape), exact(scale)))
}

// logOdds is the density of log((A/a) / (B/b)), for gammas A and B with the shapes a and b.
func logOdds(a, b float64) logDensity {
	n, odds := a+b, math.Log(a)-math.Log(b)
	p, q, logP, logQ := a/n, b/n, -logAdd(0, -odds), -logAdd(0, odds)
	return func(u float64) float64 { // −n·log(q·e^−pu + p·e^qu)
		if max(q*u, -p*u) > 700 {
			return -n * logAdd(logQ-p*u, logP+q*u)
		}
		excess := b*expRemainder(-p*u) + a*expRemainder(q*u)
		if excess/n < 1e-20 { // the quotient could underflow
			return -excess
		}
		return -n * math.Log1p(excess/n)
	}
}

func beta(a float64, b *big.Float) (Law, error) {
	if b.Sign() == 0 {
		return pointMass(1), nil
	}
	return transformed(logOdds(a, rounded(b)), 0, 1, func(x float64) float64 {
		return logRatio(mul(exact(x), b), mul(gap(x, 1), exact(a)))
	})
}

func fisher(df1, df2 float64) (Law, error) { return logScaled(logOdds(df1/2, df2/2), exact(1)) }

func student(df float64) (Law, error) {
	square, err := integrate(logOdds(0.5, df/2), -infinity, infinity)
	return within(-infinity, infinity, func(x float64) Tails {
		if x == 0 {
			return Tails{0.5, 0.5}
		}
		return symmetric(x, square.tails(2*logRatio(exact(math.Abs(x)), exact(1))).Rest/2)
	}), err
}

func sphere(dims int) (Law, error) {
	if dims == 1 {
		return within(-1, math.Nextafter(1, 2), func(float64) Tails { return Tails{0.5, 0.5} }), nil
	}
	shape := float64(dims-1) / 2
	return transformed(logOdds(shape, shape), -1, 1, func(x float64) float64 { return 2 * math.Atanh(x) })
}

func wald(mean, shape float64) (Law, error) {
	root, peak := math.Sqrt(shape)/math.Sqrt(mean), -math.Asinh(mean/shape/2)
	exponent := func(u float64) float64 {
		s := root * math.Sinh(u/2)
		return 2 * s * s
	}
	atPeak := exponent(peak)
	return transformed(func(u float64) float64 { return atPeak - exponent(peak+u) - u/2 }, 0, infinity,
		func(x float64) float64 { return logRatio(exact(x), exact(mean)) - peak })
}

func truncatedNormal(mean, sd, low, high float64) (Law, error) {
	peak := min(max(mean, low), high)
	if sd == 0 || low == high {
		return pointMass(peak), nil
	}
	// The unit is the shortest of the deviation, the interval, and the length of decay in a tail.
	variance, distance := mul(exact(sd), exact(sd)), gap(mean, peak)
	unit := slices.MinFunc([]*big.Float{exact(sd), gap(low, high), quo(variance, wide().Abs(distance))}, (*big.Float).Cmp)
	slope, curve := ratio(mul(distance, unit), variance), ratio(mul(unit, unit), variance)/2
	first, last := gap(peak, low), gap(peak, high)
	in, err := integrate(func(u float64) float64 { return -u * (slope + curve*u) }, ratio(first, unit), ratio(last, unit))
	return within(low, high, func(x float64) Tails {
		return shares(in.between(first, gap(peak, x), unit), in.between(gap(peak, x), last, unit))
	}), err
}

func vonMises(mean, kappa float64) (Law, error) {
	pi := widePi()
	minusPi, turn := wide().Neg(pi), add(pi, pi)
	centre := sub(exact(mean), mul(turn, nearestWhole(quo(exact(mean), turn))))
	root, unit := math.Sqrt(kappa), 1/math.Sqrt(1+kappa)
	in, err := integrate(func(u float64) float64 {
		s := root * math.Sin(u*unit/2)
		return -2 * s * s
	}, -math.Pi/unit, math.Pi/unit)
	peaks := []*big.Float{sub(centre, turn), centre, add(centre, turn)}
	arc := func(from, to *big.Float) (mass float64) {
		for _, peak := range peaks {
			mass += in.between(clamped(sub(from, peak), minusPi, pi), clamped(sub(to, peak), minusPi, pi), exact(unit))
		}
		return mass
	}
	// The float nearest to π lies inside the circle.
	beyond := math.Nextafter(math.Pi, 4)
	return within(-beyond, beyond, func(x float64) Tails { return shares(arc(minusPi, exact(x)), arc(exact(x), pi)) }), err
}
