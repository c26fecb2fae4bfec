package main

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

func cauchy() {
	r := newRoutine("cauchy64", "dst *float64, words *uint32, n int", shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 3})
	r.mapValues(func(s *stream) *vec {
		f, w, sign := s.doubles(), s.words(), u64(1<<63)
		sinPi := func(w *vec) *vec {
			x := f.mul(s.tail64(w), f64(0x1p-64))
			return f.mul(x, f.polynomial(f.mul(x, x),
				approx.SinPi0, approx.SinPi1, approx.SinPi2, approx.SinPi3, approx.SinPi4, approx.SinPi5, approx.SinPi6, approx.SinPi7))
		}
		return s.xor(f.div(sinPi(s.xor(w, sign)), sinPi(w)), s.andNot(sign, w))
	})
}

func atan() {
	r := newRoutine("atan64", "dst *float64, n int", shape{lanes: 4, outBytes: 8, streams: 4})
	r.mapValues(func(s *stream) *vec {
		f, x, sign := s.doubles(), inMemory(s.output()), u64(1<<63)
		var base, t *vec
		s.together(func() {
			size := s.andNot(x, sign)
			steep, middling := f.less(f64(math.Sqrt2+1), size), f.less(f64(math.Sqrt2-1), size)
			pick := func(ifSteep, ifMiddling, otherwise *vec) *vec {
				return s.choose64(steep, ifSteep, s.choose64(middling, ifMiddling, otherwise))
			}
			t = f.div(pick(f64(-1), f.sub(size, f64(1)), size), pick(size, f.add(size, f64(1)), f64(1)))
			base = pick(f64(math.Pi/2), f64(math.Pi/4), f64(0))
		})
		p := f.polynomial(f.mul(t, t), 1, approx.Arctan1, approx.Arctan2, approx.Arctan3, approx.Arctan4, approx.Arctan5,
			approx.Arctan6, approx.Arctan7, approx.Arctan8, approx.Arctan9, approx.Arctan10, approx.Arctan11)
		return s.or(f.fma(t, p, base), s.and(x, sign))
	})
}
