package main

import (
	"fmt"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/report"
)

// scaling looks for cliffs, as far as the memory goes.
func (b *bench) scaling() {
	if !b.filter.MatchString("scaling") {
		return
	}
	table := report.Table{{"Values", "f32 normal", "u32 poisson lambda=100", "u32 zipf n=1e6 s=0.99"}}
	for n := uint64(1e3); n <= 1e10 && 5*n < b.device.Info().Memory; n *= 10 {
		cells := []string{fmt.Sprintf("%.0e", float64(n))}
		for _, call := range table[0][1:] {
			d := report.Build(call)
			g, buffer := parand.New(1), report.Must(d.Alloc(b.device, int(n)))
			cells = append(cells, report.Number(1/b.rate(1000, func() error { return d.FillBuffer(g, buffer) })))
			report.Check(buffer.Close())
		}
		table.Add(cells...)
	}
	table.Print("Microseconds for one fill.")
}
