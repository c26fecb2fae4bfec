package main

import "math"

// Each gamma routine turns the normals in dst, already times c, into values.

func gamma32() {
	r := newRoutine("gamma32", "dst *float32, words *uint32, n int, redo *byte, d, squeeze, scale float32",
		shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 2, held: 4})
	d, squeeze, scale := r.argument("d"), r.argument("squeeze"), r.argument("scale")
	r.mapValues(func(s *stream) *vec {
		f := s.singles()
		x := gamma(f, s.int32ToFloat(s.shr32(s.words(), 1)), d, squeeze)
		return f.clamp(f.mul(x, scale), f32(math.SmallestNonzeroFloat32), f32(math.MaxFloat32))
	})
}

func gamma64() {
	const spareMask = 1<<12 - 1
	r := newRoutine("gammaTails64", "dst *float64, words *uint32, n int", tailShape64)
	r.mapValues(func(s *stream) *vec {
		return s.tail64(s.or(s.andNot(s.words(), u64(spareMask)), u64(spareMask/2+1)))
	})

	r = newRoutine("gamma64", "dst *float64, words *uint32, n int, redo *byte, d, squeeze, scale float64",
		shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 2, held: 4})
	d, squeeze, scale := r.argument("d"), r.argument("squeeze"), r.argument("scale")
	r.mapValues(func(s *stream) *vec {
		f := s.doubles()
		x := gamma(f, f.sub(s.or(s.and(s.words(), u64(spareMask)), f64(0x1p52)), f64(0x1p52)), d, squeeze)
		return f.clamp(f.mul(x, scale), f64(math.SmallestNonzeroFloat64), f64(math.MaxFloat64))
	})
}

// gamma follows dist's gammaSqueezes and cubed.
func gamma(f floats, u, d, squeeze *vec) *vec {
	t, three := inMemory(f.output()), f.constant(3)
	base, square := f.add(t, f.constant(1)), f.mul(t, t)
	bound := f.mul(f.mul(f.mul(squeeze, square), square), f.add(t, f.constant(5)))
	f.redoWhere(f.less(f.mul(u, base), bound))
	near := f.add(f.mul(f.mul(f.add(f.mul(f.add(t, three), t), three), t), d), d)
	return f.pick(f.less(t, f.constant(-0.25)), f.mul(f.mul(f.mul(base, base), base), d), near)
}
