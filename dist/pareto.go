package dist

// Pareto is the distribution with P(X > x) = (scale/x)^shape for x ≥ scale. NumPy's pareto is not
// this distribution, but [Lomax].
//
// Method: inversion of two words, as e to the power of an [Exponential].
type Pareto[T Float] struct {
	inverted[T, *Pareto[T], powerLaw, *powerLaw]
}

// NewPareto returns the Pareto distribution with the given shape, and least value scale.
//
//parand:distribution pareto shape scale=1
//parand:summary a power-law tail from scale on
//parand:python classical_pareto shape scale
//parand:range ≥ scale
//parand:method inversion
//parand:words 2
//parand:gonum `Pareto`
//parand:try s, 3
//parand:bench shape=3
func NewPareto[T Float](shape, scale T) (*Pareto[T], error) {
	d := new(Pareto[T])
	return finish(d, d.init(shape, scale), "pareto shape=%v scale=%v", shape, scale)
}

// DrawPareto draws one value of the distribution that [NewPareto] returns.
// It panics if a parameter is bad.
func DrawPareto[T Float, S Source](source S, shape, scale T) T {
	var d Pareto[T]
	check(d.init(shape, scale))
	return T(d.sampler.sample(source.Uint64()))
}

func (d *Pareto[T]) init(shape, scale T) error {
	d.sampler = powerLaw{limits{float64(scale), positiveUnless[T](scale == 0).most}, 1 / float64(shape), float64(scale), 0}
	return either(checkShape("pareto", "shape", shape), checkNotNegative("pareto", "scale", scale))
}

// powerLaw gives scale·(1−u)^−power, or scale·u^−power with a flip of all ones.
type powerLaw struct {
	limits
	power, scale float64
	flip         uint64
}

//simd:each
func (s *powerLaw) sample(w uint64) float64 {
	return s.raise(s.scale, s.power, standardExponential(w^s.flip))
}

func (s *powerLaw) bracket(w uint64) bracket {
	return s.raised(s.scale, s.power, roughExponential(w^s.flip), 0, roughExponentialError, true)
}
