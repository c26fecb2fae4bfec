package approx

import "math"

// Sincos returns the sine and cosine of any x, with the bits that Sin gives.
// For speed, the common case calls nothing that Go does not inline.
func Sincos(x float64) (sin, cos float64) {
	// Each step is symmetric in the sign of x, unless x is zero.
	// This is reduceAngle with a shorter sum. Its first term is a multiple of the second's ulp, which
	// makes orderedSum exact. The low part seldom changes the high one, so that need not wait for it.
	const rounder = 0x1.8p52
	rounded := math.FMA(x, 2/math.Pi, rounder)
	turns, k := rounded-rounder, uint32(math.Float64bits(rounded))
	rest := wide{-halfPiMid, -halfPiLo}.times(turns)
	r := orderedSum(math.FMA(turns, -halfPiHi, x), rest.hi)
	r.lo += rest.lo
	if x == 0 || math.Abs(turns) >= 0x1p31 || r.rounded() != r.hi {
		return rareSincos(x)
	}

	// These are sinPolynomial and cosPolynomial, whose steps take turns.
	z := r.mul(r)
	sinTail, cosTail := sinCosTails(z.hi)
	s, c := wide{sin1Hi, sin1Lo}.plusProduct(z.hi, sinTail), wide{cos1Hi, cos1Lo}.plusProduct(z.hi, cosTail)
	s.lo, c.lo = math.FMA(z.lo, sinTail, s.lo), math.FMA(z.lo, cosTail, c.lo)
	s, c = z.mulAdd(s, wide{sin0Hi, sin0Lo}), z.mulAdd(c, wide{cos0Hi, cos0Lo})
	return turn(r.mul(s).rounded(), c.rounded(), k)
}

func rareSincos(x float64) (sin, cos float64) {
	size := math.Abs(x)
	if size > math.MaxFloat64 || math.IsNaN(x) {
		return math.NaN(), math.NaN()
	}
	r, k := reduceAngle(size)
	z := r.mul(r)
	sin, cos = turn(r.mul(sinPolynomial(z)).rounded(), cosPolynomial(z).rounded(), k)
	return float64(sin * math.Copysign(1, x)), cos
}

// turn adds k quarter turns to an angle. It works on bits, since a processor cannot predict the quadrant.
func turn(sin, cos float64, k uint32) (float64, float64) {
	sinBits, cosBits := math.Float64bits(sin), math.Float64bits(cos)
	if k&1 != 0 {
		sinBits, cosBits = cosBits, sinBits
	}
	return math.Float64frombits(sinBits ^ uint64(k>>1)<<63), math.Float64frombits(cosBits ^ uint64((k+1)>>1)<<63)
}
