package main

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// expForm holds what differs between approx.Exp and approx.Exp32.
type expForm struct {
	rounder, ln2Hi, ln2Lo float64
	coefficients          []float64
	smallest, largest     float64
}

var (
	expSingle = expForm{
		approx.ExpRounder32, approx.Ln2Hi32, approx.Ln2Lo32,
		[]float64{approx.ExpSingle0, approx.ExpSingle1, approx.ExpSingle2, approx.ExpSingle3, approx.ExpSingle4},
		math.SmallestNonzeroFloat32, math.MaxFloat32,
	}
	expDouble = expForm{
		approx.ExpRounder, approx.Ln2Hi, approx.Ln2Lo,
		[]float64{
			approx.Exp0, approx.Exp1, approx.Exp2, approx.Exp3, approx.Exp4, approx.Exp5,
			approx.Exp6, approx.Exp7, approx.Exp8, approx.Exp9, approx.Exp10,
		},
		math.SmallestNonzeroFloat64, math.MaxFloat64,
	}
)

func exp32() {
	r := newRoutine("timesExp32", "dst *float32, n int, factor, rounder, least, most float32", shape{lanes: 8, outBytes: 4, streams: 6})
	by := scaleArguments(r)
	r.mapValues(func(s *stream) *vec { return expSingle.times(s.singles(), by, inMemory(s.output())) })
}

func exp64() {
	r := newRoutine("timesExp64", "dst *float64, n int, factor, rounder, least, most float64", shape{lanes: 4, outBytes: 8, streams: 6})
	by := scaleArguments(r)
	r.mapValues(func(s *stream) *vec { return expDouble.times(s.doubles(), by, inMemory(s.output())) })
}

// An expScale is an approx.Scale.
type expScale struct{ factor, rounder, least, most *vec }

func scaleArguments(r *routine) expScale {
	return expScale{r.argument("factor"), r.argument("rounder"), r.argument("least"), r.argument("most")}
}

// times is approx.TimesExp.
func (e expForm) times(f floats, by expScale, x *vec) (y *vec) {
	p, biased := e.split(f, f.clamp(x, by.least, by.most), by.rounder)
	f.together(func() {
		half := f.powerOfTwo(f.unary(withImmediate(f.shrBits, 1), biased))
		scale := f.mul(half, by.factor)
		y = f.mul(f.fma(p, scale, scale), f.binary(f.subBits, f.powerOfTwo(biased), half))
	})
	return f.clamp(y, f.constant(e.smallest), f.constant(e.largest))
}

func (e expForm) split(f floats, x, rounder *vec) (p, biased *vec) {
	biased = f.fma(x, f.constant(math.Log2E), rounder)
	k := f.sub(biased, rounder)
	r := f.fma(k, f.constant(-e.ln2Lo), f.fma(k, f.constant(-e.ln2Hi), x))
	p = f.polynomial(r, e.coefficients...)
	f.together(func() { p = f.fma(f.mul(r, r), p, r) })
	return p, biased
}

func expm1(f floats, x *vec) (y *vec) {
	p, biased := expDouble.split(f, x, f.constant(expDouble.rounder))
	f.together(func() {
		scale := f.powerOfTwo(f.sub64(biased, u64(1023)))
		y = f.fma(p, scale, f.sub(scale, f64(1)))
	})
	return y
}

func log1p(f floats, x *vec) *vec {
	return logSum(f, f.add(x, f64(1)), x, func(scale *vec) *vec { return f.sub(scale, f64(1)) })
}

// logSum is approx.LogSum, given the sum and a way to base·scale − 1.
func logSum(f floats, sum, x *vec, rest func(*vec) *vec) (y *vec) {
	biased := f.shr64(f.add64(sum, u64(approx.LogCarry)), 52)
	var reduced, s *vec
	f.together(func() {
		scale := f.powerOfTwo(f.sub64(u64(2046), biased))
		reduced = f.fma(x, scale, rest(scale))
		s = f.div(reduced, f.add(reduced, f64(2)))
	})
	z := f.mul(s, s)
	p := f.polynomial(z, approx.Log0, approx.Log1, approx.Log2, approx.Log3, approx.Log4, approx.Log5, approx.Log6)
	f.together(func() {
		k := f.sub(f.or(biased, f64(0x1p52)), f64(0x1p52+1023))
		small := f.fma(s, f.fma(z, p, f.xor(reduced, u64(1<<63))), f.mul(k, f64(approx.Ln2Lo)))
		y = f.fma(k, f64(approx.Ln2Hi), f.add(reduced, small))
	})
	return y
}
