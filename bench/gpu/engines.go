package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/catalog/sequences"
)

// engines compares each engine with cuRAND's default ordering of it.
func (b *bench) engines(peer *peerLibrary) {
	table := report.Table{{"Engine", "Fill", "parand", "cuRAND", "Ratio"}}
	for _, engine := range sequences.Engines()[1:] {
		scrambles := []string{""}
		if strings.HasPrefix(engine, "sobol") {
			scrambles = []string{"lms", "owen"} // none runs the same code as lms
		}
		for _, scramble := range scrambles {
			rows := []string{"u32 bits"}
			if engine == "xorwow" || engine == "mrg32k3a" || scramble == "lms" {
				rows = []string{"u32 bits", "f32 uniform", "f64 uniform", "f32 normal", "f64 normal", "u32 poisson lambda=100"}
			}
			for _, row := range fillRows {
				if !slices.Contains(rows, row.call) || !b.filter.MatchString(engine+" "+row.call) {
					continue
				}
				if engine == "sobol64" && row.call == "u32 bits" {
					row = fillRow{call: "u64 bits", curand: "curandGenerateLongLong"}
				}
				ours, theirs := b.engineRates(peer, sequences.Settings{Engine: engine, Scramble: scramble, Seed: 1, Dims: 1}, row)
				var ratio float64
				if theirs > 0 {
					ratio = ours / theirs
				}
				table.Add(fmt.Sprint(engine, " ", scramble), row.call, report.Number(ours), report.Number(theirs), report.Number(ratio))
			}
		}
	}
	for _, call := range []string{"f32 gamma shape=2.5", "f64 gamma shape=2.5", "f64 ncchisquare df=5 nc=3", "f64 t df=1.1", "i64 zipf n=1e6 s=0.99"} {
		if b.filter.MatchString("sobol32 " + call) {
			ours, _ := b.engineRates(nil, sequences.Settings{Engine: "sobol32", Scramble: "lms", Seed: 1, Dims: 1}, fillRow{call: call})
			table.Add("sobol32 lms", call, report.Number(ours), "", "")
		}
	}
	table.Print("10^9 values a second into 1 GiB, beside cuRAND's default ordering of the same engine.")
}

func (b *bench) engineRates(peer *peerLibrary, s sequences.Settings, row fillRow) (ours, theirs float64) {
	d := report.Build(row.call)
	n := outputBytes / d.Type().Size
	source, buffer := report.Must(s.Open(d)), report.Must(d.Alloc(b.device, n))
	ours = b.rate(n, func() error { return source.FillBuffer(buffer) })
	report.Check(buffer.Close())
	if peer != nil {
		if generator, ok := peer.byEngine[s.Engine]; ok {
			theirs = b.rate(n, generator.fill(row.curand, b.output, n, row.lambda))
		}
	}
	return ours, theirs
}
