package dist

import "math"

// Power is the distribution with P(X ≤ x) = x^shape for 0 < x < 1.
//
// Method: inversion of two words.
//
// Range: it stays inside (0, 1), so a value that would round to 0 or 1 becomes the nearest float
// inside.
type Power[T Float] struct {
	inverted[T, *Power[T], powerLaw, *powerLaw]
}

// NewPower returns the power distribution with the given shape.
//
//parand:distribution power shape
//parand:summary x between 0 and 1, in proportion to x^(shape-1)
//parand:python power a:shape
//parand:range (0, 1)
//parand:method inversion
//parand:words 2
//parand:numpy `power`
//parand:try s
//parand:bench shape=3
func NewPower[T Float](shape T) (*Power[T], error) {
	d := new(Power[T])
	return finish(d, d.init(shape), "power shape=%v", shape)
}

// DrawPower draws one value of the distribution that [NewPower] returns.
// It panics if a parameter is bad.
func DrawPower[T Float, S Source](source S, shape T) T {
	var d Power[T]
	check(d.init(shape))
	return T(d.sampler.sample(source.Uint64()))
}

func (d *Power[T]) init(shape T) error {
	if d.sampler = (powerLaw{insideUnit[T](), -1 / orOne(shape), 1, math.MaxUint64}); shape == 0 {
		d.sampler.limits = limits{}
	}
	return checkShapeOrZero("power", "shape", shape)
}
