package main

import (
	"github.com/mmcloughlin/avo/build"
)

// products adds rows of 64 values to dst, each times a factor. words points to the first.
func products() {
	const rows, rowBytes = 8, 64 * 8
	r := newRoutine("addProducts", "dst, words *float64, n int, factors *[8]float64",
		shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 8, held: rows - 1})
	build.Load(build.Param("factors"), tablePointer)
	var factors [rows]*vec
	for i := range factors {
		factors[i] = r.broadcast(build.Param("factors").Dereference(tablePointer).Index(i), 8)
	}
	r.mapValues(func(s *stream) *vec {
		sum := s.load(s.output())
		for i, factor := range factors {
			sum = s.doubles().fma(factor, inMemory(s.input().Offset(i*rowBytes)), sum)
		}
		return sum
	})
}
