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
//parand:python none
//parand:numpy `permutation`
//parand:also shuffle
func NewPermutation(g *parand.Generator, n uint64) (*Permutation, error) {
	order, err := newOrder(g, n)
	if err != nil {
		return nil, err
	}
	return &Permutation{hidden.New(order)}, nil
}

func newOrder(g *parand.Generator, n uint64) (feistel.Network, error) {
	const keyWords = 4
	if n > feistel.MaxLength {
		return feistel.Network{}, fmt.Errorf("sample: n = %d, want 0 to 2^63", n)
	}
	if g == nil {
		return feistel.Network{}, errNilGenerator
	}
	if end := *g; end.Skip(keyWords) != nil {
		return feistel.Network{}, g.Skip(keyWords) // says why
	}
	return feistel.New(g.Uint64(), g.Uint64(), n), nil
}

var errNilGenerator = errors.New("sample: the generator is nil")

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
	if p == nil {
		return errors.New("sample: the permutation is nil")
	}
	if err := sampling.CheckFill[T](len(dst), start, p.Len()); err != nil {
		return fmt.Errorf("sample: %w", err)
	}
	fillElements(dst, hidden.Of(p), start, 0)
	return nil
}

// fillElements uses up to a limit of goroutines.
func fillElements[T dist.Integer](dst []T, order *feistel.Network, start uint64, limit int) {
	if order.PaysForSmall(len(dst)) {
		var small feistel.Small
		order.SetSmall(&small, int(start)+len(dst))
		for i, x := range small[start:][:len(dst)] {
			dst[i] = T(x)
		}
		return
	}
	if threads := threadsFor(len(dst), limit); threads > 1 {
		inThreads(*order, len(dst), threads, func(order *feistel.Network, from, to int) { fillElements(dst[from:to], order, start+uint64(from), 1) })
		return
	}
	var batch [feistel.Batch]uint64
	for at := 0; at < len(dst); at += len(batch) {
		elements := batch[:min(len(dst)-at, len(batch))]
		order.ApplyFrom(elements, start+uint64(at))
		for i, x := range elements {
			dst[at+i] = T(x)
		}
	}
}

func threadsFor(n, limit int) int { return parallel.Threads(limit, uint64(n>>14)) }

// inThreads has a copy of the order, so that only this way allocates.
func inThreads(order feistel.Network, n, threads int, run func(order *feistel.Network, from, to int)) {
	parallel.For(n, feistel.Batch, threads, func() func(from, to int) { return func(from, to int) { run(&order, from, to) } })
}

// Shuffle moves element p.At(i) of xs to place i, for a new [Permutation] p. Above 256 elements it
// works from a copy of xs, which lets it use several goroutines. Up to there it allocates nothing.
func Shuffle[T any](g *parand.Generator, xs []T) error {
	order, err := newOrder(g, uint64(len(xs)))
	switch threads := threadsFor(len(xs), 0); {
	case err != nil || len(xs) < 2:
	case len(xs) <= feistel.SmallLength:
		shuffleInPlace(xs, &order)
	case threads > 1:
		old := slices.Clone(xs)
		inThreads(order, len(xs), threadsFor(len(xs), hidden.Of(g).Threads), func(order *feistel.Network, from, to int) { gather(xs[from:to], old, order, from) })
	default:
		gather(xs, slices.Clone(xs), &order, 0)
	}
	return err
}

func gather[T any](dst, old []T, order *feistel.Network, start int) {
	var batch [feistel.Batch]uint64
	for at := 0; at < len(dst); at += len(batch) {
		elements := batch[:min(len(dst)-at, len(batch))]
		order.ApplyFrom(elements, uint64(start+at))
		for i, from := range elements {
			dst[at+i] = old[from]
		}
	}
}

// shuffleInPlace moves the elements along each cycle of the permutation.
func shuffleInPlace[T any](xs []T, order *feistel.Network) {
	var from feistel.Small
	order.SetSmall(&from, len(xs))
	for first, left := 0, len(xs); left > 0; first++ {
		if from[first] < byte(first) { // only the places of a finished cycle say so
			continue
		}
		at, held := byte(first), xs[first]
		for next := from[at]; next != byte(first); at, next = next, from[next] {
			xs[at], from[at] = xs[next], 0
			left--
		}
		xs[at], from[at] = held, 0
		left--
	}
}

// Choose sets dst to distinct values of 0, …, n−1, in random order: the start of a new
// [Permutation]. Its time does not depend on n.
func Choose[T dist.Integer](g *parand.Generator, dst []T, n uint64) error {
	if err := sampling.CheckFill[T](len(dst), 0, n); err != nil {
		return fmt.Errorf("sample: %w", err)
	}
	order, err := newOrder(g, n)
	if err == nil {
		fillElements(dst, &order, 0, hidden.Of(g).Threads)
	}
	return err
}
