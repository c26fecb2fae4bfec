package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// LogNormal is the distribution of e^X for a normal X.
//
// Method: the value of [Normal] for the same words, through pmath's exponential. Rounding that
// value would show if sigma is below |mu|/2^7 in float32, or |mu|/2^36 in float64. In that case the
// value is e^mu times the exponential of sigma·z, rounded once.
//
// Range: it saturates at the smallest positive and the largest finite value of T.
type LogNormal[T Float] struct {
	builtin[*LogNormal[T]]
	single logNormal32
	double logNormal64
}

// NewLogNormal returns the log-normal distribution whose logarithm has mean mu
// and standard deviation sigma.
//
//parand:distribution lognormal mu=0 sigma=1
//parand:summary exp of a normal with mean mu and deviation sigma
//parand:python lognormal mean:mu sigma
//parand:range > 0
//parand:method exp of a normal; rounded only once if sigma is tiny
//parand:words 1, 2
//parand:numpy `lognormal`
//parand:gonum `LogNormal`
//parand:try 9, p
func NewLogNormal[T Float](mu, sigma T) (*LogNormal[T], error) {
	d := new(LogNormal[T])
	return finish(d, d.init(mu, sigma), "lognormal mu=%v sigma=%v", mu, sigma)
}

// DrawLogNormal draws one value of the distribution that [NewLogNormal] returns.
// It panics if a parameter is bad.
func DrawLogNormal[T Float, S Source](source S, mu, sigma T) T {
	var d LogNormal[T]
	check(d.init(mu, sigma))
	return d.value(take(source, d.wordsToDraw()))
}

func (d *LogNormal[T]) traits() info {
	farthest := func(mu, sigma float64) float64 { return math.FMA(9.2, sigma, math.Abs(mu)) }
	switch single, double := &d.single, &d.double; {
	case sizeOf[T]() == 4 && single.scale.IsOne() && farthest(float64(single.log.mean), float64(single.log.sd)) <= 80:
		return info{Sampler: single, Faster: (*moderateLogNormal32)(single)}
	case sizeOf[T]() == 4:
		return info{Sampler: single}
	case double.scale.IsOne() && farthest(double.log.mean, double.log.sd) <= 700:
		return info{Sampler: double, Faster: (*moderateLogNormal64)(double)}
	}
	return info{Sampler: &d.double}
}

func (d *LogNormal[T]) init(mu, sigma T) error {
	if d.words = floatWords[T](); sizeOf[T]() == 4 {
		scale, rest := approx.SplitLogNormal(float32(mu), float32(sigma))
		d.single = logNormal32{newNormal32(rest, float32(sigma)), scale}
	} else {
		scale, rest := approx.SplitLogNormal(float64(mu), float64(sigma))
		d.double = logNormal64{newNormal64(rest, float64(sigma)), scale}
	}
	return checkNormal("lognormal", "mu", mu, "sigma", sigma)
}

func (*LogNormal[T]) wordsToDraw() int      { return floatWords[T]() }
func (d *LogNormal[T]) quantile(u uint64) T { return d.value(topWords(u, floatWords[T]())) }

// value finds the table anew, as that of Normal does.
func (d *LogNormal[T]) value(first, _ uint64) T {
	if sizeOf[T]() == 4 {
		s := logNormal32{newNormal32(d.single.log.mean, d.single.log.sd), d.single.scale}
		return T(s.sample(uint32(first)))
	}
	s := logNormal64{newNormal64(d.double.log.mean, d.double.log.sd), d.double.scale}
	return T(s.sample(first))
}

// Inverse implements [Invertible]. It returns d itself.
func (d *LogNormal[T]) Inverse() Distribution[T] { return d }

// Map implements [Distribution].
func (d *LogNormal[T]) Map(dst []T, words []uint32) {
	if sizeOf[T]() == 4 {
		d.single.fill(as[float32](dst), words)
	} else {
		d.double.fill(as[float64](dst), words)
	}
}

//parand:sampler tuned
//parand:curand mtgp32 mt19937
type logNormal32 struct {
	log   normal32
	scale approx.Scale[float32]
}

func (s *logNormal32) sample(w uint32) float32 {
	return approx.TimesExp32(s.scale, s.log.sample(w))
}

func (s *logNormal32) fill(dst []float32, words []uint32) {
	for i := simd.LogNormal32(dst, words, s.log.table, s.log.mean, s.log.sd, s.scale); i < len(dst); i++ {
		dst[i] = s.sample(words[i])
	}
}

//parand:sampler tuned
type logNormal64 struct {
	log   normal64
	scale approx.Scale[float64]
}

func (s *logNormal64) sample(w uint64) float64 {
	return approx.TimesExp(s.scale, s.log.sample(w))
}

func (s *logNormal64) fill(dst []float64, words []uint32) {
	for i := simd.LogNormal64(dst, words, s.log.table, s.log.mean, s.log.sd, s.scale); i < len(dst); i++ {
		dst[i] = s.sample(word64(words, i))
	}
}

// These are for parameters with which nothing saturates, and the scale is 1.
type (
	//parand:sampler tuned staged
	moderateLogNormal32 logNormal32
	//parand:sampler tuned staged
	moderateLogNormal64 logNormal64
)

func (s *moderateLogNormal32) sample(w uint32) float32 { return approx.ModerateExp32(s.log.sample(w)) } //nolint:unused // genkernels translates it
func (s *moderateLogNormal64) sample(w uint64) float64 { return approx.ModerateExp(s.log.sample(w)) }   //nolint:unused // genkernels translates it
