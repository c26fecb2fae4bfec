package dist

import (
	"math"
	"unsafe"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/internal/sequence/philox"
	"github.com/parand-go/parand/pmath"
)

// VonMises is the distribution of angles with density proportional to e^(kappa·cos(x − mean)).
//
// Method: rejection from a wrapped Cauchy law, starting from four words (Best and Fisher,
// "Efficient simulation of the von Mises distribution", 1979). It is written in the tangent
// of half the angle, where nothing cancels, so no kappa needs an approximation.
//
// Range: angles are wrapped into [−π, π].
type VonMises[T Float] struct {
	compound[T, *VonMises[T], vonMises, *vonMises]
}

// NewVonMises returns the von Mises distribution around mean, with a concentration kappa from 0 to 1e300.
//
//parand:distribution vonmises mean=0 kappa
//parand:summary angles from -pi to pi, gathered around mean
//parand:python vonmises mu:mean kappa
//parand:range −π to π
//parand:method Best and Fisher's rejection
//parand:words 4
//parand:limits kappa ≤ 1e300
//parand:numpy `vonmises`
//parand:try x, s
//parand:bench kappa=4
func NewVonMises[T Float](mean, kappa T) (*VonMises[T], error) {
	d := new(VonMises[T])
	err := d.init(mean, kappa)
	d.inverse = newTableInverse[T](d, d.sampler.limits, func() []inversion.Curve { return d.sampler.curves() })
	return finish(d, err, "vonmises mean=%v kappa=%v", mean, kappa)
}

// DrawVonMises draws one value of the distribution that [NewVonMises] returns.
// It panics if a parameter is bad.
func DrawVonMises[T Float, S Source](source S, mean, kappa T) T {
	var d VonMises[T]
	check(d.init(mean, kappa))
	return T(d.sampler.sample(take(source, 4)))
}

func (d *VonMises[T]) init(mean, kappa T) error {
	k, centre := float64(kappa), float64(mean)
	if !(k >= 0 && k <= maxShape) {
		return paramError("vonmises", "kappa", kappa, "0 to 1e300")
	}
	if math.Abs(centre) > math.Pi {
		centre = pmath.Atan2(pmath.Sin(centre), pmath.Cos(centre))
	}
	end := math.Pi
	if sizeOf[T]() == 4 {
		end = 0x1.921fb4p1 // π rounds up
	}
	twice := float64(2 * k)
	least := 0.5 + 0.5/(math.Sqrt(math.FMA(twice, twice, 1))+twice)
	d.sampler = vonMises{limits{-end, end}, centre, twice, least, math.Sqrt(least / (least + twice))}
	return checkFinite("vonmises", "mean", mean)
}

// The half angle's tangent is proposed as width times a Cauchy. The law over the hat is
// then c·e^(1−c), for c = leastC + 2·kappa·sin² of that angle.
//
//parand:sampler unfused
type vonMises struct {
	limits
	mean, twoKappa, leastC, width float64
}

// curves follows the deviation from the mean, in three stretches that each have one number of turns.
func (s *vonMises) curves() (curves []inversion.Curve) {
	whole := inversion.Bell{Width: min(1, 1/math.Sqrt(s.twoKappa)), LogDensity: func(x float64) float64 {
		if math.Abs(x) > math.Pi {
			return math.Inf(-1)
		}
		half := pmath.Sin(halved(x))
		return float64(-s.twoKappa * half * half)
	}}.Curve()
	for _, turns := range []float64{-1, 0, 1} {
		mean := math.FMA(turns, 2*math.Pi, s.mean)
		part := whole.Within(max(-math.Pi-mean, -math.Pi), min(math.Pi-mean, math.Pi))
		part.Value = func(x float64) inversion.Value { return inversion.Value{Anchor: mean, Offset: x} }
		curves = append(curves, part)
	}
	return curves
}

func (s *vonMises) c(t float64) float64 {
	square := float64(t * t)
	return float64(s.twoKappa*(square/(square+1))) + s.leastC
}

// try returns a tangent, and a margin that is negative if that is accepted.
//
//simd:each
func (s *vonMises) try(x, y uint64) (tangent, margin float64) {
	t := float64(s.width * standardCauchy(x))
	c := s.c(t)
	return t, fraction(y) - float64(c*approx.PositiveExp(1-c))
}

func (s *vonMises) sample(a, b uint64) float64 {
	if s.twoKappa == 0 {
		return s.even(a, b)
	}
	x, y := a, b
	for attempt := uint32(0); ; attempt++ {
		if t, margin := s.try(x, y); margin < 0 {
			return s.angle(t)
		}
		x, y = philox.Retry(a, b, attempt)
	}
}

//simd:each
func (s *vonMises) even(a, _ uint64) float64 {
	return s.clamp(float64(float64(int64(a)) * (math.Pi * 0x1p-63)))
}

//simd:each
func (s *vonMises) angle(tangent float64) float64 {
	half := approx.Atan(tangent)
	x := half + half + s.mean
	if math.Abs(x) > math.Pi {
		x -= math.Copysign(2*math.Pi, x)
	}
	return s.clamp(x)
}

// sampleEach tries all values at once, and then again with those that are left.
func (s *vonMises) sampleEach(dst []float64, words []uint32) {
	if s.twoKappa == 0 {
		s.evenEach(dst, words)
		return
	}
	var tangents, margins batch
	var fresh blockBatch
	var blocks [batchLength][4]uint32
	var places [batchLength]uint8
	left := len(dst)
	for i := range left {
		blocks[i], places[i] = [4]uint32(words[4*i:]), uint8(i)
	}
	for attempt := uint32(0); left > 0; attempt++ {
		// What lies past the end in the last vector is of no account.
		s.tryEach(tangents[:min(len(words)/4, (left+7)&^7)], margins[:], words)
		var kept uint8
		for i, margin := range margins[:left] {
			dst[places[i]], blocks[kept], places[kept] = tangents[i], blocks[i], places[i]
			accepted := math.Float64bits(margin) >> 63
			kept, left = kept+1-uint8(accepted), left-int(accepted)
		}
		words = fresh[:4*((left+7)&^7)]
		philox.Retries(words, unsafe.Slice(&blocks[0][0], len(fresh)), attempt)
	}
	s.angleEach(dst, dst)
}
