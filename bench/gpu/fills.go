package main

import (
	"fmt"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/catalog"
)

// A fillRow is one kind of output, with cuRAND's function for it.
type fillRow struct {
	call   string // a type, then a call as on the command line
	curand string
	lambda float64
}

var fillRows = []fillRow{
	{call: "u32 bits", curand: "curandGenerate"},
	{call: "f32 uniform", curand: "curandGenerateUniform"},
	{call: "f64 uniform", curand: "curandGenerateUniformDouble"},
	{call: "u32 int low=0 high=1e9"},
	{call: "f32 normal", curand: "curandGenerateNormal"},
	{call: "f64 normal", curand: "curandGenerateNormalDouble"},
	{call: "f32 lognormal", curand: "curandGenerateLogNormal"},
	{call: "f64 lognormal", curand: "curandGenerateLogNormalDouble"},
	{call: "u32 poisson lambda=4", curand: "curandGeneratePoisson", lambda: 4},
	{call: "u32 poisson lambda=100", curand: "curandGeneratePoisson", lambda: 100},
	{call: "u32 poisson lambda=1e4", curand: "curandGeneratePoisson", lambda: 1e4},
	{call: "u32 poisson lambda=1e9"},
	{call: "i64 zipf n=1e6 s=0.99"},
	{call: "i64 zipf n=1e18 s=0.99"},
}

// ourRate fills the output from a position, offset values into a buffer.
func (b *bench) ourRate(d catalog.Distribution, position uint64, offset int) float64 {
	n := outputBytes / d.Type().Size / d.Dims() * d.Dims()
	buffer := report.Must(d.Alloc(b.device, offset+n))
	g, part := parand.New(1), buffer.Slice(offset, offset+n)
	g.Seek(position)
	rate := b.rate(n, func() error { return d.FillBuffer(g, part) })
	report.Check(buffer.Close())
	return rate
}

func (b *bench) fills(peer *peerLibrary) {
	ceiling := b.rate(outputBytes, b.memset)
	table := report.Table{{"Fill", "parand", "× cuMemset", "cuRAND default", "cuRAND best", "× best"}}
	for _, row := range fillRows {
		if !b.filter.MatchString(row.call) {
			continue
		}
		d := report.Build(row.call)
		ours := b.ourRate(d, 0, 0)
		var byDefault, best float64
		var bestName string
		for i, generator := range peer.generatorsFor(row.curand) {
			n := outputBytes / d.Type().Size
			rate := b.rate(n, generator.fill(row.curand, b.output, n, row.lambda))
			if i == 0 {
				byDefault = rate
			}
			if rate > best {
				best, bestName = rate, " "+generator.name
			}
		}
		var ratio float64
		if best > 0 {
			ratio = ours / best
		}
		table.Add(row.call, report.Number(ours), report.Number(ours*float64(d.Type().Size)/ceiling),
			report.Number(byDefault), report.Number(best)+bestName, report.Number(ratio))
	}
	table.Print(fmt.Sprintf("10^9 values a second into 1 GiB. cuMemset writes %.0f GB/s.", ceiling))
}

func (b *bench) misaligned() {
	table := report.Table{{"Fill", "Odd position", "Buffer off alignment"}}
	for _, call := range []string{"u32 bits", "f32 uniform", "f64 uniform", "f32 uniform low=-1 high=1"} {
		if b.filter.MatchString(call) {
			d := report.Build(call)
			aligned := b.ourRate(d, 0, 0)
			table.Add(call, report.Number(b.ourRate(d, 1, 0)/aligned), report.Number(b.ourRate(d, 0, 1)/aligned))
		}
	}
	table.Print("Rate as a share of the aligned fill's.")
}
