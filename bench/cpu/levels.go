package main

import (
	"slices"
	"strings"

	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// planLevels compares AVX-512 with AVX2, on a processor that has both.
func planLevels(s *schedule) (printResults func()) {
	if simd.Active() != simd.AVX512 || !s.filter.MatchString("avx512") {
		return func() {}
	}
	table := report.Table{{"Fill", "AVX-512", "AVX2", "Ratio"}}
	var addRows []func()
	for _, call := range []string{
		"u32 bits", "f32 uniform", "f64 uniform", "u32 int low=0 high=1e9", "u64 int low=0 high=1e18", "f32 normal", "f64 normal", "f64 lognormal",
		"u32 poisson lambda=100", "u32 poisson lambda=1e9", "i64 zipf n=1e6 s=0.99", "i64 zipf n=1e18 s=0.99",
		"f32 exponential", "f64 exponential", "f64 gamma shape=2.5", "f64 cauchy", "f64 vonmises kappa=4", "i64 zipf n=1e6 s=0.99 key=1",
	} {
		fill := ourFill(call, fillValues, philoxOn(1))
		wide, narrow := s.add(fillValues, fill), s.add(fillValues, func() { simd.With(simd.AVX2, fill) })
		addRows = append(addRows, func() {
			wide, narrow := wide.nanoseconds(), narrow.nanoseconds()
			table.Add(call, report.Number(wide), report.Number(narrow), report.Number(narrow/wide))
		})
	}
	return printer(&table, addRows, "Nanoseconds a value, on one thread.")
}

// portableRows sets the code for processors without a vector unit beside math/rand/v2.
func portableRows() (rows []otherRow) {
	for _, row := range fillRows(nil) {
		if slices.Contains([]string{"bits", "uniform", "normal"}, strings.Fields(row.call)[1]) {
			fill := ourFill(row.call, fillValues, philoxOn(1))
			rows = append(rows, otherRow{row.call + " without SIMD", fillValues, func() { simd.With(simd.None, fill) }, row.standard, "Go"})
		}
	}
	return rows
}
