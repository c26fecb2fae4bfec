package main

import (
	"fmt"
	"runtime"

	"github.com/parand-go/parand/bench/internal/report"
)

// planScaling looks for cliffs, in steps of √10.
func planScaling(s *schedule) (printResults func()) {
	if !s.filter.MatchString("scaling") {
		return func() {}
	}
	table := report.Table{{"Values", "f32 normal", "u32 poisson lambda=100", "u32 zipf n=1e6 s=0.99"}}
	var addRows []func()
	for _, n := range []int{1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 1e7, 1e8} {
		var timings []*timing
		for _, call := range table[0][1:] {
			timings = append(timings, s.add(n, ourFill(call, n, philoxOn(runtime.GOMAXPROCS(0)))))
		}
		addRows = append(addRows, func() {
			cells := []string{fmt.Sprintf("%.0e", float64(n))}
			for _, t := range timings {
				cells = append(cells, report.Number(t.nanoseconds()))
			}
			table.Add(cells...)
		})
	}
	return printer(&table, addRows, "Nanoseconds a value in one fill, with all threads allowed.")
}
