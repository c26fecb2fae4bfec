package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/catalog/sequences"
)

const fillValues = 1 << 16

// A fillRow is one kind of output, with the peers' ways to make it.
type fillRow struct {
	call     string // a type, then a call as on the command line
	mkl      []func()
	standard func()
}

func fillRows(m *mkl) []fillRow {
	r := rand.New(rand.NewPCG(1, 2))
	u32, u64 := make([]uint32, fillValues), make([]uint64, fillValues)
	f32, f64 := make([]float32, fillValues), make([]float64, fillValues)
	poisson := func(lambda float64) fillRow {
		d := distuv.Poisson{Lambda: lambda, Src: rand.NewPCG(1, 2)}
		return fillRow{fmt.Sprintf("u32 poisson lambda=%g", lambda), m.poisson(u32, lambda), func() {
			for i := range u32 {
				u32[i] = uint32(d.Rand())
			}
		}}
	}
	// Go refuses s ≤ 1, so its time for s = 1.2 stands for both.
	zipf := func(n uint64, s float64) fillRow {
		z := rand.NewZipf(r, 1.2, 1, n-1)
		return fillRow{fmt.Sprintf("i64 zipf n=%g s=%g", float64(n), s), nil, func() {
			for i := range u64 {
				u64[i] = z.Uint64()
			}
		}}
	}
	gonum := func(d distuv.Rander) func() {
		return func() {
			for i := range f64 {
				f64[i] = d.Rand()
			}
		}
	}
	weights := make([]float64, 1000)
	for i := range weights {
		weights[i] = float64(i + 1)
	}
	// The loops are written out, so that the peers pay for no extra call.
	return []fillRow{
		{"u32 bits", m.bits(u32), func() {
			for i := range u32 {
				u32[i] = r.Uint32()
			}
		}},
		{"f32 uniform", m.uniform32(f32), func() {
			for i := range f32 {
				f32[i] = r.Float32()
			}
		}},
		{"f64 uniform", m.uniform64(f64), func() {
			for i := range f64 {
				f64[i] = r.Float64()
			}
		}},
		{"u32 int low=0 high=1e9", m.integers(u32, 1e9), func() {
			for i := range u32 {
				u32[i] = r.Uint32N(1e9)
			}
		}},
		{"u64 int low=0 high=1e18", nil, func() {
			for i := range u64 {
				u64[i] = r.Uint64N(1e18)
			}
		}},
		{"f32 normal", m.normal32(f32), func() {
			for i := range f32 {
				f32[i] = float32(r.NormFloat64())
			}
		}},
		{"f64 normal", m.normal64(f64), func() {
			for i := range f64 {
				f64[i] = r.NormFloat64()
			}
		}},
		{"f32 lognormal", m.logNormal32(f32), func() {
			for i := range f32 {
				f32[i] = float32(math.Exp(r.NormFloat64()))
			}
		}},
		{"f64 lognormal", m.logNormal64(f64), func() {
			for i := range f64 {
				f64[i] = math.Exp(r.NormFloat64())
			}
		}},
		poisson(4), poisson(100), poisson(1e4), poisson(1e9),
		zipf(1e6, 1.2), zipf(1e6, 0.99), zipf(1e18, 0.99),
		{"f64 exponential", m.exponential(f64), func() {
			for i := range f64 {
				f64[i] = r.ExpFloat64()
			}
		}},
		{"f64 gamma shape=2.5", m.gamma(f64, 2.5), gonum(distuv.Gamma{Alpha: 2.5, Beta: 1, Src: rand.NewPCG(1, 2)})},
		{"u32 binomial n=1000 p=0.3", m.binomial(u32, 1000, 0.3), gonum(distuv.Binomial{N: 1000, P: 0.3, Src: rand.NewPCG(1, 2)})},
		{"u32 discrete weights=" + report.Thousand, nil, gonum(distuv.NewCategorical(weights, rand.NewPCG(1, 2)))},
	}
}

// ourFill returns a function that fills n values.
func ourFill(call string, n int, s sequences.Settings) func() {
	d := report.Build(call)
	s.Dims = max(s.Dims, d.Dims())
	source, values := report.Must(s.Open(d)), d.Type().Make(n/d.Dims()*d.Dims())
	return func() { report.Check(source.Fill(values)) }
}

func philoxOn(threads int) sequences.Settings {
	return sequences.Settings{Engine: string(parand.Philox), Seed: 1, Dims: 1, Threads: threads}
}

func planFills(s *schedule, m *mkl) (printResults func()) {
	table := report.Table{{"Fill", "parand", "oneMKL", "× oneMKL", "Go", "× Go"}}
	var addRows []func()
	for _, row := range fillRows(m) {
		if !s.filter.MatchString(row.call) {
			continue
		}
		ours := s.add(fillValues, ourFill(row.call, fillValues, philoxOn(1)))
		intel, standard := s.add(fillValues, row.mkl...), s.add(fillValues, row.standard)
		addRows = append(addRows, func() {
			ours, intel, standard := ours.nanoseconds(), intel.nanoseconds(), standard.nanoseconds()
			table.Add(row.call, report.Number(ours), report.Number(intel), report.Number(intel/ours),
				report.Number(standard), report.Number(standard/ours))
		})
	}
	return printer(&table, addRows, "Nanoseconds a value, on one thread. Go is math/rand/v2 on PCG, or else gonum.")
}
