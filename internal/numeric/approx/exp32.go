package approx

import "math"

// The float32 counterparts of Ln2Hi, Ln2Lo, ExpMin, ExpMax and ExpRounder.
const (
	Ln2Hi32      = 0x1.62e430p-1
	Ln2Lo32      = -0x1.05c610p-29
	ExpMin32     = -104
	ExpMax32     = 89
	ExpRounder32 = 0x1.8p23 + 254
)

// The float32 coefficients of (e^r − 1 − r)/r² for |r| ≤ ln 2 / 2, lowest first.
const (
	ExpSingle0 = 0.5
	ExpSingle1 = 0x1.5554dcp-3
	ExpSingle2 = 0x1.55551ap-5
	ExpSingle3 = 0x1.120b6ep-7
	ExpSingle4 = 0x1.6d110ap-10
)

// Exp32 returns e^x for any x but NaN, by the method of Exp.
func Exp32(x float32) float32 {
	p, biased := splitExp32(Clamp32(x, ExpMin32, ExpMax32), ExpRounder32)
	half := biased >> 1 << 23
	scale := math.Float32frombits(half)
	return float32(FMA32(p, scale, scale) * math.Float32frombits(biased<<23-half))
}

// ModerateExp32 is Exp32 for |x| ≤ 80, where nothing leaves the normal range.
func ModerateExp32(x float32) float32 {
	p, biased := splitExp32(x, ExpRounder32)
	scale := math.Float32frombits((biased - 127) << 23)
	return FMA32(p, scale, scale)
}

func splitExp32(x, rounder float32) (p float32, biased uint32) {
	rounded := FMA32(x, math.Log2E, rounder)
	k := rounded - rounder
	r := FMA32(k, -Ln2Lo32, FMA32(k, -Ln2Hi32, x))
	p = FMA32(r, ExpSingle4, ExpSingle3)
	p = FMA32(r, p, ExpSingle2)
	p = FMA32(r, p, ExpSingle1)
	p = FMA32(r, p, ExpSingle0)
	return FMA32(r*r, p, r), math.Float32bits(rounded)
}
