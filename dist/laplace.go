package dist

// Laplace is the distribution of location + scale·z, where z has density e^−|z| / 2.
//
// Method: inversion of two words, as an [Exponential] with a sign.
//
// Range: |z| ends at 45.05.
type Laplace[T Float] struct {
	inverted[T, *Laplace[T], laplace, *laplace]
}

// NewLaplace returns the Laplace distribution with the given location and scale.
//
//parand:distribution laplace location=0 scale=1
//parand:summary the two-sided exponential
//parand:python laplace loc:location scale
//parand:range ±45.05 scales
//parand:method inversion
//parand:words 2
//parand:numpy `laplace`
//parand:gonum `Laplace`
//parand:try 1, x
func NewLaplace[T Float](location, scale T) (*Laplace[T], error) {
	d := new(Laplace[T])
	return finish(d, d.init(location, scale), "laplace location=%v scale=%v", location, scale)
}

// DrawLaplace draws one value of the distribution that [NewLaplace] returns.
// It panics if a parameter is bad.
func DrawLaplace[T Float, S Source](source S, location, scale T) T {
	var d Laplace[T]
	check(d.init(location, scale))
	return T(d.sampler.sample(source.Uint64()))
}

func (d *Laplace[T]) init(location, scale T) error {
	return place(&d.sampler.placement, "laplace", location, scale)
}

type laplace struct{ placement }

// outward returns 64 bits that grow with w's distance from the median.
func outward(w uint64) uint64 { return (w^uint64(int64(^w)>>63))<<1 | 1 }

//simd:each
func (s *laplace) sample(w uint64) float64 { return s.at(onSide(standardExponential(outward(w)), w)) }

func (s *laplace) bracket(w uint64) bracket {
	return s.absolute(onSide(roughExponential(outward(w)), w), roughExponentialError, true)
}
