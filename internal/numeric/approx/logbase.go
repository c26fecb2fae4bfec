package approx

import "math"

// Each pair adds up to its constant, to twice the precision of a float64.
const (
	log2EHi    = 0x1.71547652b82fep+0
	log2ELo    = math.Log2E - log2EHi
	log10EHi   = 0x1.bcb7b1526e50ep-2
	log10ELo   = math.Log10E - log10EHi
	log10Of2Hi = 0x1.34413509f79ffp-2
	log10Of2Lo = math.Ln2/math.Ln10 - log10Of2Hi
)

// BinaryLog returns log₂(x·2^shift) for a positive, normal, finite x.
func BinaryLog(x float64, shift int32) float64 {
	k, first, rest := splitLog(x)
	sum := wide{float64(k + shift), 0}.plusProduct(first, log2EHi)
	return sum.hi + math.FMA(rest, log2EHi, math.FMA(first, log2ELo, sum.lo))
}

// DecimalLog returns log₁₀(x·2^shift) for a positive, normal, finite x.
func DecimalLog(x float64, shift int32) float64 {
	k, first, rest := splitLog(x)
	sum := wide{log10Of2Hi, log10Of2Lo}.times(float64(k+shift)).plusProduct(first, log10EHi)
	return sum.hi + math.FMA(rest, log10EHi, math.FMA(first, log10ELo, sum.lo))
}

// quickLog returns ln(x·2^shift) to about 57 bits, in less time than logWide takes.
// The high part of x must be positive, normal and finite.
func quickLog(x wide, shift int32) wide {
	k, first, rest := splitLog(x.hi)
	doublings := float64(k + shift)
	hi := math.FMA(doublings, Ln2Hi, first)
	lost := math.FMA(doublings, Ln2Hi, -hi) + first
	return orderedSum(hi, rest+(lost+math.FMA(doublings, Ln2Lo, x.lo/x.hi)))
}

// splitLog writes ln x as k·ln 2 + first + rest, where |rest| is at most a hundredth of |first|.
// As in logReduced, the series is that of 2·atanh(s).
func splitLog(x float64) (k int32, first, rest float64) {
	k = int32((math.Float64bits(x)+LogCarry)>>52) - 1023
	f := math.Float64frombits(math.Float64bits(x)-uint64(k)<<52) - 1
	s := float64(f / (2 + f))
	first = s + s
	z := float64(s * s)
	// What the division lost counts 1/(1+s) times.
	lost := float64(math.FMA(-s, f, f-first) * (1 - s + z))
	return k, first, math.FMA(s*z, AtanhRest(z), lost)
}
