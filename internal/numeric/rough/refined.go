package rough

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Bounds on relative errors. The polynomials below interpolate at Chebyshev nodes.
const (
	QuotientError = 0x1p-50
	SqrtError     = 0x1p-48
	LogError      = 0x1.2p-45
	ExpError      = 0x1.4p-40
	TanPiError    = 0x1.8p-39
)

// Quotient returns a/b for |b| from 2^-120 to 2^120.
func Quotient(a, b float64) float64 {
	r := reciprocal(b)
	first, missed := float64(a*r), math.FMA(-b, r, 1)
	return math.FMA(first, math.FMA(missed, missed, missed), first)
}

// Sqrt returns √x for x from 2^-120 to 2^120.
func Sqrt(x float64) float64 {
	r := invSqrt(x)
	first := float64(x * r)
	missed := math.FMA(-first, r, 1)
	return math.FMA(first*missed, math.FMA(missed, 0.375, 0.5), first)
}

// Log returns ln(x·2^shift) for a positive, normal x. Its error is also below LogError itself, while the
// result is below 64 in size.
func Log(x float64, shift int32) float64 {
	// Only the high word changes, which spares a GPU the carries.
	high := uint32(math.Float64bits(x) >> 32)
	k := int32(high+approx.LogCarry>>32)>>20 - 1023
	m := withHighWord(x, high-uint32(k)<<20)
	s := Quotient(m-1, m+1)
	z := float64(s * s)
	p := math.FMA(z, 0x1.91930ca5be4e1p-3, 0x1.c620ebc57063cp-3)
	p = math.FMA(z, p, 0x1.24943826aebacp-2)
	p = math.FMA(z, p, 0x1.9999962bf3b29p-2)
	p = math.FMA(z, p, 0x1.5555555671502p-1)
	p = math.FMA(z, p, 0x1.fffffffffff12p+0)
	return math.FMA(s, p, float64(k+shift)*math.Ln2)
}

// ExpEnd is the greatest size of an argument of Exp.
const ExpEnd = 256

// Exp returns e^x.
func Exp(x float64) float64 {
	const rounder = 0x1.8p52
	rounded := math.FMA(x, math.Log2E, rounder)
	r := math.FMA(rounded-rounder, -math.Ln2, x)
	p := math.FMA(r, 0x1.a15a513d52f47p-16, 0x1.a1aa812207641p-13)
	p = math.FMA(r, p, 0x1.6c164df314d0cp-10)
	p = math.FMA(r, p, 0x1.111080ac8b1e6p-7)
	p = math.FMA(r, p, 0x1.5555557429526p-5)
	p = math.FMA(r, p, 0x1.555555a26f1d2p-3)
	p = math.FMA(r, p, 0x1.fffffffff71ccp-2)
	p = math.FMA(r, p, 0x1.ffffffffd38b2p-1)
	p = math.FMA(r, p, 1)
	return withHighWord(p, uint32(math.Float64bits(p)>>32)+uint32(math.Float64bits(rounded))<<20)
}

// TanPi returns tan(πx) for |x| < ½.
func TanPi(x float64) float64 {
	z := float64(x * x)
	p := math.FMA(z, -0x1.d6aa2c4cc6432p-4, 0x1.0f7b05790c294p+2)
	p = math.FMA(z, p, -0x1.37b134c8e13c4p+4)
	p = math.FMA(z, p, 0x1.eb535883195a3p+3)
	q := math.FMA(z, z-0x1.5d7a132351a17p+3, 0x1.38c99e53666abp+4)
	return Quotient(float64(x*p), float64(q*math.FMA(-x, x, 0.25)))
}

func withHighWord(x float64, high uint32) float64 {
	return math.Float64frombits(uint64(high)<<32 | uint64(uint32(math.Float64bits(x))))
}
