package approx

import "math"

// Each pair adds up to the slope of its function at zero, to twice the precision of a float64.
const (
	erfSlopeHi    = 0x1.20dd750429b6dp+0
	erfSlopeLo    = 2/math.SqrtPi - erfSlopeHi
	erfinvSlopeHi = 0x1.c5bf891b4ef6bp-1
	erfinvSlopeLo = math.SqrtPi/2 - erfinvSlopeHi
)

// Erf returns erf x for x ≥ 0.
func Erf(x float64) float64 {
	switch {
	case x < 0.5:
		return math.FMA(x, erfSlopeHi, erfPastSlope(x))
	case x < 6:
		return erfPiecewise(wide{x, 0}).rounded()
	}
	return 1
}

// erfPastSlope returns erf x − x·erfSlopeHi for |x| ≤ ½.
func erfPastSlope(x float64) float64 {
	z := float64(x * x)
	return float64(x * math.FMA(z, erfPolynomial(z), erfSlopeLo))
}

// Erfc returns 1 − erf x for any x but NaN.
func Erfc(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0.5:
		line := exactProduct(x, erfSlopeHi)
		first := orderedSum(1, -line.hi)
		return first.hi + (first.lo - line.lo - erfPastSlope(x))
	case x <= -6:
		return 2
	case x < 1.25:
		erf, sign := erfPiecewise(wide{size, 0}), math.Copysign(1, -x)
		first := orderedSum(1, float64(sign*erf.hi))
		return first.hi + math.FMA(sign, erf.lo, first.lo)
	case x > 27.3:
		return 0
	}
	gaussian, biased := splitExpWide(exactProduct(x, -x))
	return timesPowerOfTwo(gaussian.mul(scaledErfcPiecewise(wide{x, 0})), biased)
}

// Erfinv returns erf⁻¹(x) for 0 ≤ x < 1.
func Erfinv(x float64) float64 {
	switch {
	case x <= 0.5:
		z := float64(x * x)
		return math.FMA(x, erfinvSlopeHi, x*math.FMA(z, erfinvPolynomial(z), erfinvSlopeLo))
	case x <= 1-0.0625:
		return erfcinvPiecewise(wide{1 - x, 0}).rounded()
	}
	return erfcinvTailPiecewise(quickLog(wide{1 - x, 0}, 0).neg()).rounded()
}
