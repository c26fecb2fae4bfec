package main

// products adds rows of 64 values to dst, each times a factor. words points to the first.
func products() {
	const rows, rowBytes = 8, 64 * 8
	r := newRoutine("addProducts", "dst, words *float64, n int, factors *[8]float64",
		shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 8, held: rows - 1})
	factors := r.elements("factors", rows, 8)
	r.mapValues(func(s *stream) *vec {
		sum := s.load(s.output())
		for i, factor := range factors {
			sum = s.doubles().fma(factor, inMemory(s.input().Offset(i*rowBytes)), sum)
		}
		return sum
	})
}
