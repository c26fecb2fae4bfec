package approx

import "math"

// The float32 counterparts of halfPiHi, halfPiMid and halfPiLo.
const (
	halfPiHi32  = 0x1.921fb6p+0
	halfPiMid32 = -0x1.777a5cp-25
	halfPiLo32  = math.Pi/2 - halfPiHi32 - halfPiMid32
)

// SinMax32 bounds the argument of Sin32. Beyond it, 2/π as a float32 is too
// coarse to keep the reduced angle within the range of the polynomials.
const SinMax32 = 0x1p16

// Sin32 returns sin(x + quarterTurns·π/2) for |x| ≤ SinMax32.
func Sin32(x float32, quarterTurns uint32) float32 {
	const rounder = 0x1.8p23
	rounded := FMA32(x, 2/math.Pi, rounder)
	turns := rounded - rounder
	r := FMA32(turns, -halfPiLo32, FMA32(turns, -halfPiMid32, FMA32(turns, -halfPiHi32, x)))
	square := float32(r * r)

	k := math.Float32bits(rounded) + quarterTurns
	var sin float32
	if k&1 == 0 {
		sin = FMA32(r*square, sinPolynomial32(square), r)
	} else {
		sin = FMA32(square, cosPolynomial32(square), 1)
	}
	return math.Float32frombits(math.Float32bits(sin) ^ k>>1<<31)
}
