package dist

// HalfNormal is the distribution of |X| for a normal X with mean 0.
//
// Method: inversion of two words, through the upper half of the quantile function of [Normal].
//
// Range: above 0, up to 9.155 times the scale. The error is that of a float64 Normal.
type HalfNormal[T Float] struct {
	inverted[T, *HalfNormal[T], halfNormal, *halfNormal]
}

// NewHalfNormal returns the half-normal distribution. Its scale is the standard deviation of X.
//
//parand:distribution halfnormal scale=1
//parand:summary the absolute value of a normal with mean 0
//parand:python half_normal scale
//parand:range > 0, up to 9.155 scales
//parand:method inversion
//parand:words 2
//parand:also halfnorm
//parand:try s
func NewHalfNormal[T Float](scale T) (*HalfNormal[T], error) {
	d := new(HalfNormal[T])
	return finish(d, d.init(scale), "halfnormal scale=%v", scale)
}

// DrawHalfNormal is [Draw] of [NewHalfNormal], and panics with its error.
func DrawHalfNormal[T Float, S Source](source S, scale T) T {
	var d HalfNormal[T]
	check(d.init(scale))
	return T(d.sampler.sample(source.Uint64()))
}

func (d *HalfNormal[T]) init(scale T) error {
	d.sampler = halfNormal{positiveUnless[T](scale == 0), float64(scale)}
	return checkNotNegative("halfnormal", "scale", scale)
}

type halfNormal struct {
	limits
	scale float64
}

// upperHalf maps the fraction u to (1+u)/2.
func upperHalf(w uint64) uint64 { return 1<<63 | w>>1 }

//simd:each
func (s *halfNormal) sample(w uint64) float64 {
	return s.clamp(float64(s.scale * standardNormal(upperHalf(w))))
}
