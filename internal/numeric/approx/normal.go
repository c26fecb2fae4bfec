package approx

import "math"

// NormalCDF returns Φ(z) for any z but NaN.
func NormalCDF(z float64) float64 {
	switch {
	case z < -38.5:
		return 0
	case z > 8.5:
		return 1
	case math.Abs(z) < 0.67:
		return normalCenterPolynomial(exactProduct(z, z)).times(z).add(wide{0.5, 0}).hi
	}
	// Rounding z² would cost up to ten bits of the result.
	gaussian, biased := splitExpWide(exactProduct(z, float64(-0.5*z)))
	tail := gaussian.mul(scaledNormalTail(math.Abs(z)))
	if z < 0 {
		return timesPowerOfTwo(tail, biased)
	}
	return wide{1, 0}.sub(tail.times(powerOfTwo(biased))).hi
}

// scaledNormalTail returns e^(a²/2)·Φ(−a) for 0.67 ≤ a ≤ 38.5.
func scaledNormalTail(a float64) wide {
	return normalTailPolynomial(exactSum(a, -4).div(exactSum(a, 4))).div(exactSum(a, 1))
}

// NormalQuantile returns Φ⁻¹(p) for 0 < p < 1.
func NormalQuantile(p float64) float64 {
	// Each difference is exact in its case.
	switch {
	case p < 0.25:
		return -normalTailQuantile(p)
	case p > 0.75:
		return normalTailQuantile(1 - p)
	}
	q := p - 0.5
	return quantileCenterPolynomial(exactProduct(q, q)).times(q).rounded()
}

// normalTailQuantile solves ln Φ(−a) = ln p for 0 < p ≤ ¼. The guess has six
// digits, and one step of third order triples them. Logarithms keep the digits
// of a subnormal p.
func normalTailQuantile(p float64) float64 {
	logP := logWide(wide{p, 0})
	w := math.Sqrt(-2 * logP.hi)
	a := w - quantileGapPolynomial(1/math.Sqrt(w))

	tail := scaledNormalTail(a)
	excess := logWide(tail).sub(logP.add(exactProduct(a, float64(0.5*a)))).hi
	// The derivatives of ln Φ(−a) are −hazard and −hazard·(hazard − a).
	hazard := 1 / (math.Sqrt2 * math.SqrtPi) / tail.hi
	step := excess / hazard
	return a + math.FMA(step*step, 0.5*(a-hazard), step)
}
