package main

import (
	"fmt"
	"time"
	"unsafe"

	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/internal/testing/libcurand"
)

// planReplacement compares package curand with cuRAND's host generators.
func planReplacement(s *schedule, peer *libcurand.Library) (printResults func()) {
	const n = curandFills * fillValues
	table := report.Table{{"Type", "bits", "f32 normal", "f64 normal", "Poisson 100", "Set-up, ms"}}
	var addRows []func()
	words, singles, doubles := make([]uint32, n), make([]float32, n), make([]float64, n)
	for _, typ := range []curand.Type{curand.XORWOW, curand.MRG32k3a, curand.Philox, curand.MTGP32, curand.MT19937, curand.Sobol32} {
		if peer == nil || !s.filter.MatchString("curand "+typ.String()) {
			continue
		}
		ours, theirs := report.Must(curand.New(typ, curand.WithThreads(1))), report.Must(peer.New(int(typ), false))
		setUp := fmt.Sprintf("%s, %s", milliseconds(ours.Prepare), milliseconds(func() error { return theirs.Set("curandGenerateSeeds", 0) }))
		var timings [][2]*timing
		add := func(fill func() error, function string, dst unsafe.Pointer, parameter float64) {
			peersFill := report.Must(theirs.Bound("curandGenerate"+function, parameter, 1))
			timings = append(timings, [2]*timing{
				s.add(n, func() { report.Check(fill()) }), s.add(n, func() { report.Check(peersFill(uintptr(dst), n)) }),
			})
		}
		add(func() error { return ours.Uint32(words) }, "", unsafe.Pointer(&words[0]), 0)
		add(func() error { return ours.Normal32(singles, 0, 1) }, "Normal", unsafe.Pointer(&singles[0]), 0)
		add(func() error { return ours.Normal64(doubles, 0, 1) }, "NormalDouble", unsafe.Pointer(&doubles[0]), 0)
		add(func() error { return ours.Poisson(words, 100) }, "Poisson", unsafe.Pointer(&words[0]), 100)
		addRows = append(addRows, func() {
			row := []string{typ.String()}
			for _, pair := range timings {
				row = append(row, report.Number(pair[0].nanoseconds())+", "+report.Number(pair[1].nanoseconds()))
			}
			table.Add(append(row, setUp)...)
		})
	}
	return printer(&table, addRows, "Nanoseconds a value of package curand and of cuRAND, on one thread, 5.1e6 values at a time.")
}

func milliseconds(run func() error) string {
	start := time.Now()
	report.Check(run())
	return fmt.Sprintf("%.0f", float64(time.Since(start))/1e6)
}
