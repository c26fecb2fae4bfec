package qmc

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/core/parallel"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/sobol"
)

// Fill sets dst to the next points, one after the other, and moves s past them. len(dst) must be a
// multiple of s.Dims(). Each coordinate goes through the quantile of d. On an error, neither s nor
// dst changes.
//
// Bits, uniforms and integers use a coordinate unchanged, so the origin gives their least value.
// Other distributions add half of the coordinate's last bit, so the origin gives a finite value. A
// distribution of your own gets this half bit only if its words have more bits than the coordinate.
// It must therefore give a finite value for words that are all zero.
func Fill[T dist.Number](s *Sobol, dst []T, d dist.Invertible[T]) error {
	job, err := begin(s, dst, d)
	if err != nil || len(dst) == 0 {
		return err
	}
	job.layout.Small = job.isUnit && job.layout.Words == 1 && hidden.In(s).HasSmallBlocks()
	plan := s.plan(job.layout)
	parallel.For(job.points, max(plan.BlockPoints(), minPiecePoints), job.threads, func() func(start, end int) {
		var words []uint32
		byRuns := func(start, end int) {
			rest := dst[start*s.dims : end*s.dims]
			plan.Runs(job.first+uint64(start), end-start, func(run simd.Periodic) {
				n := len(run.Pattern) / plan.Words
				if done := job.fused(rest[:n], run); done < n {
					needed := (n - done) * plan.Words
					words = slices.Grow(words[:0], needed)[:needed]
					plan.Expand(words, run, done*plan.Words)
					job.quantile.Map(rest[done:n], words)
				}
				rest = rest[n:]
			})
		}
		if !plan.Small {
			return byRuns
		}
		return func(start, end int) {
			from, to := plan.Units(singles(dst[start*s.dims:end*s.dims]), job.first+uint64(start))
			byRuns(start, start+from)
			byRuns(start+to, end)
		}
	})
	return nil
}

func (s *Sobol) plan(layout sobol.Layout) *sobol.Plan {
	plan, made := s.plans.Load(layout)
	if !made {
		plan, _ = s.plans.LoadOrStore(layout, hidden.In(s).NewPlan(layout))
	}
	return plan.(*sobol.Plan)
}

// A piece starts by computing a point from scratch, which costs as much as this many.
const minPiecePoints = 256

// FillByDimension is [Fill] with cuRAND's layout: dimension 0 of all the points,
// then dimension 1, and so on.
func FillByDimension[T dist.Number](s *Sobol, dst []T, d dist.Invertible[T]) error {
	job, err := begin(s, dst, d)
	if err != nil || len(dst) == 0 {
		return err
	}
	const chunk = 1024
	parallel.For(len(dst), chunk, job.threads, func() func(start, end int) {
		words := make([]uint32, min(chunk, job.points)*job.layout.Words)
		return func(start, end int) {
			for start < end {
				dim, point := start/job.points, start%job.points
				n := min(chunk, end-start, job.points-point)
				part := words[:n*job.layout.Words]
				hidden.In(s).ByDimension(part, job.layout, uint32(dim), job.first+uint64(point))
				job.quantile.Map(dst[start:start+n], part)
				start += n
			}
		}
	})
	return nil
}

// A fillJob is a checked fill.
type fillJob[T dist.Number] struct {
	quantile              dist.Distribution[T]
	layout                sobol.Layout
	isUnit                bool // the values are the coordinates, as floats
	first                 uint64
	bits, points, threads int
}

// begin checks a fill and moves s past it.
func begin[T dist.Number](s *Sobol, dst []T, d dist.Invertible[T]) (job fillJob[T], err error) {
	if s == nil {
		return job, errors.New("qmc: the Sobol is nil")
	}
	if distinfo.IsNil(d) || d.Words() < 1 {
		return job, errors.New("qmc: the distribution is nil, or was not built by its constructor")
	}
	if err := distinfo.PrepareInverse(d); err != nil {
		return job, fmt.Errorf("qmc: %w", err)
	}
	if job.quantile = d.Inverse(); distinfo.IsNil(job.quantile) || job.quantile.Words() < 1 {
		return job, fmt.Errorf("qmc: the inverse of %T is nil, or takes no words", d)
	}
	if inner, wraps := distinfo.Wrapped(d).(dist.Invertible[T]); wraps && inner.Inverse() == job.quantile {
		return job, fmt.Errorf("qmc: %T has the Inverse of a distribution that it embeds, and needs its own", d)
	}
	if job.points, err = sobol.PointsIn(hidden.In(s), len(dst)); err != nil {
		return job, fmt.Errorf("qmc: %w", err)
	}
	h := distinfo.Of(job.quantile)
	job.layout = sobol.Layout{Words: job.quantile.Words(), Midpoint: h == nil || !h.Even}
	job.isUnit = h != nil && h.Unit && !hidden.In(s).Owen
	job.bits, job.first, job.threads = s.bits, s.position, s.threadsFor(len(dst))
	return job, s.Skip(uint64(job.points))
}

func (s *Sobol) threadsFor(values int) int {
	const valuesPerThread = 1 << 17
	return parallel.Threads(s.threads, uint64(values/valuesPerThread))
}

// fused computes the leading values of a run without storing their words, if it
// can, and returns their number.
func (j *fillJob[T]) fused(dst []T, run simd.Periodic) int {
	switch first := unsafe.Pointer(&dst[0]); {
	case !j.isUnit:
		return 0
	case j.layout.Words == 1:
		return simd.PeriodicUnit32(singles(dst), run)
	default:
		return simd.PeriodicUnit64(unsafe.Slice((*float64)(first), len(dst)), run, j.bits == 32)
	}
}

// singles views values that are known to be float32s.
func singles[T dist.Number](values []T) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(values))), len(values))
}
