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

// FillNormal sets each dst[i] to a normal value with mean mean[i] and standard deviation sd[i]. The
// values equal those of repeated calls of [dist.DrawNormal]. Like [Fill], it advances g and may use
// several goroutines.
//
// A slice of parameters has the length of dst, or has one element that applies to all of dst. It
// may be dst itself, but any other overlap with dst is an error. If any parameter is bad, neither g
// nor dst changes, and the error names the lowest bad index.
func FillNormal[T dist.Float](g *Generator, dst, mean, sd []T) error {
	return fillEach(g, perelement.Normal[T](), anyarray.Set{Out: anyarray.Of(dst), A: anyarray.Of(mean), B: anyarray.Of(sd)})
}

// FillGamma sets each dst[i] to a gamma value with shape[i] and scale[i], as [dist.DrawGamma] does
// in float64. A float32 result is the float64 result, rounded. The rules of [FillNormal] apply.
func FillGamma[T dist.Float](g *Generator, dst, shape, scale []T) error {
	return fillEach(g, perelement.Gamma[T](), anyarray.Set{Out: anyarray.Of(dst), A: anyarray.Of(shape), B: anyarray.Of(scale)})
}

// FillPoisson sets each dst[i] to a Poisson value with mean lambda[i], as [dist.DrawPoisson] does.
// T must hold λ + 9.2√λ + 16. The rules of [FillNormal] apply.
func FillPoisson[T dist.Integer, P dist.Float](g *Generator, dst []T, lambda []P) error {
	return fillEach(g, perelement.Poisson[T](), anyarray.Set{Out: anyarray.Of(dst), A: anyarray.Of(lambda)})
}

// FillBinomial sets each dst[i] to the number of successes in n[i] trials with probability p[i], as
// [dist.DrawBinomial] does. The rules of [FillNormal] apply.
func FillBinomial[T dist.Integer, P dist.Float](g *Generator, dst, n []T, p []P) error {
	return fillEach(g, perelement.Binomial[T](), anyarray.Set{Out: anyarray.Of(dst), A: anyarray.Of(n), B: anyarray.Of(p)})
}

// FillBernoulli sets each dst[i] to 1 with probability p[i] and otherwise to 0, as
// [dist.DrawBernoulli] does. The rules of [FillNormal] apply.
func FillBernoulli[T dist.Number, P dist.Float](g *Generator, dst []T, p []P) error {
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
	each := f.Words()
	return g.mapWords(n, uint64(each), chunkWords, work, func(start, n int, words []uint32) {
		var part anyarray.Set
		for at := 0; at < n; at += anyarray.Batch {
			part.Out, part.A, part.B, part.Words = all.Out.From(start+at), all.A.From(start+at), all.B.From(start+at), words[at*each:]
			f.Map(&part, min(n-at, anyarray.Batch))
		}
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
