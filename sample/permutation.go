// Package sample permutes, shuffles and chooses without replacement. Package gpu gives the
// same results on a device.
//
// On an error, neither the generator nor the destination changes.
package sample

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/core/parallel"
	"github.com/parand-go/parand/internal/job/sampling"
	"github.com/parand-go/parand/internal/sequence/feistel"
)

// A Permutation is a random order of 0, …, n−1. It holds no list, and finds any element in constant
// time on average. It is immutable, and a kernel can take a pointer to it.
//
// Method: a Feistel network of 12 rounds with a key of 128 bits. So it gives one of at most 2^128
// orders. Statistical tests cannot tell the result from a uniformly chosen order, even for a tiny
// n.
type Permutation struct{ network }

type network = hidden.Part[feistel.Network]

// NewPermutation takes four words from g for the key. n may be up to 2^63.
//
//parand:distribution perm n
//parand:summary 0 to n-1 in random order
//parand:numpy `permutation`
//parand:also shuffle
func NewPermutation(g *parand.Generator, n uint64) (*Permutation, error) {
	if n > feistel.MaxLength {
		return nil, fmt.Errorf("sample: n = %d, want 0 to 2^63", n)
	}
	var key [2]uint64
	if err := parand.Fill(g, key[:], dist.NewBits[uint64]()); err != nil {
		return nil, err
	}
	return &Permutation{hidden.New(feistel.New(key[0], key[1], n))}, nil
}

// Len returns n.
func (p *Permutation) Len() uint64 { return hidden.Of(p).Length }

// At returns element i. It panics unless i < n.
func (p *Permutation) At(i uint64) uint64 {
	p.check(i)
	return hidden.Of(p).At(i)
}

// Index returns the i for which At gives x. It panics unless x < n.
func (p *Permutation) Index(x uint64) uint64 {
	p.check(x)
	return hidden.Of(p).Index(x)
}

func (p *Permutation) check(i uint64) {
	if i >= p.Len() {
		panic(fmt.Errorf("sample: %d is out of range for a permutation of %d", i, p.Len()))
	}
}

// FillPermutation sets dst to the elements of p from start on, many times faster than At.
// T must hold n−1.
func FillPermutation[T dist.Integer](dst []T, p *Permutation, start uint64) error {
	return fillPermutation(dst, p, start, 0)
}

func fillPermutation[T dist.Integer](dst []T, p *Permutation, start uint64, threads int) error {
	if p == nil {
		return errors.New("sample: the permutation is nil")
	}
	if err := sampling.CheckFill[T](len(dst), start, p.Len()); err != nil {
		return fmt.Errorf("sample: %w", err)
	}
	p.inBatches(start, len(dst), threads, func(at int, elements []uint64) {
		for i, x := range elements {
			dst[at+i] = T(x)
		}
	})
	return nil
}

// inBatches gives use the n elements from start on, on up to a limit of goroutines.
func (p *Permutation) inBatches(start uint64, n, limit int, use func(at int, elements []uint64)) {
	const perThread = 1 << 14
	parallel.For(n, feistel.Batch, parallel.Threads(limit, uint64(n/perThread)), func() func(start, end int) {
		batch := make([]uint64, min(n, feistel.Batch))
		return func(from, to int) {
			for at := from; at < to; at += len(batch) {
				elements := batch[:min(to-at, len(batch))]
				for i := range elements {
					elements[i] = start + uint64(at+i)
				}
				hidden.Of(p).Apply(elements)
				use(at, elements)
			}
		}
	})
}

// Shuffle moves element p.At(i) of xs to place i, for a new [Permutation] p. It works from a
// copy of xs, which lets it use several goroutines.
func Shuffle[T any](g *parand.Generator, xs []T) error {
	p, err := NewPermutation(g, uint64(len(xs)))
	if err != nil {
		return err
	}
	old := slices.Clone(xs)
	p.inBatches(0, len(xs), hidden.Of(g).Threads, func(at int, elements []uint64) {
		for i, from := range elements {
			xs[at+i] = old[from]
		}
	})
	return nil
}

// Choose sets dst to distinct values of 0, …, n−1, in random order: the start of a new
// [Permutation]. Its time does not depend on n.
func Choose[T dist.Integer](g *parand.Generator, dst []T, n uint64) error {
	if err := sampling.CheckFill[T](len(dst), 0, n); err != nil {
		return fmt.Errorf("sample: %w", err)
	}
	p, err := NewPermutation(g, n)
	if err != nil {
		return err
	}
	return fillPermutation(dst, p, 0, hidden.Of(g).Threads)
}
