package dist

import (
	"math"

	"github.com/parand-go/parand/internal/approx"
	"github.com/parand-go/parand/internal/philox"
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
func NewVonMises[T Float](mean, kappa T) (*VonMises[T], error) {
	d := new(VonMises[T])
	return publish(d, &d.sampler, d.init(mean, kappa))
}

// DrawVonMises is [Draw] of [NewVonMises], and panics with its error.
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
type vonMises struct {
	limits
	mean, twoKappa, leastC, width float64
}

func (s *vonMises) sample(a, b uint64) float64 {
	x, y := a, b
	for attempt := uint32(0); ; attempt++ {
		t := float64(s.width * standardCauchy(x))
		c := math.FMA(s.twoKappa*t, t/math.FMA(t, t, 1), s.leastC)
		if u := fraction(y); u <= c*(2-c) || u <= c*approx.Exp(1-c) {
			return s.wrap(math.FMA(onSide(approx.Atan(math.Abs(t)), x), 2, s.mean))
		}
		x, y = philox.Retry(a, b, attempt)
	}
}

func (s *vonMises) wrap(angle float64) float64 {
	if math.Abs(angle) > math.Pi {
		angle -= math.Copysign(2*math.Pi, angle)
	}
	return s.clamp(angle)
}

func (s *vonMises) fill(dst []float64, words []uint32) {
	for i := range dst {
		dst[i] = s.sample(word128(words, i))
	}
}
