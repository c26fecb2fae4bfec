package approx

import "math"

// The float32 coefficients of −2·ln(1+f)/f for √½ ≤ 1+f ≤ √2, and for |r| ≤ π/2 of
// (sin r − r)/r³ and (cos r − 1)/r² as polynomials in r², lowest first.
const (
	Radius0 = -0x1.fffffep+0
	Radius1 = 0x1.00007ep+0
	Radius2 = -0x1.5558acp-1
	Radius3 = 0x1.ff5cfcp-2
	Radius4 = -0x1.97d34cp-2
	Radius5 = 0x1.61db90p-2
	Radius6 = -0x1.4a43fcp-2
	Radius7 = 0x1.955046p-3

	Sine0 = -0x1.555554p-3
	Sine1 = 0x1.11104ep-7
	Sine2 = -0x1.9fb67cp-13
	Sine3 = 0x1.61a0bap-19

	Cosine0 = -0x1.fffffap-2
	Cosine1 = 0x1.55533ep-5
	Cosine2 = -0x1.6b8e9ep-10
	Cosine3 = 0x1.89dbeap-16
)

// PiHi32 + PiLo32 is π, RootHalf32 the bits of √½, and Rounder32 leaves an integer in
// the low bits of a sum.
const (
	PiHi32     = 0x1.921fb6p+1
	PiLo32     = -0x1.777a5cp-24
	RootHalf32 = 0x3f3504f3
	Rounder32  = 0x1.8p23
)

// BoxMuller32 returns r·sin θ and r·cos θ for r = √(−2 ln u), where u is normal and at most 1, and
// 0 ≤ θ < 7. The error is small relative to r, but not relative to each result. This makes it
// cheaper than Sin32 and Cos32.
func BoxMuller32(u, theta float32) (x, y float32) {
	exponent := int32(math.Float32bits(u)-RootHalf32) &^ (1<<23 - 1)
	f := math.Float32frombits(math.Float32bits(u)-uint32(exponent)) - 1
	p := FMA32(f, FMA32(f, FMA32(f, FMA32(f, Radius7, Radius6), Radius5), Radius4), Radius3)
	p = FMA32(f, FMA32(f, FMA32(f, p, Radius2), Radius1), Radius0)
	radius := float32(math.Sqrt(float64(FMA32(float32(exponent), -2*math.Ln2*0x1p-23, f*p))))

	// Each half turn changes the sign of both.
	rounded := FMA32(theta, 1/math.Pi, Rounder32)
	halfTurns := rounded - Rounder32
	r := FMA32(halfTurns, -PiLo32, FMA32(halfTurns, -PiHi32, theta))
	radius = math.Float32frombits(math.Float32bits(radius) ^ math.Float32bits(rounded)<<31)
	z := float32(r * r)
	sine := FMA32(r*z, FMA32(z, FMA32(z, FMA32(z, Sine3, Sine2), Sine1), Sine0), r)
	cosine := FMA32(z, FMA32(z, FMA32(z, FMA32(z, Cosine3, Cosine2), Cosine1), Cosine0), 1)
	return float32(radius * sine), float32(radius * cosine)
}

// BoxMuller is BoxMuller32 for the angle 2π·turns, where 0 ≤ turns ≤ 1.
func BoxMuller(u, turns float64) (x, y float64) {
	const rounder = 0x1.8p52
	rounded := math.FMA(turns, 2, rounder)
	r := math.FMA(turns, 2, rounder-rounded)
	radius := math.Sqrt(-2 * Log(u, 0))
	radius = math.Float64frombits(math.Float64bits(radius) ^ math.Float64bits(rounded)<<63)

	// cos(πr) for |r| ≤ ½.
	z := float64(r * r)
	cosine := math.FMA(z, math.FMA(z, math.FMA(z, 0x1.1678f9078a9b3p-18, -0x1.b6957b54dd389p-14), 0x1.f9d254582ac30p-10), -0x1.a6d1efc8c38bep-6)
	cosine = math.FMA(z, math.FMA(z, cosine, 0x1.e1f506813a321p-3), -0x1.55d3c7e3bfbf5p+0)
	cosine = math.FMA(z, math.FMA(z, math.FMA(z, cosine, 0x1.03c1f081b5992p+2), -0x1.3bd3cc9be45dbp+2), 1)
	return float64(radius * SinPi(r)), float64(radius * cosine)
}

// The coefficients of sin(πr)/r as a polynomial in r² for |r| ≤ ½, lowest first.
const (
	SinPi0 = 0x1.921fb54442d17p+1
	SinPi1 = -0x1.4abbce625bd83p+2
	SinPi2 = 0x1.466bc677522bdp+1
	SinPi3 = -0x1.32d2cce1ea145p-1
	SinPi4 = 0x1.5078327046959p-4
	SinPi5 = -0x1.e30631bdf732dp-8
	SinPi6 = 0x1.e89f6fe44fe7bp-12
	SinPi7 = -0x1.62903d02bb153p-16
)

// SinPi returns sin(πr) for |r| ≤ ½, within a few ulp.
func SinPi(r float64) float64 {
	z := float64(r * r)
	p := math.FMA(z, math.FMA(z, math.FMA(z, math.FMA(z, SinPi7, SinPi6), SinPi5), SinPi4), SinPi3)
	return float64(r * math.FMA(z, math.FMA(z, math.FMA(z, p, SinPi2), SinPi1), SinPi0))
}
