package approx

import "math"

// FMA32 returns x*y+z, rounded once.
//
// The product is exact in float64, so only the sum can round twice. Rounding it
// to odd first makes the second rounding correct (Boldo and Melquiond,
// "Emulation of FMA and correctly rounded sums", 2008).
func FMA32(x, y, z float32) float32 {
	product := float64(float64(x) * float64(y))
	sum := product + float64(z)
	// A float32 tie, normal or subnormal, ends in at least 28 zero bits.
	if math.Float64bits(sum)<<36 != 0 {
		return float32(sum)
	}
	return float32(roundToOdd(sum, product, float64(z)))
}

// roundToOdd returns the odd neighbour of sum, an even rounding of a+b, on the
// side of the exact result; or sum itself if it is exact or not finite.
func roundToOdd(sum, a, b float64) float64 {
	bRounded := sum - a
	lost := (a - (sum - bRounded)) + (b - bRounded)
	switch {
	case lost == 0 || math.IsNaN(lost):
		return sum
	case (lost > 0) == (sum > 0):
		return math.Float64frombits(math.Float64bits(sum) + 1)
	default:
		return math.Float64frombits(math.Float64bits(sum) - 1)
	}
}
