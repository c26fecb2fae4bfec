package approx

import "math"

// recurrenceMax is where stepping by Γ(x+1) = x·Γ(x) becomes slower than a logarithm and an exponential.
const recurrenceMax = 40

// Gamma returns Γ(x) for a finite x that is not a negative integer.
func Gamma(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0x1p-60:
		return float64(1 / x)
	case size > recurrenceMax:
		return gammaFromLog(x)
	case x < 0.5:
		divisor := wide{x, 0}
		for x < -0.5 {
			x++
			divisor = divisor.times(x)
		}
		return gammaPiecewise(orderedSum(1, x)).div(divisor).rounded()
	}
	factor := wide{1, 0}
	for x >= 2 {
		x--
		factor = factor.times(x)
	}
	return gammaPiecewise(wide{x, 0}).mul(factor).rounded()
}

func gammaFromLog(x float64) float64 {
	if x > 0 {
		return timesPowerOfTwo(splitExpWide(lgammaPositive(min(x, 172)))) // Γ(172) overflows
	}
	size := 0.0
	if log := lgammaReflected(-x); log.hi > ExpMin {
		size = timesPowerOfTwo(splitExpWide(log))
	}
	if poles := int64(-x) + 1; poles&1 != 0 { // each pole from 0 down to x changes the sign
		return -size
	}
	return size
}
