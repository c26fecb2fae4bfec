package main

func normal32() {
	const rowBytes, firstRow = 16, 126 << 4
	tail := func(f floats, w *vec) *vec { return f.add(f.int32ToFloat(f.xor(f.sar32(w, 31), w)), f32(0.5)) }

	r := newRoutine("normalRows32", "dst *float32, words *uint32, n int",
		shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 4, held: 1})
	r.mapValues(func(s *stream) *vec { return s.shl32(s.shr32(tail(s.singles(), s.words()), 19), 4) })

	r = newRoutine("normal32", "dst *float32, words *uint32, n int, table *float32, mean, sd float32",
		shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 2, held: 4})
	mean, sd := r.argument("mean"), r.argument("sd")
	r.mapValues(func(s *stream) *vec {
		f, w := s.singles(), s.words()
		t := f.sub(s.or(s.and(tail(f, w), u32(1<<19-1)), f32(1)), f32(1))
		lower := f.horner(t, s.rows(firstRow*rowBytes, rowBytes)...)
		return f.fma(s.xor(lower, s.and(w, u32(1<<31))), sd, mean)
	})
}

func normal64() {
	const rowBytes, firstRow = 48, 1022 << 6
	tail := func(f floats, w *vec) *vec {
		return f.add(f.uint64ToFloat(f.xor(f.less64(w, u64(0)), w), 0), f64(0.5))
	}

	r := newRoutine("normalRows64", "dst *float64, words *uint32, n int",
		shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 4, held: 6})
	r.mapValues(func(s *stream) *vec { return s.mulWide(s.shr64(tail(s.doubles(), s.words()), 46), u64(rowBytes)) })

	r = newRoutine("normal64", "dst *float64, words *uint32, n int, table *float64, mean, sd float64",
		shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 2, held: 4})
	mean, sd := r.argument("mean"), r.argument("sd")
	r.mapValues(func(s *stream) *vec {
		f, w := s.doubles(), s.words()
		t := f.sub(s.or(s.and(tail(f, w), u64(1<<46-1)), f64(1)), f64(1))
		lower := f.horner(t, s.rows(firstRow*rowBytes, rowBytes)...)
		return f.fma(s.xor(lower, s.and(w, u64(1<<63))), sd, mean)
	})
}
