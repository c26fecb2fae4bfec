package parand

import (
	"fmt"
	"sync"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/core/parallel"
	"github.com/parand-go/parand/internal/job/perelement"
)

// FillNormal sets each dst[i] to a normal with mean[i] and sd[i]: the value that [dist.DrawNormal]
// gives for the same words. Like [Fill], it moves g past those and uses several goroutines.
//
// A slice of parameters has the length of dst, or one element that stands for all. It may be dst
// itself, but any other overlap with dst is an error. An error names the lowest index whose parameters are bad, and then neither g nor dst changes.
func FillNormal[T dist.Float](g *Generator, dst, mean, sd []T) error {
	return fillEach(g, perelement.Normal[T](), anyarray.Set{Out: anyarray.Of(dst), A: anyarray.Of(mean), B: anyarray.Of(sd)})
}

// FillGamma is [FillNormal] for [dist.DrawGamma] in float64. A float32 is that rounded.
func FillGamma[T dist.Float](g *Generator, dst, shape, scale []T) error {
	return fillEach(g, perelement.Gamma[T](), anyarray.Set{Out: anyarray.Of(dst), A: anyarray.Of(shape), B: anyarray.Of(scale)})
}

// FillPoisson is [FillNormal] for [dist.DrawPoisson]. T must hold λ + 9.2√λ + 16.
func FillPoisson[T dist.Integer, P dist.Float](g *Generator, dst []T, lambda []P) error {
	return fillEach(g, perelement.Poisson[T](), anyarray.Set{Out: anyarray.Of(dst), A: anyarray.Of(lambda)})
}

// FillBinomial is [FillNormal] for [dist.DrawBinomial].
func FillBinomial[T dist.Integer, P dist.Float](g *Generator, dst, n []T, p []P) error {
	return fillEach(g, perelement.Binomial[T](), anyarray.Set{Out: anyarray.Of(dst), A: anyarray.Of(n), B: anyarray.Of(p)})
}

// FillBernoulli is [FillNormal] for [dist.DrawBernoulli].
func FillBernoulli[T dist.Integer, P dist.Float](g *Generator, dst []T, p []P) error {
	return fillEach(g, perelement.Bernoulli[T](), anyarray.Set{Out: anyarray.Of(dst), A: anyarray.Of(p)})
}

func fillEach(g *Generator, f perelement.Family, all anyarray.Set) error {
	if g == nil {
		return errNilGenerator
	}
	n := all.Out.Len()
	if err := f.CheckArrays(all.Out.Extent(), all.A.Extent(), all.B.Extent()); err != nil {
		return fmt.Errorf("parand: %w", err)
	}
	// A value costs about as much as this many words.
	work := 16 * uint64(n)
	if i, err := firstBad(f, all, g.threadsFor(work/8)); err != nil {
		return fmt.Errorf("parand: element %d: %w", i, err)
	}
	return g.mapWords(n, uint64(f.Words()), anyarray.Batch, work, func(at, n int, words []uint32) {
		f.Map(&anyarray.Set{Out: all.Out.From(at), A: all.A.From(at), B: all.B.From(at), Words: words}, n)
	})
}

func firstBad(f distinfo.Family, all anyarray.Set, threads int) (lowest int, why error) {
	var mu sync.Mutex
	parallel.For(all.Out.Len(), anyarray.Batch, threads, func() func(start, end int) {
		return func(start, end int) {
			if i, err := f.Check(&anyarray.Set{A: all.A.From(start), B: all.B.From(start)}, end-start); err != nil {
				mu.Lock()
				defer mu.Unlock()
				if why == nil || start+i < lowest {
					lowest, why = start+i, err
				}
			}
		}
	})
	return lowest, why
}
