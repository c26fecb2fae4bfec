package approx

import "math"

// cubeRootsOfTwo has ∛1, ∛2 and ∛4, precise enough for a guess.
var cubeRootsOfTwo = [3]float64{1, 1.25992104989, 1.58740105197}

// Cbrt returns ∛x for a positive, normal, finite x.
func Cbrt(x float64) float64 {
	// The bias, 1023, is 3·341.
	biased, fraction := uint32(math.Float64bits(x)>>52), math.Float64bits(x)&(1<<52-1)
	third, left := biased/3, biased%3
	cube := math.Float64frombits(fraction | uint64(1023+left)<<52)
	guess := float64(cbrtPolynomial(math.Float64frombits(fraction|1023<<52)) * cubeRootsOfTwo[left])

	// With guess³ = cube·(1+excess), three terms of (1+excess)^(−1/3) triple the 21 bits of the guess.
	square := exactProduct(guess, guess)
	excess := float64(math.FMA(square.lo, guess, math.FMA(square.hi, guess, -cube)) * (1 / cube))
	root := math.FMA(guess*excess, math.FMA(excess, 2.0/9, -1.0/3), guess)
	return float64(root * math.Float64frombits(uint64(third+1023-341)<<52))
}

// Hypot returns √(x²+y²), where the greater of |x| and |y| is from 2^−480 to 2^500.
func Hypot(x, y float64) float64 {
	xx, yy := exactProduct(x, x), exactProduct(y, y)
	sum := exactSum(xx.hi, yy.hi)
	return wide{sum.hi, sum.lo + (xx.lo + yy.lo)}.sqrt().rounded()
}
