package approx

import "math"

// logCarry32 is the float32 counterpart of LogCarry.
const logCarry32 = 0x3f800000 - 0x3f3504f3

// Log32 returns ln(x·2^shift) for a positive, normal, finite x. At this precision
// a longer polynomial can take the place of the division in Log.
func Log32(x float32, shift int32) float32 {
	exponent := int32((math.Float32bits(x)+logCarry32)>>23) - 127
	f := math.Float32frombits(math.Float32bits(x)-uint32(exponent)<<23) - 1
	k := float32(exponent + shift)
	small := FMA32(f*f, logPolynomial32(f), k*Ln2Lo32)
	return FMA32(k, Ln2Hi32, f+small)
}
