package main

import (
	"unsafe"

	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/testing/libcurand"
)

// An engineRow compares an engine with the fastest of the peers' ways.
type engineRow struct {
	engine, scramble, call, peer string
	mkl, curand                  []func()
}

const sobolDims = 64

// cuRAND's MT19937 computes this many fills at once, and the other calls only copy.
const curandFills = 78

func engineRows(m *mkl, peer *libcurand.Library) []engineRow {
	u32, f32, f64 := make([]uint32, fillValues), make([]float32, fillValues), make([]float64, fillValues)
	host := func(typ curand.Type) []func() { return curandOnHost(peer, typ, u32) }
	return []engineRow{
		{"xoshiro256pp-tiled", "", "u32 bits", "oneMKL SFMT", m.on(mklSFMT, 1).bits(u32), nil},
		{"xoshiro256pp-tiled", "", "f32 uniform", "oneMKL SFMT", m.on(mklSFMT, 1).uniform32(f32), nil},
		{"xoshiro256pp-tiled", "", "f64 uniform", "oneMKL SFMT", m.on(mklSFMT, 1).uniform64(f64), nil},
		{"xoshiro256pp-tiled", "", "f32 normal", "oneMKL SFMT", m.on(mklSFMT, 1).normal32(f32), nil},
		{"xorwow", "", "u32 bits", "cuRAND", nil, host(curand.XORWOW)},
		{"mrg32k3a", "", "u32 bits", "oneMKL or cuRAND", m.on(mklMRG32k3a, 1).outputs(u32), host(curand.MRG32k3a)},
		{"mt19937", "", "u32 bits", "oneMKL or cuRAND", m.on(mklMT19937, 1).bits(u32), host(curand.MT19937)},
		{"mtgp32", "", "u32 bits", "cuRAND", nil, host(curand.MTGP32)},
		{engine: "threefry2x32-20", call: "u32 bits"}, {engine: "threefry4x32-20", call: "u32 bits"},
		{engine: "threefry2x64-20", call: "u32 bits"}, {engine: "threefry4x64-20", call: "u32 bits"},
		{engine: "mrg31k3p", call: "u32 bits"}, {engine: "lfsr113", call: "u32 bits"}, {engine: "xorshift64star", call: "u32 bits"},
		{"sobol32", "none", "f32 uniform", "oneMKL", m.on(mklSobol, sobolDims).uniform32(f32), nil},
		{"sobol32", "none", "f64 uniform", "oneMKL", m.on(mklSobol, sobolDims).uniform64(f64), nil},
		{engine: "sobol32", scramble: "owen", call: "f32 uniform"}, {engine: "sobol32", scramble: "owen", call: "f64 normal"},
		{engine: "sobol64", scramble: "owen", call: "f64 uniform"},
	}
}

// curandOnHost returns the way to fill dst with one of cuRAND's CPU generators, or none
// without the library.
func curandOnHost(peer *libcurand.Library, typ curand.Type, dst []uint32) []func() {
	if peer == nil {
		return nil
	}
	generate := report.Must(report.Must(peer.New(int(typ), false)).Bound("curandGenerate", 0, 0))
	return []func(){func() {
		for range curandFills {
			report.Check(generate(uintptr(unsafe.Pointer(&dst[0])), len(dst)))
		}
	}}
}

func planEngines(s *schedule, m *mkl, library *libcurand.Library) (printResults func()) {
	table := report.Table{{"Engine", "Fill", "parand", "Peer", "Its time", "Ratio"}}
	var addRows []func()
	for _, row := range engineRows(m, library) {
		if !s.filter.MatchString(row.engine) {
			continue
		}
		settings := sequences.Settings{Engine: row.engine, Scramble: row.scramble, Seed: 1, Dims: 1, Threads: 1}
		if row.scramble != "" {
			settings.Dims = sobolDims
		}
		ours := s.add(fillValues, ourFill(row.call, fillValues, settings))
		intel, nvidia := s.add(fillValues, row.mkl...), s.add(curandFills*fillValues, row.curand...)
		addRows = append(addRows, func() {
			ours, peer := ours.nanoseconds(), intel.nanoseconds()
			if other := nvidia.nanoseconds(); peer == 0 || other != 0 && other < peer {
				peer = other
			}
			table.Add(row.engine+" "+row.scramble, row.call, report.Number(ours), row.peer, report.Number(peer), report.Number(peer/ours))
		})
	}
	return printer(&table, addRows, "Nanoseconds a value, on one thread. Sobol has 64 dimensions.")
}
