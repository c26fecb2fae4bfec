package approx

import "math"

// LogCarry is added to the bits of a float64, and reaches the exponent just when
// the significand is at least √2.
const LogCarry = 0x3ff0000000000000 - 0x3fe6a09e667f3bcd

// The coefficients of (2·atanh(s)/s − 2)/s² as a polynomial in s², for
// |s| ≤ (√2−1)/(√2+1), lowest first.
const (
	Log0 = 0x1.5555555555558p-1
	Log1 = 0x1.99999999952d7p-2
	Log2 = 0x1.2492492df281ap-2
	Log3 = 0x1.c71c62e3f11e6p-3
	Log4 = 0x1.7462b51cb66b1p-3
	Log5 = 0x1.39fe51a7c18f9p-3
	Log6 = 0x1.2b5900de53b32p-3
)

// Log returns ln(x·2^shift) for a positive, normal, finite x.
func Log(x float64, shift int32) float64 {
	k := int32((math.Float64bits(x)+LogCarry)>>52) - 1023
	significand := math.Float64frombits(math.Float64bits(x) - uint64(k)<<52)
	return logReduced(significand-1, float64(k+shift))
}

// Log1p returns ln(1+x) for −1 < x < 2^1000.
func Log1p(x float64) float64 { return LogSum(1, x) }

// LogSum returns ln(base+x) for a base of 0 or 1, and a normal sum from 0 to 2^1000.
func LogSum(base, x float64) float64 {
	biased := (math.Float64bits(base+x) + LogCarry) >> 52
	scale := math.Float64frombits((2046 - biased) << 52)
	// (base+x)·scale − 1, without the rounding error of the sum.
	return logReduced(math.FMA(x, scale, float64(base*scale)-1), float64(int32(biased)-1023))
}

// logReduced returns ln((1+f)·2^k) for √½ ≤ 1+f ≤ √2.
//
// With s = f/(2+f), ln(1+f) is 2·atanh(s). Writing its first term 2s as f − s·f
// keeps the rounding error of s out of the leading digits.
func logReduced(f, k float64) float64 {
	s := f / (2 + f)
	z := float64(s * s)
	small := math.FMA(s, math.FMA(z, AtanhRest(z), -f), k*Ln2Lo)
	return math.FMA(k, Ln2Hi, f+small)
}

// AtanhRest returns (2·atanh(s)/s − 2)/s² for z = s² and |s| ≤ 0.1715.
func AtanhRest(z float64) float64 {
	p := math.FMA(z, Log6, Log5)
	p = math.FMA(z, p, Log4)
	p = math.FMA(z, p, Log3)
	p = math.FMA(z, p, Log2)
	p = math.FMA(z, p, Log1)
	return math.FMA(z, p, Log0)
}
