package dist

// Beta is the distribution with density proportional to x^(a−1)·(1−x)^(b−1) for 0 < x < 1.
//
// Method: four words give two values of [Gamma], and the result is the first one's share of
// their sum. Their ratio is formed from logarithms where either could underflow.
//
// Range: it stays inside (0, 1), so what would round to an end is the nearest value to that.
type Beta[T Float] struct {
	compound[T, *Beta[T], beta, *beta]
}

// NewBeta returns the beta distribution with the shapes a and b.
func NewBeta[T Float](a, b T) (*Beta[T], error) {
	d := new(Beta[T])
	return publish(d, &d.sampler, d.init(a, b))
}

// DrawBeta is [Draw] of [NewBeta], and panics with its error.
func DrawBeta[T Float, S Source](source S, a, b T) T {
	var d Beta[T]
	check(d.init(a, b))
	return T(d.sampler.sample(take(source, 4)))
}

func (d *Beta[T]) init(a, b T) error {
	d.sampler = beta{insideUnit[T](), gammaRatio{newGammaCore(float64(b)), newGammaCore(float64(a)), 1, 1}}
	return either(checkShape("beta", "a", a), checkShape("beta", "b", b))
}

type beta struct {
	limits
	odds gammaRatio
}

// share returns 1/(1+odds). Rounding that sum would lose every other value near 1.
func (s *beta) share(odds float64) float64 {
	x := 1 / (1 + odds)
	if odds < 0x1p-10 {
		x = 1 - float64(odds*x)
	}
	return s.clamp(x)
}

func (s *beta) sample(a, b uint64) float64 { return s.share(s.odds.ratio(a, b)) }

func (s *beta) fill(dst []float64, words []uint32) {
	s.odds.ratios(dst, words)
	for i, odds := range dst {
		dst[i] = s.share(odds)
	}
}
