package parand

import (
	"github.com/parand-go/parand/dist"
)

// A Sampler draws from one distribution a value at a time, at nearly the speed of [Fill]. It
// computes values in batches, but advances its generator only for the values that it returns. So
// each call of Next equals a call of [Draw], even if other code uses the generator in between.
// Several Samplers that take turns on one generator stay fast.
type Sampler[T dist.Number] struct {
	g        *Generator
	d        dist.Distribution[T]
	perValue uint64

	// values[i] is the value whose words start at start + i·stride of the sequence.
	sequence      sequence
	start, stride uint64
	values        []T
	next          int
	position      uint64 // of values[next]

	habit habit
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
	return &Sampler[T]{g: g, d: d, perValue: perValue, stride: perValue}
}

// Next returns the next value. It panics with [ErrExhausted] at the end of the
// stream.
func (s *Sampler[T]) Next() T {
	if s.isAhead() || s.find() {
		return s.take()
	}
	return drawAlone(s.g, s.d)
}

func (s *Sampler[T]) isAhead() bool {
	return s.next < len(s.values) && s.g.position == s.position && s.g.sequence == s.sequence
}

func (s *Sampler[T]) take() T {
	s.next++
	s.position += s.stride
	s.g.position += s.perValue
	return s.values[s.next-1]
}

// find moves next to the generator's position, in a new batch if need be. It reports false if a batch would not pay.
func (s *Sampler[T]) find() bool {
	position := s.g.position
	if len(s.values) > 0 {
		s.habit.follow(s.position-s.stride, s.stride)
	}
	s.habit.note(position)
	if ahead := position - s.start; s.g.sequence == s.sequence && ahead < uint64(len(s.values))*s.stride && ahead%s.stride == 0 {
		s.next, s.position = int(ahead/s.stride), position
		return true
	}
	s.values = s.values[:0]
	stride, n := s.habit.foresee(s.perValue)
	if left := s.g.remaining(); n == 0 || left < s.perValue || (left-s.perValue)/stride < n {
		return false
	}
	if n > uint64(cap(s.values)) {
		s.values = make([]T, 0, n)
	}
	s.sequence, s.start, s.stride, s.position, s.next = s.g.sequence, position, stride, position, 0
	if stride == s.perValue {
		fillAhead(s.g, s.values[:n], s.d, s.perValue)
	} else {
		s.fillApart(s.values[:n])
	}
	s.values = s.values[:n]
	return true
}

// fillApart gathers the words of values that lie a stride apart.
func (s *Sampler[T]) fillApart(values []T) {
	all, own := chunkBuffers.Get().(*chunkBuffer), chunkBuffers.Get().(*chunkBuffer)
	defer chunkBuffers.Put(all)
	defer chunkBuffers.Put(own)
	source, stride, each := s.g.wordSource(), int(s.stride), int(s.perValue)
	words := source.atLeast(all[:], s.start, (len(values)-1)*stride+each)
	for k := range each {
		for i := range values {
			own[i*each+k] = words[i*stride+k]
		}
	}
	s.d.Map(values, own[:len(values)*each])
}

// A habit describes the positions of a Sampler's draws since its last decision.
type habit struct {
	first, last uint64
	gaps        uint64 // how many
	divisor     uint64 // their greatest common one
}

// follow counts the draws, a stride apart, that a batch has served up to a position.
func (h *habit) follow(last, stride uint64) {
	if last != h.last {
		h.gaps, h.divisor, h.last = h.gaps+(last-h.last)/stride, gcd(h.divisor, stride), last
	}
}

func (h *habit) note(position uint64) {
	if gap := position - h.last; gap != h.divisor {
		h.divisor = gcd(h.divisor, gap)
	}
	h.gaps, h.last = h.gaps+1, position
}

// foresee returns the stride and length of a batch that covers twice as many words as the draws have, and starts a
// new count. The length is 0 if there have been too few draws to tell, or if most of the batch would go unused.
func (h *habit) foresee(perValue uint64) (stride, n uint64) {
	const enoughGaps, mostWaste, widestStride = 8, 4, 24
	if h.gaps < enoughGaps {
		return 0, 0
	}
	stride, span, gaps := h.divisor, h.last-h.first, h.gaps
	*h = habit{first: h.last, last: h.last}
	switch {
	case stride == 0 || span/stride > mostWaste*gaps:
		return 0, 0
	case stride == perValue:
		return stride, min(2*span/stride, samplerBatch)
	case max(stride, perValue) > widestStride:
		return 0, 0
	}
	return stride, min(2*span/stride, samplerBatch, chunkWords/max(stride, perValue))
}

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
