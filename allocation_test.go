//go:build !race

// The race detector makes sync.Pool forget.

package parand_test

import (
	"runtime"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/sample"
)

func TestOneThreadAllocatesNothing(t *testing.T) {
	g := parand.New(1, parand.WithThreads(1))
	normal, bytes := must(dist.NewNormal(0.0, 1.0)), make([]byte, 5001)
	sampler, source, reader := parand.NewSampler(g, normal), g.Source(), g.Reader()
	items := make([]int, 256)
	calls := map[string]func(){
		"Draw": func() {
			for range 2000 {
				parand.Draw(g, normal)
			}
		},
		"Source":             func() { source.Uint64() },
		"Reader":             func() { must(reader.Read(bytes)) },
		"numbers":            func() { g.Float32(); g.Float64(); g.IntN(5) },
		"Shuffle of 5":       func() { check(sample.Shuffle(g, items[:5])) },
		"Shuffle of 256":     func() { check(sample.Shuffle(g, items)) },
		"Choose 3 of 5":      func() { check(sample.Choose(g, items[:3], 5)) },
		"Choose 256 of many": func() { check(sample.Choose(g, items, 1e9)) },
		"Next": func() {
			for range 2000 {
				sampler.Next()
			}
		},
	}
	for _, in := range must(conformance.Instances()) {
		values := in.Type().Make(10_001)
		calls["Fill of "+in.Name()] = func() { check(in.Fill(g, values)) }
	}
	for name, call := range calls {
		call() // batches grow to their full size
		if n := testing.AllocsPerRun(5, call); n != 0 {
			t.Errorf("%s allocates %g times", name, n)
		}
	}
}

var child *parand.Generator

func TestAChildThatDrawsLittleIsSmall(t *testing.T) {
	const children, mostBytes = 1000, 160
	g := parand.New(1)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for i := range uint64(children) {
		child = g.Split(i)
		for range 10 {
			child.Float64()
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > children*mostBytes {
		t.Errorf("%d children take %d bytes, want up to %d each", children, after.TotalAlloc-before.TotalAlloc, mostBytes)
	}
}
