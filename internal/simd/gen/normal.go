package main

func normal32() {
	r := newRoutine("normal32", "dst *float32, words *uint32, n int, table *float32, mean, sd float32",
		shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 2})
	mean, sd := r.argument("mean"), r.argument("sd")
	r.mapValues(func(s *stream) *vec {
		const rowBytes, firstRow = 16, 126 << 4
		f, w := s.singles(), s.words()
		tail := f.add(s.int32ToFloat(s.xor(s.sar32(w, 31), w)), f32(0.5))
		t := f.sub(s.or(s.and(tail, u32(1<<19-1)), f32(1)), f32(1))
		row := s.rows(s.shl32(s.shr32(tail, 19), 4), firstRow*rowBytes, rowBytes)
		return f.fma(s.xor(f.horner(t, row...), s.and(w, u32(1<<31))), sd, mean)
	})
}

func normal64() {
	r := newRoutine("normal64", "dst *float64, words *uint32, n int, table *float64, mean, sd float64",
		shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 2})
	mean, sd := r.argument("mean"), r.argument("sd")
	r.mapValues(func(s *stream) *vec {
		const rowBytes, firstRow = 48, 1022 << 6
		f, w := s.doubles(), s.words()
		tail := f.add(s.uint64ToFloat(s.xor(s.less64(w, u64(0)), w), 1), f64(0.5))
		t := f.sub(s.or(s.and(tail, u64(1<<46-1)), f64(1)), f64(1))
		row := s.rows(s.mulWide(s.shr64(tail, 46), u64(rowBytes)), firstRow*rowBytes, rowBytes)
		return f.fma(s.xor(f.horner(t, row...), s.and(w, u64(1<<63))), sd, mean)
	})
}
