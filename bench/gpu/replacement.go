package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/gpu"
)

// replacement compares package curand with the ordering that it reproduces.
func (b *bench) replacement(peer *peerLibrary) {
	if peer == nil {
		return
	}
	words, singles := report.Must(gpu.Alloc[uint32](b.device, outputBytes/4)), report.Must(gpu.Alloc[float32](b.device, outputBytes/4))
	doubles := report.Must(gpu.Alloc[float64](b.device, outputBytes/8))
	type generator = *curand.DeviceGenerator
	outputs := []struct {
		name, function string
		n              int
		lambda         float64
		fill           func(generator) error
	}{
		{"bits", "", words.Len(), 0, func(g generator) error { return g.Uint32(words) }},
		{"f32 uniform", "Uniform", singles.Len(), 0, func(g generator) error { return g.Uniform32(singles) }},
		{"f64 uniform", "UniformDouble", doubles.Len(), 0, func(g generator) error { return g.Uniform64(doubles) }},
		{"f32 normal", "Normal", singles.Len(), 0, func(g generator) error { return g.Normal32(singles, 0, 1) }},
		{"f64 normal", "NormalDouble", doubles.Len(), 0, func(g generator) error { return g.Normal64(doubles, 0, 1) }},
		{"Poisson 100", "Poisson", words.Len(), 100, func(g generator) error { return g.Poisson(words, 100) }},
	}
	table := report.Table{{"Ordering"}}
	for _, output := range outputs {
		table[0] = append(table[0], output.name)
	}
	for _, theirs := range append(slices.Clone(peer.generators), peer.byEngine["sobol32"]) {
		sameAsDefault := theirs.ordering == curand.Legacy && theirs.typ != curand.MRG32k3a && theirs.typ != curand.MTGP32
		if theirs.ordering == dynamic || theirs.ordering == curand.Seeded || sameAsDefault || !b.filter.MatchString("curand "+theirs.name) {
			continue
		}
		g, row := report.Must(curand.NewOnDevice(b.device, theirs.typ)), []string{theirs.name}
		report.Check(g.SetOrdering(theirs.ordering))
		for _, output := range outputs {
			ours := b.rate(output.n, func() error { return output.fill(g) })
			peers := b.rate(output.n, theirs.fill("curandGenerate"+output.function, b.output, output.n, output.lambda))
			row = append(row, fmt.Sprintf("%s, %s×", report.Number(ours), report.Number(ours/peers)))
		}
		table.Add(row...)
		report.Check(g.Close())
	}
	report.Check(errors.Join(words.Close(), singles.Close(), doubles.Close()))
	table.Print("Package curand: 10^9 values a second into 1 GiB, and the ratio to the same ordering of cuRAND.")
}
