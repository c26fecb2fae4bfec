package parand

import (
	"unsafe"

	"github.com/parand-go/parand/dist"
)

// Draw returns the next value of d, as a [Fill] of one value would. It panics
// where Fill returns an error. A [Sampler] is faster for many draws in a row.
func Draw[T dist.Number](g *Generator, d dist.Distribution[T]) T {
	if g == nil {
		panic(errNilGenerator)
	}
	value := unsafe.Slice((*T)(unsafe.Pointer(&g.drawn)), 1)
	if err := Fill(g, value, d); err != nil {
		panic(err)
	}
	return value[0]
}

// A Sampler draws from one distribution a value at a time, at nearly the speed of [Fill]. It
// computes values in batches, but advances its generator only for the values that it returns. So
// each call of Next equals a call of [Draw], even if other code uses the generator in between.
type Sampler[T dist.Number] struct {
	g        *Generator
	d        dist.Distribution[T]
	perValue uint64

	// values[next:] follow if the generator is still at this place.
	sequence sequence
	position uint64
	next     int
	values   []T
}

// samplerBatch is the most values that a Sampler computes ahead.
const samplerBatch = 768

// NewSampler returns a Sampler that draws d from g. It panics if either is nil, or if d was
// not built by its constructor.
func NewSampler[T dist.Number](g *Generator, d dist.Distribution[T]) *Sampler[T] {
	perValue, err := wordsPerValue(g, d)
	if err != nil {
		panic(err)
	}
	return &Sampler[T]{g: g, d: d, perValue: perValue}
}

// Next returns the next value. It panics with [ErrExhausted] at the end of the
// stream.
func (s *Sampler[T]) Next() T {
	if s.next == len(s.values) || s.interrupted() {
		s.refill()
	}
	value := s.values[s.next]
	s.next++
	s.position += s.perValue
	s.g.position = s.position
	return value
}

func (s *Sampler[T]) interrupted() bool {
	return s.g.position != s.position || s.g.sequence != s.sequence
}

// refill doubles the batch while nothing else draws, so that samplers that take
// turns on one generator waste little.
func (s *Sampler[T]) refill() {
	n := uint64(1)
	if !s.interrupted() {
		n = min(max(1, 2*uint64(len(s.values))), samplerBatch)
	}
	if n = min(n, s.g.remaining()/s.perValue); n == 0 {
		panic(s.g.exhausted())
	}
	if n > uint64(cap(s.values)) {
		s.values = make([]T, n)
	}
	s.values = s.values[:n]
	fillAhead(s.g, s.values, s.d, s.perValue)
	s.sequence, s.position, s.next = s.g.sequence, s.g.position, 0
}
