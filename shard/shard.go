// Package shard gives each of several workers its part of one run. Together the parts are
// exactly what one process gives, so a worker that failed can be run again alone.
//
// It starts nothing and sends nothing: use mpirun, Slurm or Kubernetes. To combine totals, have
// each worker save its [kernel.Sum] or [kernel.Moments], and merge those in any order.
package shard

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/job/kernelrun"
	"github.com/parand-go/parand/kernel"
)

// A Shard is one of a number of workers. The zero value is worker 0 of 1.
type Shard struct{ index, others uint64 }

// New returns the worker with the given index, from 0, among count workers.
func New(index, count int) (Shard, error) {
	if index < 0 || index >= count {
		return Shard{}, fmt.Errorf("shard: %d/%d, want K/N with 0 <= K < N", index, count)
	}
	return Shard{uint64(index), uint64(count - 1)}, nil
}

// Index returns the worker's number, from 0.
func (s Shard) Index() int { return int(s.index) }

// Count returns the number of workers.
func (s Shard) Count() int { return int(s.others + 1) }

// String returns "K/N".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index(), s.Count()) }

// Range returns the worker's part of n items: from ⌊K·n/N⌋ up to ⌊(K+1)·n/N⌋.
func (s Shard) Range(n uint64) (start, end uint64) {
	boundary := func(k uint64) uint64 {
		high, low := bits.Mul64(k, n)
		quotient, _ := bits.Div64(high, low, s.others+1)
		return quotient
	}
	return boundary(s.index), boundary(s.index + 1)
}

// Threads returns the worker's part of a launch. Every worker must launch from the same position of
// its generator, even a worker whose part is empty.
func (s Shard) Threads(all kernel.Range) kernel.Range {
	if all.End < all.Start {
		return all // for the launch to refuse
	}
	start, end := s.Range(all.End - all.Start)
	return kernel.Range{Start: all.Start + start, End: all.Start + end}
}

// Do does this worker's part of drawing n values, or points, of d from g. It moves g to value
// number start and calls fill. fill must draw exactly end−start values from g: on the CPU or a GPU,
// at once or in pieces. Do then moves g past all n values, as a run on one machine would. On an
// error, g returns to where it was.
func (s Shard) Do(g *parand.Generator, n uint64, d interface{ Words() int }, fill func(start, end uint64) error) error {
	if distinfo.IsNil(d) {
		return errors.New("shard: the distribution is nil")
	}
	perValue := uint64(d.Words())
	overflow, words := bits.Mul64(n, perValue)
	if overflow != 0 {
		return fmt.Errorf("shard: %d values: %w", n, parand.ErrExhausted)
	}
	return kernelrun.OrUndo(g, func() error {
		origin, after := g.Position(), *g
		if err := after.Skip(words); err != nil {
			return err
		}
		start, end := s.Range(n)
		_ = g.Skip(start * perValue) // all n fit
		if err := fill(start, end); err != nil {
			return err
		}
		if want := origin + end*perValue; g.Position() != want {
			return fmt.Errorf("shard: the fill left the generator at word %d, want %d, which is after %d values", g.Position(), want, end-start)
		}
		return g.Skip((n - end) * perValue)
	})
}
