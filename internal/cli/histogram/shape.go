package histogram

import (
	"math"
	"math/big"
	"slices"

	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/law"
)

// A shape is a law as a type holds it.
type shape struct {
	dtype.Type
	// tails gives the probabilities of the values below a key, and of the rest.
	tails func(key uint64) law.Tails
	// isSharp says whether those still hold when rounding and saturation are counted in.
	isSharp func(key uint64) bool
	// rounded stands in for tails where they do not. It is good enough to draw, but not to test.
	rounded func(key uint64) law.Tails
	// rarest is the least probability that the sample can show.
	rarest float64
	// The keys beyond floor and ceiling also hold all that would overflow.
	floor, ceiling uint64
	hasKnownEnds   bool
}

func shapeOf(c catalog.Call, exact law.Law, points uint64) shape {
	t, n := c.Type(), float64(points)
	s := shape{Type: t, rarest: min(0.01, 1/n), hasKnownEnds: true}
	if d, ok := c.Output.(catalog.Distribution); ok { // one word has only 2^32 cells, and their error must stay small beside the noise
		s.rarest = min(0.01, max(1/n, 25*n*math.Exp2(-64*float64(d.Words()))))
	}
	s.floor, s.ceiling = unsaturated(c)
	if exact.Whole != nil {
		s.tails = func(key uint64) law.Tails { return exact.Whole(t.WholeOf(key)) }
		s.isSharp = func(key uint64) bool { return key-1 <= s.ceiling }
		s.rounded = s.tails
		return s
	}
	least, _ := t.Keys()
	roundsOnce := c.Name() == "normal"
	s.tails = func(key uint64) law.Tails {
		switch {
		case key == least || c.Name() == "uniform":
		case t.Size < 8: // all from the middle on rounds to the key's value
			return exact.Real((t.FloatOf(key-1) + t.FloatOf(key)) / 2)
		case exact.Halfway != nil:
			return exact.Halfway(t.FloatOf(key-1), t.FloatOf(key))
		}
		return exact.Real(t.FloatOf(key))
	}
	s.isSharp = func(key uint64) bool {
		before, after := exact.Real(t.FloatOf(key-1)), exact.Real(t.FloatOf(key))
		switch {
		case c.Name() == "uniform" || t.Size == 2 || after.Below == 0 || before.Rest == 0 || roundsOnce:
			return true
		case t.Size == 4 && before.Below > 0 && after.Rest > 0: // what would round to an end of the range does not
			return true
		}
		return after.Below-before.Below < 0.1/math.Sqrt(n)
	}
	s.rounded = func(key uint64) law.Tails {
		before, after := exact.Real(t.FloatOf(key-1)), exact.Real(t.FloatOf(key))
		switch {
		case exact.Halfway != nil:
			return s.tails(key)
		case before.Below == 0:
			return before
		case after.Rest == 0:
			return after
		}
		return law.Tails{Below: (before.Below + after.Below) / 2, Rest: (before.Rest + after.Rest) / 2}
	}
	return s
}

// unsaturated returns the least and the greatest key that stands for its own value alone.
func unsaturated(c catalog.Call) (floor, ceiling uint64) {
	t := c.Type()
	least, most := t.Keys()
	switch {
	case t.Kind == dtype.Float:
		return least + 1, most - 1
	case c.Name() == "zeta":
		return least, t.KeyWhere(func(key uint64) bool { return t.WholeOf(key).Cmp(big.NewInt(math.MaxInt64)) >= 0 }) - 1
	}
	return least, most
}

// sampled lets values stand in for a law that is not known.
func (s shape) sampled(values dtype.Values, column, dims int) shape {
	var keys []uint64
	for i := column; i < values.Len(); i += dims {
		keys = append(keys, values.Key(i))
	}
	slices.Sort(keys)
	n := float64(len(keys))
	s.tails = func(key uint64) law.Tails {
		below, _ := slices.BinarySearch(keys, key)
		return law.Tails{Below: float64(below) / n, Rest: 1 - float64(below)/n}
	}
	s.isSharp, s.rarest, s.hasKnownEnds = func(uint64) bool { return true }, 0.5/n, false
	return s
}

// lower returns the key of the value at which the lower tail passes p, and upper the last before the upper one falls to it.
func (s shape) lower(p float64) uint64 {
	_, most := s.Keys()
	return s.KeyWhere(func(key uint64) bool { return key == most || s.tails(key+1).Below > p })
}

func (s shape) upper(p float64) uint64 {
	_, most := s.Keys()
	return s.KeyWhere(func(key uint64) bool { return key == most || s.tails(key+1).Rest <= p })
}

// usable keeps the keys that can start a cell of the test.
func (s shape) usable(keys []uint64) []uint64 {
	least, _ := s.Keys()
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key uint64) bool { return key <= least || !s.isSharp(key) })
}

// testEdges cut the law into 16 equal parts, and each tail by factors of four.
func (s shape) testEdges() (keys []uint64) {
	for i := 1.0; i < 16; i++ {
		keys = append(keys, s.lower(i/16))
	}
	for p := 1.0 / 64; p >= 10*s.rarest; p /= 4 {
		keys = append(keys, s.lower(p), s.upper(p))
	}
	return s.usable(keys)
}

// probabilities returns that of each cell, from the smaller tail.
func (s shape) probabilities(edges []uint64) (all []float64) {
	before := law.Tails{Rest: 1}
	for _, edge := range edges {
		tails := s.tails
		if !s.isSharp(edge) {
			tails = s.rounded
		}
		next := tails(edge)
		p := next.Below - before.Below
		if next.Below > 0.5 {
			p = before.Rest - next.Rest
		}
		all, before = append(all, max(p, 0)), next
	}
	return append(all, before.Rest)
}
