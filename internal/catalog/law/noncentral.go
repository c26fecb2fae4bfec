package law

import (
	"errors"
	"math"
)

// Beyond these, a mixture overflows, or has mass in a stretch that is too low to be found.
const leastDegrees, mostDegrees = 1e-20, 1e100

var errNoncentral = errors.New("a relative 1e-7 needs degrees of freedom from 1e-20 to 1e100, and nc up to 1e100")

func noncentralChiSquare(df, nc float64) (Law, error) {
	if nc == 0 {
		return gamma(df/2, 2)
	}
	if df == 0 { // the least df puts the mass at 0 below every float
		l, err := noncentralChiSquare(leastDegrees, nc)
		l.Halfway = func(_, b float64) Tails { return l.Real(b) }
		return l, err
	}
	if df < leastDegrees || max(df, nc) > mostDegrees {
		return Law{}, errNoncentral
	}
	return logScaled(mixture{df / 2, infinity, nc / 2}.density(), add(exact(df), exact(nc)))
}

func noncentralF(df1, df2, nc float64) (Law, error) {
	if nc == 0 {
		return fisher(df1, df2)
	}
	if min(df1, df2) < leastDegrees || max(df1, df2, nc) > mostDegrees {
		return Law{}, errNoncentral
	}
	return logScaled(mixture{df1 / 2, df2 / 2, nc / 2}.density(), quo(add(exact(df1), exact(nc)), exact(df1)))
}

// A mixture is the law of y = A/(B/b). A is a gamma of shape a+j, for a Poisson j with
// mean lambda. B is a gamma of shape b, and B/b is 1 if that is infinite.
type mixture struct{ a, b, lambda float64 }

// density is that of log(y/(a+lambda)).
func (m mixture) density() logDensity {
	const far = 400 // from here on, both tails are powers of y
	height := m.logSum(0)
	return func(u float64) float64 {
		switch {
		case u < -far:
			return m.logSum(-far) - height + m.a*(u+far)
		case u > far:
			return m.logSum(far) - height - m.b*(u-far)
		}
		return m.logSum(u) - height
	}
}

// logSum adds up the terms around the greatest.
func (m mixture) logSum(u float64) float64 {
	a, b, lambda := m.a, m.b, m.lambda
	y, yExcess := (a+lambda)*math.Exp(u), (a+lambda)*math.Expm1(u)
	p, q := 1/(1+b/y), 1/(1+y/b)
	logTerm := func(j, jExcess float64) float64 {
		shape, logWeight := a+j, logPoisson(j, lambda, jExcess)
		if b == infinity {
			return logWeight + math.Log(shape) + logPoisson(shape, y, jExcess-yExcess)
		}
		return logWeight + math.Log(shape/(1+shape/b)) + logSplit(shape, b, p, q, q*(jExcess-yExcess))
	}
	// Term j+1 over term j. The peak is where that, with j for j+1, is 1.
	growth := func(j float64) float64 { return lambda * (p + q*y/(a+j)) / (j + 1) }
	root := math.Hypot(a-lambda*p, 2*math.Sqrt(lambda*(p*a+q*y)))
	peakExcess := 2 * lambda * (q * yExcess) / (a + lambda + lambda*q + root)
	peak, sum := lambda+peakExcess, 1.0

	if peak > 100 {
		// The terms form a bell with a variance of at least peak/2, whose sum a coarse grid gives to 1e-14.
		stride, top := 0.55*math.Sqrt(peak), logTerm(peak, peakExcess)
		for i := 1.0; i <= 16; i++ {
			for _, step := range [2]float64{-i * stride, i * stride} {
				sum += math.Exp(logTerm(peak+step, peakExcess+step) - top)
			}
		}
		return top + math.Log(sum*stride)
	}
	peak = max(0, math.Round(peak))
	for j, term := peak, 1.0; j < 300 && term > 1e-17*sum; j++ {
		term *= growth(j)
		sum += term
	}
	for j, term := peak-1, 1.0; j >= 0 && term > 1e-17*sum; j-- {
		term /= growth(j)
		sum += term
	}
	return logTerm(peak, peak-lambda) + math.Log(sum)
}
