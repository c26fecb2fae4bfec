package dist

import "math"

// Guess returns the bits of a sampler's guess and of its exact value, as a float32 or a count. It also reports whether
// a bracket that holds misses the exact value, even if both round alike.
func Guess(sampler any, w uint64) (guessed, exact uint64, sure, misses bool) {
	if s, ok := sampler.(interface {
		guess(uint64) (uint32, bool)
		sample(uint64) uint64
	}); ok {
		count, sure := s.guess(w)
		return uint64(count), s.sample(w), sure, false
	}
	s := sampler.(interface {
		bracket(uint64) bracket
		sample(uint64) float64
	})
	b, x := s.bracket(w), s.sample(w)
	value, sure := b.settle()
	misses = b.holds && (x < b.clamp(min(b.one, b.other)) || x > b.clamp(max(b.one, b.other)))
	return uint64(math.Float32bits(value)), uint64(math.Float32bits(float32(x))), sure, misses
}
