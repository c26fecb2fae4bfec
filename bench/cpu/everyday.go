package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/sample"
)

// Floats go here, so that the compiler cannot drop the work.
var floatSink float64 //nolint:unused // it is only written

// everydayRows sets small calls beside math/rand/v2. The loops are written out, so that neither side pays for an extra call.
func everydayRows() (rows []otherRow) {
	g, r := parand.New(1, parand.WithThreads(1)), rand.New(rand.NewPCG(1, 2))
	normal, exponential := report.Must(dist.NewNormal(0.0, 1.0)), report.Must(dist.NewExponential(1.0))
	zipf, goZipf := report.Must(dist.NewZipf[uint64](1e6, 1.2, 0)), rand.NewZipf(r, 1.2, 1, 1e6-1)
	normals, waits, keys := parand.NewSampler(g, normal), parand.NewSampler(g, exponential), parand.NewSampler(g, zipf)
	add := func(name string, ours, theirs func()) {
		rows = append(rows, otherRow{name: name, units: repeats, ours: ours, peerName: "Go", peer: theirs})
	}
	goNormals := func() {
		for range repeats {
			floatSink = r.NormFloat64()
		}
	}
	goZipfs := repeat(func() { sink = goZipf.Uint64() })
	add("`Float64`", func() {
		for range repeats {
			floatSink = g.Float64()
		}
	}, func() {
		for range repeats {
			floatSink = r.Float64()
		}
	})
	add("`IntN`", func() {
		for i := range repeats {
			sink = uint64(g.IntN(i + 1))
		}
	}, func() {
		for i := range repeats {
			sink = uint64(r.IntN(i + 1))
		}
	})
	add("`Draw` of a normal", func() {
		for range repeats {
			floatSink = parand.Draw(g, normal)
		}
	}, goNormals)
	add("a normal from a `Sampler`", func() {
		for range repeats {
			floatSink = normals.Next()
		}
	}, goNormals)
	add("`Draw` of a Zipf", repeat(func() { sink = parand.Draw(g, zipf) }), goZipfs)
	add("a Zipf from a `Sampler`", repeat(func() { sink = keys.Next() }), goZipfs)
	add("a Zipf, an exponential and a normal from three `Sampler`s",
		repeat(func() { sink, floatSink = keys.Next(), waits.Next()+normals.Next() }),
		repeat(func() { sink, floatSink = goZipf.Uint64(), r.ExpFloat64()+r.NormFloat64() }))
	add("`Split` and one draw", func() {
		for i := range uint64(repeats) {
			sink = g.Split(i).Uint64()
		}
	}, func() {
		for i := range uint64(repeats) {
			escaped = rand.NewPCG(1, i)
			sink = rand.New(escaped).Uint64()
		}
	})
	for _, draws := range []int{1, 256} {
		add(fmt.Sprintf("a normal in `kernel.Run`, %d a thread", draws), func() {
			report.Check(kernel.Run(g, kernel.Threads(uint64(repeats/draws)), func(t *kernel.Thread) {
				for range draws {
					floatSink = dist.DrawNormal(&t.Rand, 0, 1.0)
				}
			}))
		}, goNormals)
	}
	twister := report.Must(parand.MT19937.New(1))
	return append(append(rows, shuffleRows(g, r)...), otherRow{name: "`Split` and one draw on MT19937", units: 1, ours: func() { sink = twister.Split(sink).Uint64() }})
}

// A stream for a request lives on the heap, as ours does.
var escaped *rand.PCG

func shuffleRows(g *parand.Generator, r *rand.Rand) (rows []otherRow) {
	add := func(name string, n int, ours func(items []int) error) {
		items, calls := make([]int, n), max(1, repeats/n)
		rows = append(rows, otherRow{name: name, units: calls, peerName: "Go", ours: func() {
			for range calls {
				report.Check(ours(items))
			}
		}, peer: func() {
			for range calls {
				r.Shuffle(n, func(i, j int) { items[i], items[j] = items[j], items[i] })
			}
		}})
	}
	for _, n := range []int{2, 5, 40, 256, 300, 20_000} {
		add(fmt.Sprintf("`Shuffle` of %d", n), n, func(items []int) error { return sample.Shuffle(g, items) })
	}
	add("`Choose` 3 of 5", 5, func(items []int) error { return sample.Choose(g, items[:3], 5) })
	return rows
}
