package law

import (
	"math"
	"math/big"
)

// shifted returns the law of location + scale·z.
func shifted(location, scale float64, standard func(z float64) Tails) Law {
	if scale == 0 {
		return pointMass(location)
	}
	z := func(x float64) float64 { return ratio(gap(location, x), exact(scale)) }
	l := within(-infinity, infinity, func(x float64) Tails { return standard(z(x)) })
	l.Halfway = func(a, b float64) Tails { return standard(z(a)/2 + z(b)/2) }
	return l
}

// withHalfway is within for a law that can be taken between two floats.
func withHalfway(low, high float64, inside func(x *big.Float) Tails) Law {
	l := within(low, high, func(x float64) Tails { return inside(exact(x)) })
	l.Halfway = func(a, b float64) Tails {
		if a < low || b > high || math.IsInf(b, 0) {
			return l.Real(b)
		}
		return inside(mul(add(exact(a), exact(b)), exact(0.5)))
	}
	return l
}

func normal(z float64) Tails   { return symmetric(z, math.Erfc(math.Abs(z)/math.Sqrt2)/2) }
func cauchy(z float64) Tails   { return symmetric(z, math.Atan2(1, math.Abs(z))/math.Pi) }
func laplace(z float64) Tails  { return symmetric(z, math.Exp(-math.Abs(z))/2) }
func logistic(z float64) Tails { return symmetric(z, 1/(1+math.Exp(math.Abs(z)))) }
func gumbel(z float64) Tails   { return surviving(math.Exp(-z)).mirrored() }

func uniform(low, high float64) Law {
	width := gap(low, high)
	return within(low, high, func(x float64) Tails { return Tails{ratio(gap(low, x), width), ratio(gap(x, high), width)} })
}

func halfNormal(scale float64) Law {
	return within(0, infinity, func(x float64) Tails {
		return Tails{math.Erf(x / scale / math.Sqrt2), math.Erfc(x / scale / math.Sqrt2)}
	})
}

func logNormal(mu, sigma float64) Law {
	if sigma == 0 {
		return pointMass(min(max(math.Exp(mu), math.SmallestNonzeroFloat64), math.MaxFloat64))
	}
	// Beyond this, mu is too far from the logarithm of any float to cancel with it.
	near := min(max(mu, -1000), 1000)
	centre := wideExp(near)
	return withHalfway(0, infinity, func(x *big.Float) Tails { return normal((logRatio(x, centre) - (mu - near)) / sigma) })
}

func exponential(rate float64) Law {
	return within(0, infinity, func(x float64) Tails { return surviving(rate * x) })
}

func weibull(shape float64, scale *big.Float) Law {
	return withHalfway(0, infinity, func(x *big.Float) Tails { return surviving(math.Exp(shape * logRatio(x, scale))) })
}

// pareto returns Pareto's law, moved to begin at start.
func pareto(shape, scale, start float64) Law {
	return withHalfway(start, infinity, func(x *big.Float) Tails {
		offset := sub(x, exact(start))
		if ratio(offset, exact(scale)) < 1e-20 { // the logarithm could underflow
			return surviving(ratio(mul(exact(shape), offset), exact(scale)))
		}
		return surviving(shape * logRatio(add(exact(scale), offset), exact(scale)))
	})
}

func power(shape float64) Law {
	return withHalfway(0, 1, func(x *big.Float) Tails { return surviving(shape * logRatio(exact(1), x)).mirrored() })
}

func triangular(low, mode, high float64) Law {
	return within(low, high, func(x float64) Tails {
		end := low
		if x > mode {
			end = high
		}
		corner, whole := mul(gap(end, x), gap(end, x)), mul(gap(low, high), wide().Abs(gap(end, mode)))
		t := Tails{ratio(corner, whole), ratio(sub(whole, corner), whole)}
		if x > mode {
			return t.mirrored()
		}
		return t
	})
}

// even returns the uniform law on low, …, high−1.
func even(low, high *big.Float) Law {
	return Law{Whole: func(k *big.Int) Tails {
		x := clamped(exactInt(k), low, high)
		return shares(rounded(sub(x, low)), rounded(sub(high, x)))
	}}
}

func geometric(p float64) Law {
	return Law{Whole: func(k *big.Int) Tails {
		failures := rounded(exactInt(k)) - 1
		if failures <= 0 {
			return noneBelow
		}
		return surviving(-failures * math.Log1p(-p))
	}}
}
