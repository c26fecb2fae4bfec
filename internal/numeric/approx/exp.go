package approx

import "math"

// Ln2Hi + Ln2Lo is ln 2 to twice the precision of a float64.
const (
	Ln2Hi = 0x1.62e42fefa39efp-1
	Ln2Lo = 0x1.abc9e3b39803fp-56
)

// Exp gives 0 from ExpMin down and +Inf from ExpMax up.
const (
	ExpMin = -746
	ExpMax = 710
)

// ExpRounder is added to a small float64 to round it to an integer k. That leaves
// k+2046 in the low bits of the sum: twice the exponent bias, since 2^k is
// applied in two halves.
const ExpRounder = 0x1.8p52 + 2046

// The coefficients of (e^r − 1 − r)/r² for |r| ≤ ln 2 / 2, lowest first.
const (
	Exp0  = 0.5
	Exp1  = 0x1.5555555555557p-3
	Exp2  = 0x1.5555555555556p-5
	Exp3  = 0x1.11111111100dcp-7
	Exp4  = 0x1.6c16c16c162d4p-10
	Exp5  = 0x1.a01a01abe7fe1p-13
	Exp6  = 0x1.a01a01a6d889cp-16
	Exp7  = 0x1.71de0231960ebp-19
	Exp8  = 0x1.27e4db646b17ep-22
	Exp9  = 0x1.af4de97ca4194p-26
	Exp10 = 0x1.1f730349868cep-29
)

// Exp returns e^x for any x but NaN.
func Exp(x float64) float64 {
	p, biased := splitExp(Clamp(x, ExpMin, ExpMax), ExpRounder)
	// Two factors reach the subnormals and infinity with one rounding.
	half := biased >> 1 << 52
	scale := math.Float64frombits(half)
	return float64(math.FMA(p, scale, scale) * math.Float64frombits(biased<<52-half))
}

// PositiveExp is Exp, kept above zero and below infinity.
func PositiveExp(x float64) float64 {
	return Clamp(Exp(x), math.SmallestNonzeroFloat64, math.MaxFloat64)
}

// ModerateExp is Exp for |x| ≤ 700, where nothing leaves the normal range.
func ModerateExp(x float64) float64 {
	p, biased := splitExp(x, ExpRounder)
	scale := powerOfTwo(biased)
	return math.FMA(p, scale, scale)
}

// Expm1 returns e^x − 1 for |x| ≤ 700.
func Expm1(x float64) float64 {
	p, biased := splitExp(x, ExpRounder)
	scale := powerOfTwo(biased)
	return math.FMA(p, scale, scale-1)
}

// powerOfTwo returns 2^k for the k+2046 of splitExp, if that is a normal number.
func powerOfTwo(biased uint64) float64 { return math.Float64frombits((biased - 1023) << 52) }

// splitExp returns p and k+2046 such that e^x = (1+p)·2^k. A greater rounder adds to that sum.
func splitExp(x, rounder float64) (p float64, biased uint64) {
	rounded := math.FMA(x, math.Log2E, rounder)
	k := rounded - rounder
	r := math.FMA(k, -Ln2Lo, math.FMA(k, -Ln2Hi, x))
	p = math.FMA(r, Exp10, Exp9)
	p = math.FMA(r, p, Exp8)
	p = math.FMA(r, p, Exp7)
	p = math.FMA(r, p, Exp6)
	p = math.FMA(r, p, Exp5)
	p = math.FMA(r, p, Exp4)
	p = math.FMA(r, p, Exp3)
	p = math.FMA(r, p, Exp2)
	p = math.FMA(r, p, Exp1)
	p = math.FMA(r, p, Exp0)
	return math.FMA(r*r, p, r), uint64(uint32(math.Float64bits(rounded)))
}
