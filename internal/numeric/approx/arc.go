package approx

import "math"

// Asin returns asin x for 0 ≤ x ≤ 1.
func Asin(x float64) float64 {
	if x <= 0.5 {
		z := float64(x * x)
		return math.FMA(x*z, asinPolynomial(z), x)
	}
	return plusAcos(wide{halfPiHi, halfPiMid}, -1, x)
}

// Acos returns acos x for |x| ≤ 1.
func Acos(x float64) float64 {
	switch {
	case x > 0.5:
		return plusAcos(wide{0, 0}, 1, x)
	case x < -0.5:
		return plusAcos(wide{2 * halfPiHi, 2 * halfPiMid}, -1, -x)
	}
	z := float64(x * x)
	first := orderedSum(halfPiHi, -x)
	return first.hi + math.FMA(-x*z, asinPolynomial(z), first.lo+halfPiMid)
}

// plusAcos returns base + sign·acos x for ½ ≤ x ≤ 1. The angle is 2·asin(chord/2),
// and the chord's square is 2−2x, which is exact.
func plusAcos(base wide, sign, x float64) float64 {
	if x == 1 {
		return base.hi
	}
	gap := 1 - x
	chord, z := wide{gap + gap, 0}.sqrt(), float64(0.5*gap)
	first := orderedSum(base.hi, float64(sign*chord.hi))
	return first.hi + math.FMA(sign, math.FMA(chord.hi*z, asinPolynomial(z), chord.lo), first.lo+base.lo)
}

// CloseAtan returns atan x for x ≥ 0. Unlike Atan, it is within one ulp.
func CloseAtan(x float64) float64 {
	// atan x = base + atan t, and lost is the rounding error of t.
	var base wide
	var t, lost float64
	switch {
	case x <= math.Sqrt2-1:
		z := float64(x * x)
		return math.FMA(x*z, atanRestPolynomial(z), x)
	case x <= 0.67:
		z := float64(x * x)
		return math.FMA(x*z, longAtanRestPolynomial(z), x)
	case x <= math.Sqrt2+1:
		rise, run := x-1, orderedSum(1, x) // both exact, since 1 is a multiple of the ulp of x
		base, t = wide{halfPiHi / 2, halfPiMid / 2}, float64(rise/run.hi)
		// (1−t)/2 is 1/run, without a division.
		lost = float64(math.FMA(-t, run.lo, math.FMA(-t, run.hi, rise)) * math.FMA(t, -0.5, 0.5))
	case x < 0x1p60:
		base, t = wide{halfPiHi, halfPiMid}, float64(-1/x)
		lost = float64(math.FMA(t, x, 1) * t)
	default:
		return halfPiHi
	}
	z := float64(t * t)
	first := orderedSum(base.hi, t)
	return first.hi + math.FMA(t*z, atanRestPolynomial(z), lost+(first.lo+base.lo))
}
