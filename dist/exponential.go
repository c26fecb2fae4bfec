package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/intrinsic"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/numeric/tables"
	"github.com/parand-go/parand/pmath"
)

// Exponential is the distribution with density rate·e^(−rate·x) for x > 0.
//
// Method: inversion. The words give a probability as they do for [Normal]. Both tails keep their
// precision. A float32 comes from a table of polynomials, and a float64 from a logarithm.
//
// Range: rate·x runs from 1.2e-10 to 22.87 for float32, with a relative error below 3e-7, and from
// 2.7e-20 to 45.05 for float64, with a relative error below 5e-16.
type Exponential[T Float] struct {
	builtin[*Exponential[T]]
	single exponential32
	double exponential64
}

// NewExponential returns the exponential distribution with mean 1/rate, which must be finite. A rate of +Inf gives 0.
//
//parand:distribution exponential rate=1
//parand:summary waiting times with mean 1/rate
//parand:python exponential scale:rate:reciprocal
//parand:range rate·x up to 22.87, 45.05
//parand:method inversion
//parand:words 1, 2
//parand:limits relative error up to 3e-7, 5e-16
//parand:numpy `exponential(1/rate)`
//parand:gonum `Exponential`
//parand:try x+1
func NewExponential[T Float](rate T) (*Exponential[T], error) {
	d := new(Exponential[T])
	return finish(d, d.init(rate), "exponential rate=%v", rate)
}

// DrawExponential draws one value of the distribution that [NewExponential] returns.
// It panics if a parameter is bad.
func DrawExponential[T Float, S Source](source S, rate T) T {
	if !intrinsic.Translated() && sizeOf[T]() == 8 && rate > 1/moderate && rate < moderate { // as in DrawNormal
		return T(standardExponential(source.Uint64()) * float64(1/rate))
	}
	var d Exponential[T]
	check(d.init(rate))
	return d.value(take(source, d.wordsToDraw()))
}

func (d *Exponential[T]) traits() info {
	switch mean := d.single.scale; {
	case sizeOf[T]() == 8:
		return info{Sampler: &d.double}
	case mean > 0x1p-90 && mean < 0x1p90:
		return info{Sampler: &d.single, Faster: (*moderateExponential32)(&d.single)}
	}
	return info{Sampler: &d.single}
}

func (d *Exponential[T]) init(rate T) error {
	mean := T(1 / rate) //nolint:unconvert // Go may fuse a quotient by a constant rate
	if !isFinite(mean) || rate <= 0 {
		return paramError("exponential", "rate", rate, "a number > 0 with a finite reciprocal")
	}
	if sizeOf[T]() == 4 {
		d.single = exponential32{&tables.Exponential32, float32(mean)}
	} else {
		d.double = exponential64{float64(mean)}
	}
	return nil
}

func (*Exponential[T]) wordsToDraw() int      { return floatWords[T]() }
func (d *Exponential[T]) quantile(u uint64) T { return d.value(topWords(u, floatWords[T]())) }

// value finds the table anew, as that of Normal does.
func (d *Exponential[T]) value(first, _ uint64) T {
	if sizeOf[T]() == 4 {
		s := exponential32{&tables.Exponential32, d.single.scale}
		return T(s.sample(uint32(first)))
	}
	return T(d.double.sample(first))
}

// Inverse implements [Invertible]. It returns d itself.
func (d *Exponential[T]) Inverse() Distribution[T] { return d }

// Map implements [Distribution].
func (d *Exponential[T]) Map(dst []T, words []uint32) {
	if d.single.scale == 0 && d.double.scale == 0 {
		clear(dst)
		return
	}
	if s := &d.single; sizeOf[T]() == 4 {
		for i := simd.Exponential32(as[float32](dst), words, s.table, s.scale); i < len(dst); i++ {
			dst[i] = T(s.sample(words[i]))
		}
		return
	}
	var done int
	if scale := d.double.scale; scale > 0x1p-1000 && scale < 0x1p1000 { // nothing saturates
		done = simd.Exponential64(as[float64](dst), words, scale)
	}
	for i := done; i < len(dst); i++ {
		dst[i] = T(d.double.sample(word64(words, i)))
	}
}

//parand:sampler tuned
type exponential32 struct {
	table *tables.ExponentialTable32
	scale float32
}

func (s *exponential32) sample(w uint32) float32 {
	return approx.Clamp32((*moderateExponential32)(s).sample(w), min(s.scale, math.SmallestNonzeroFloat32), math.MaxFloat32)
}

// A moderateExponential32 is for a rate with which nothing saturates.
//
//parand:sampler tuned staged scaling
type moderateExponential32 exponential32

func (s *moderateExponential32) sample(w uint32) float32 {
	tail := math.Float32bits(float32(int32(w)^int32(w)>>31) + 0.5)
	c := &s.table[(tail>>19<<1|w>>31)-126<<5]
	t := math.Float32frombits(tail&(1<<19-1)|127<<23) - 1
	x := pmath.FMA32(t, pmath.FMA32(t, pmath.FMA32(t, c[3], c[2]), c[1]), c[0])
	return float32(x * s.scale)
}

//parand:sampler tuned
type exponential64 struct{ scale float64 }

func (s *exponential64) sample(w uint64) float64 {
	return approx.Clamp(float64(standardExponential(w)*s.scale), approx.Clamp(s.scale, 0, math.SmallestNonzeroFloat64), math.MaxFloat64)
}

// exponentialEnd is more than any standardExponential.
const exponentialEnd = 45.06

// standardExponential returns −ln(1−u). The halves of w give 1−u exactly, as a sum.
func standardExponential(w uint64) float64 {
	high := math.Float64frombits(^w>>32|(1023+20)<<52) - 0x1p20
	low := math.Float64frombits(uint64(^uint32(w))|(1023-12)<<52) - (0x1p-12 - 0x1p-65)
	// The logarithm of its ratio to the nearest power of two is 2·atanh(s).
	power := (math.Float64bits(high+low) + approx.LogCarry) & (0x7ff << 52)
	s := float64((high - math.Float64frombits(power) + low) / (high + low + math.Float64frombits(power)))
	square := float64(s * s)
	return -math.FMA(float64(int32(power>>52)-1023), math.Ln2, s*math.FMA(square, approx.AtanhRest(square), 2))
}
