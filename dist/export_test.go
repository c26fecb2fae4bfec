package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/inversion"
)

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

// PieceStarts returns the first word of each piece in a table's sampler or inverse.
func PieceStarts(of any) (starts []uint64) {
	var pieces []inversion.Piece
	switch s := of.(type) {
	case *polynomials:
		pieces = s.pieces
	case *countQuantile:
		pieces = s.pieces
	case *tableInverse[float64]:
		pieces = s.sampler.pieces
	}
	for _, p := range pieces {
		starts = append(starts, p.Start)
	}
	return starts
}

// WithRoughTable returns a gamma whose inverse cannot be built.
func WithRoughTable() *Gamma[float64] {
	d, _ := NewGamma(2.0, 1)
	noise := func(s float64) float64 { return float64(math.Float64bits(s) * 0x9e3779b97f4a7c15) }
	d.inverse = newTableInverse[float64](d, d.general.limits, func() []inversion.Curve { return []inversion.Curve{{Density: noise, Edges: []float64{1, 2}}} })
	d, _ = finish(d, nil, "gamma shape=2 scale=1")
	return d
}
