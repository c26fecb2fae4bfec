package approx

import "math"

// stirlingHi + stirlingLo is ln √(2π) − ½.
const (
	stirlingHi = 0x1.acfe390c97d69p-2
	stirlingLo = 0x1.3494bc9001442p-56
)

// Lgamma returns ln|Γ(x)| for a finite x that is not zero or a negative integer.
func Lgamma(x float64) float64 {
	switch {
	case math.Abs(x) < 0x1p-60:
		return -logWide(wide{math.Abs(x), 0}).hi
	case x < 0:
		return lgammaReflected(-x).rounded()
	case x > 0x1p100: // only Stirling's first term counts, and it may overflow
		factor := logWide(wide{x, 0}).sub(wide{1, 0})
		return math.FMA(x, factor.hi, x*factor.lo)
	}
	return lgammaPositive(x).rounded()
}

// lgammaPositive uses Stirling's series from 8 up. Below, Γ(x+1) = x·Γ(x) moves x
// next to 2, where the polynomial has the zero as a factor.
func lgammaPositive(x float64) wide {
	switch {
	case x < 0.5:
		return lgammaNearTwo(x).sub(logWide(exactSum(x, 1).times(x)))
	case x < 1.5:
		return lgammaNearTwo(x - 1).sub(logWide(wide{x, 0}))
	case x <= 2.5:
		return lgammaNearTwo(x - 2)
	case x < 8:
		product := wide{1, 0}
		for x > 2.5 {
			x--
			product = product.times(x)
		}
		return lgammaNearTwo(x - 2).add(logWide(product))
	}
	inverse := 1 / x
	rest := float64(inverse * stirlingPolynomial(float64(inverse*inverse)))
	leading := exactSum(x, -0.5).mul(logWide(wide{x, 0}).sub(wide{1, 0}))
	return leading.add(wide{stirlingHi, stirlingLo + rest})
}

// lgammaNearTwo returns ln Γ(2+t) for |t| ≤ ½.
func lgammaNearTwo(t float64) wide { return lgammaPolynomial(wide{t, 0}).times(t) }

// lgammaReflected returns ln|Γ(−x)|, from |Γ(−x)|·Γ(x) = π/|x·sin πx|.
func lgammaReflected(x float64) wide {
	// Unlike πx, the distance from a multiple of ½ is exact.
	fraction := x - math.Floor(x)
	if fraction > 0.5 {
		fraction = 1 - fraction
	}
	quarterTurns := uint32(0)
	if fraction > 0.25 {
		fraction, quarterTurns = fraction-0.5, 1
	}
	pi := wide{2 * halfPiHi, 2 * halfPiMid}
	sin := sinReduced(pi.times(fraction), quarterTurns)
	return logWide(pi.div(sin.times(x))).sub(lgammaPositive(x))
}
