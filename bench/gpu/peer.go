package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/testing/libcurand"
)

// A peerLibrary is the real cuRAND, with a generator for every pseudo-random engine and
// ordering that it accepts. The default comes first.
type peerLibrary struct {
	version    string
	generators []peerGenerator
	// byEngine has the default ordering of each engine, by our name for it.
	byEngine map[string]peerGenerator
}

type peerGenerator struct {
	libcurand.Generator
	typ      curand.Type
	ordering curand.Ordering
	name     string
}

const dynamic curand.Ordering = 104

var (
	pseudoTypes   = []curand.Type{curand.XORWOW, curand.MRG32k3a, curand.MTGP32, curand.MT19937, curand.Philox}
	orderingNames = map[curand.Ordering]string{curand.Default: "default", curand.Seeded: "seeded", curand.Legacy: "legacy", dynamic: "dynamic"}
)

func openPeer(path string) (*peerLibrary, error) {
	library, err := libcurand.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; name its libcurand.so.10 with -curand", err)
	}
	c := &peerLibrary{version: report.Must(library.Version()), byEngine: map[string]peerGenerator{}}
	create := func(typ curand.Type, ordering curand.Ordering) peerGenerator {
		return peerGenerator{report.Must(library.New(int(typ), true)), typ, ordering, fmt.Sprint(typ, " ", orderingNames[ordering])}
	}
	for _, typ := range pseudoTypes {
		for _, ordering := range slices.Sorted(maps.Keys(orderingNames)) {
			if g := create(typ, ordering); g.Set("curandSetGeneratorOrdering", uint64(ordering)) == nil && g.Set("curandGenerateSeeds", 0) == nil {
				c.generators = append(c.generators, g)
			} else {
				report.Check(g.Set("curandDestroyGenerator", 0))
			}
		}
	}
	for _, typ := range append(pseudoTypes, curand.Sobol32, curand.Sobol64) {
		c.byEngine[typ.String()] = create(typ, curand.Default)
	}
	return c, nil
}

// generatorsFor returns none without cuRAND, or for an output that it lacks.
func (c *peerLibrary) generatorsFor(function string) []peerGenerator {
	if c == nil || function == "" {
		return nil
	}
	return c.generators
}

// fill returns a function that queues n values with standard parameters.
func (g peerGenerator) fill(function string, dst driver.Pointer, n int, lambda float64) func() error {
	generate := report.Must(g.Bound(function, lambda, 1))
	return func() error { return generate(uintptr(dst), n) }
}
