package approx

import "math"

// Pow returns x^y for a positive, finite x and a finite y.
func Pow(x, y float64) float64 {
	exponent := logWide(wide{x, 0}).times(y)
	if math.Abs(exponent.hi) > -ExpMin {
		return Exp(exponent.hi)
	}
	return timesPowerOfTwo(splitExpWide(exponent))
}

// logWide returns ln x for a positive, finite x. An exponent of Pow has ten bits
// before the point, so the relative error must be well below 2^−63.
func logWide(x wide) wide {
	normal, shift := x.hi, int32(0)
	if normal < 0x1p-1022 {
		normal, shift = float64(normal*0x1p54), -54
	}
	k := int32((math.Float64bits(normal)+LogCarry)>>52) - 1023
	significand := math.Float64frombits(math.Float64bits(normal) - uint64(k)<<52)
	s := wide{significand - 1, 0}.div(exactSum(significand, 1))
	reduced := s.mul(logPolynomial(s.mul(s)))
	reduced.lo += float64(x.lo / x.hi)
	return wide{Ln2Hi, Ln2Lo}.times(float64(k + shift)).add(reduced)
}

// splitExpWide returns m and k+2046 such that e^x = m·2^k, for |x| ≤ 746.
func splitExpWide(x wide) (m wide, biased uint64) {
	rounded := math.FMA(x.hi, math.Log2E, ExpRounder)
	k := rounded - ExpRounder
	r := exactSum(math.FMA(k, -Ln2Hi, x.hi), math.FMA(k, -Ln2Lo, x.lo))
	return expPolynomial(r), uint64(uint32(math.Float64bits(rounded)))
}

// timesPowerOfTwo returns m·2^(biased−2046). Two factors reach the subnormals
// and infinity.
func timesPowerOfTwo(m wide, biased uint64) float64 {
	half := biased >> 1 << 52
	return float64(m.rounded() * math.Float64frombits(half) * math.Float64frombits(biased<<52-half))
}
