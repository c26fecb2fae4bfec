package conformance_test

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/testing/extent"
)

var buildVectors = sync.OnceValues(conformance.Vectors)

func vectors(t *testing.T) []conformance.Instance {
	t.Helper()
	all, err := buildVectors()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestProjectionsOfVectorsFit(t *testing.T) {
	for i, in := range extent.Sample(10, vectors(t)) {
		if in.Type().Kind != dtype.Float && in.Type().Name() != in.Types[len(in.Types)-1] {
			continue
		}
		t.Run(in.Name(), func(t *testing.T) {
			t.Parallel()
			points := fill(t, parand.New(uint64(i)), in, *fitBatches<<18)
			for _, law := range in.Projections {
				counts, err := law.Count(points)
				if err != nil {
					t.Fatalf("along %v: %v", law.Along, err)
				}
				if p := conformance.ChiSquare(counts, law.Probabilities); !(p >= minPValue) {
					t.Errorf("along %v: chi-square p = %.3g", law.Along, p)
				}
			}
		})
	}
}

// Short pieces take the sampler's own way, and long ones that of the vector routines.
func TestCutsThreadsAndPathsDoNotChangeVectors(t *testing.T) {
	const n = 20_001
	r := rand.New(rand.NewPCG(1, 2))
	for _, in := range vectors(t) {
		start, dims := r.Uint64N(1000), in.Dims()
		at := func(threads int) *parand.Generator {
			g := parand.New(7, parand.WithThreads(threads))
			g.Seek(start)
			return g
		}
		whole := fill(t, at(3), in, n)
		for level := range simd.EachLevel() {
			g, pieces := at(1), in.Type().Make(n*dims)
			for done := 0; done < n; {
				end := min(n, done+r.IntN(1<<r.IntN(11)))
				if err := in.Fill(g, pieces.Slice(done*dims, end*dims)); err != nil {
					t.Fatal(err)
				}
				done = end
			}
			if !equal(pieces, whole) || g.Position() != start+4*n {
				t.Errorf("%s, SIMD %v: cutting the fill changes the points or the position", in.Name(), level)
			}
		}
		if g := at(1); dims > 1 && (in.Fill(g, in.Type().Make(dims+1)) == nil || g.Position() != start) {
			t.Errorf("%s: a part of a point was filled", in.Name())
		}
	}
}
