//go:build !race

// The race detector makes sync.Pool forget.

package parand_test

import (
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/conformance"
)

func TestOneThreadAllocatesNothing(t *testing.T) {
	g := parand.New(1, parand.WithThreads(1))
	normal, bytes := must(dist.NewNormal(0.0, 1.0)), make([]byte, 5001)
	sampler, source, reader := parand.NewSampler(g, normal), g.Source(), g.Reader()
	calls := map[string]func(){
		"Draw":   func() { parand.Draw(g, normal) },
		"Source": func() { source.Uint64() },
		"Reader": func() { must(reader.Read(bytes)) },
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
		if n := testing.AllocsPerRun(5, call); n != 0 {
			t.Errorf("%s allocates %g times", name, n)
		}
	}
}
