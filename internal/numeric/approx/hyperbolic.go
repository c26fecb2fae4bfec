package approx

import "math"

// hyperbolicMax is past where sinh and cosh overflow.
const hyperbolicMax = 710.6

// Sinh returns sinh x for x ≥ 0.
func Sinh(x float64) float64 {
	if x < 1 {
		z := float64(x * x)
		return math.FMA(x*z, sinhPolynomial(z), x)
	}
	return meanOfExps(x, -1)
}

// Cosh returns cosh x for x ≥ 0.
func Cosh(x float64) float64 { return meanOfExps(x, 1) }

// meanOfExps returns (e^x + sign·e^−x)/2 for x ≥ 0. With x = k·ln 2 + r, that is
// a·cosh r + b·sinh r, where a and b are sums of two powers of two.
func meanOfExps(x, sign float64) float64 {
	if x > hyperbolicMax {
		x = hyperbolicMax
	}
	rounded := math.FMA(x, math.Log2E, ExpRounder)
	k := rounded - ExpRounder
	rHi, rLo := math.FMA(k, -Ln2Hi, x), float64(k*-Ln2Lo)
	r := rHi + rLo
	z := float64(r * r)
	coshRest, sinhRest := float64(z*reducedCoshPolynomial(z)), math.FMA(r*z, reducedSinhPolynomial(z), rLo)

	// All is halved until the end, since 2^(k−1) may overflow. A falling term below 2^−100 no longer counts.
	doublings := uint64(uint32(math.Float64bits(rounded)) - 2046)
	rising := math.Float64frombits((1021 + doublings) << 52)
	falling := float64(sign * math.Float64frombits((1021-min(doublings, 100))<<52))
	a, b := orderedSum(rising, falling), rising-falling
	// What a and b lose is equal and opposite.
	sum := wide{a.hi, math.FMA(a.lo, -r, a.lo)}.plusProduct(b, rHi)
	half := sum.hi + math.FMA(a.hi, coshRest, math.FMA(b, sinhRest, sum.lo))
	return half + half
}

// Tanh returns tanh x for x ≥ 0.
func Tanh(x float64) float64 {
	switch {
	case x < 0.625:
		z := float64(x * x)
		return math.FMA(x*z, tanhPolynomial(z), x)
	case x > 20:
		return 1
	}
	// tanh x = 1 − 2/(e^2x + 1)
	p, biased := splitExp(x+x, ExpRounder)
	scale := powerOfTwo(biased)
	divisor := wide{scale + 1, 0}.plusProduct(p, scale)
	inverse := float64(1 / divisor.hi)
	lost := math.FMA(-inverse, divisor.lo, math.FMA(-inverse, divisor.hi, 1))
	gap := inverse + inverse
	tanh := orderedSum(1, -gap)
	return tanh.hi + math.FMA(-gap, lost, tanh.lo)
}

// Asinh returns asinh x for a finite x ≥ 0.
func Asinh(x float64) float64 {
	switch {
	case x < 0x1p-28:
		return x
	case x > 0x1p28:
		return quickLog(wide{x, 0}, 1).hi
	}
	square := exactProduct(x, x)
	radicand := exactSum(square.hi, 1)
	root := wide{radicand.hi, radicand.lo + square.lo}.sqrt()
	sum := orderedSum(root.hi, x)
	return quickLog(wide{sum.hi, sum.lo + root.lo}, 0).hi
}

// Acosh returns acosh x for a finite x > 1.
func Acosh(x float64) float64 {
	if x > 0x1p26 { // where x² − 1 may round, and the series in 1/x² has one term that counts
		return quickLog(wide{x, float64(-0.25 / x)}, 1).hi
	}
	square := exactProduct(x, x)
	root := orderedSum(square.hi-1, square.lo).sqrt()
	sum := orderedSum(x, root.hi)
	return quickLog(wide{sum.hi, sum.lo + root.lo}, 0).hi
}

// Atanh returns atanh x for 0 ≤ x < 1.
func Atanh(x float64) float64 {
	if x < 0.17 {
		z := float64(x * x)
		return math.FMA(0.5*x*z, AtanhRest(z), x)
	}
	return float64(0.5 * quickLog(orderedSum(1, x).div(orderedSum(1, -x)), 0).hi)
}
