package approx

import (
	"math"
	"unsafe"
)

// A Scale is a positive number by which TimesExp or TimesExp32 multiplies, without rounding the
// exponential first. It is Factor·2^k, and may lie outside the range of T.
type Scale[T float32 | float64] struct {
	Factor      T // from 0.7 to 2
	Rounder     T // ExpRounder + k
	Least, Most T // the exponents past which the product saturates
}

func isSingle[T float32 | float64]() bool { return unsafe.Sizeof(T(0)) == 4 }

// byType picks the constant for T.
func byType[T float32 | float64](single float32, double float64) T {
	if isSingle[T]() {
		return T(single)
	}
	return T(double)
}

func fma[T float32 | float64](x, y, z T) T {
	if isSingle[T]() {
		return T(FMA32(float32(x), float32(y), float32(z)))
	}
	return T(math.FMA(float64(x), float64(y), float64(z)))
}

func newScale[T float32 | float64](factor, k T) Scale[T] {
	return Scale[T]{
		factor, byType[T](ExpRounder32, ExpRounder) + k,
		fma(k, -math.Ln2, byType[T](ExpMin32, ExpMin)-1), fma(k, -math.Ln2, byType[T](ExpMax32, ExpMax)+1),
	}
}

// IsOne reports whether s changes nothing.
func (s Scale[T]) IsOne() bool { return s == newScale[T](1, 0) }

// ScaleOf takes any positive finite x.
//
//simd:rare
func ScaleOf(x float64) Scale[float64] {
	bias := int32(1023)
	if x < 0x1p-1022 {
		x, bias = float64(x*0x1p64), bias+64
	}
	bits := math.Float64bits(x)
	return newScale(math.Float64frombits(bits&(1<<52-1)|1023<<52), float64(int32(bits>>52)-bias))
}

// TimesExp returns s·e^x, kept above zero and below infinity.
func TimesExp(s Scale[float64], x float64) float64 {
	p, biased := splitExp(Clamp(x, s.Least, s.Most), s.Rounder)
	half := biased >> 1 << 52
	scale := float64(math.Float64frombits(half) * s.Factor)
	return Clamp(float64(math.FMA(p, scale, scale)*math.Float64frombits(biased<<52-half)), math.SmallestNonzeroFloat64, math.MaxFloat64)
}

// TimesExp32 is TimesExp for float32.
func TimesExp32(s Scale[float32], x float32) float32 {
	p, biased := splitExp32(Clamp32(x, s.Least, s.Most), s.Rounder)
	half := biased >> 1 << 23
	scale := float32(math.Float32frombits(half) * s.Factor)
	return Clamp32(float32(FMA32(p, scale, scale)*math.Float32frombits(biased<<23-half)), math.SmallestNonzeroFloat32, math.MaxFloat32)
}

// SplitLogNormal returns a scale and a rest for which e^(mu + sigma·z) is scale·e^(rest + sigma·z).
//
// Rounding mu + sigma·z would move z in steps of ulp(mu)/sigma. Where those would pass
// 2^-16, the scale takes up mu. Elsewhere it is 1, and the rest is mu.
func SplitLogNormal[T float32 | float64](mu, sigma T) (scale Scale[T], rest T) {
	size := mu
	if mu < 0 {
		size = -mu
	}
	// Beyond the last bound, every value of so narrow a law saturates.
	if sigma > 0 && sigma < size*byType[T](0x1p-7, 0x1p-36) && size < byType[T](128, 1024) {
		return splitMedian(mu)
	}
	return newScale[T](1, 0), mu
}

// splitMedian needs twice the precision of T, since the law may span only a few floats. It
// cannot use float64 for that, which not every device has.
func splitMedian[T float32 | float64](mu T) (scale Scale[T], rest T) {
	rounder := byType[T](ExpRounder32, ExpRounder)
	k := fma(mu, math.Log2E, rounder) - rounder
	r := fma(k, -byType[T](Ln2Hi32, Ln2Hi), mu) // exact

	// hi + lo becomes the Taylor series of e^r times a factorial, which makes the coefficients exact.
	hi, lo, factorial := T(1), T(0), T(1)
	for n := byType[T](10, 18); n > 0; n-- {
		factorial = fma(factorial, n, 0)
		product := fma(hi, r, 0)
		sum := factorial + product
		hi, lo = sum, fma(lo, r, fma(hi, r, -product)+(product-(sum-factorial)))
	}
	inverse := byType[T](1.0/3628800, 1.0/6402373705728000)
	factor := fma(hi, inverse, 0)
	missed := fma(fma(-factor, factorial, hi)+lo, inverse, 0)

	// The rest has what the factor misses, times e^−r. A series spares a division, which not every device rounds correctly.
	share := fma(r, fma(r, fma(r, fma(r, 1.0/24, -1.0/6), 0.5), -1), 1)
	return newScale(factor, k), fma(missed, share, fma(k, -byType[T](Ln2Lo32, Ln2Lo), 0))
}
