package dist

import (
	"math"
	"unsafe"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/simd"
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
//parand:range −π to π
//parand:method Best and Fisher's rejection
//parand:words 4
//parand:limits kappa ≤ 1e300
//parand:numpy `vonmises`
//parand:try x, s
//parand:bench kappa=4
func NewVonMises[T Float](mean, kappa T) (*VonMises[T], error) {
	d := new(VonMises[T])
	return finish(d, d.init(mean, kappa), "vonmises mean=%v kappa=%v", mean, kappa)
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

func (s *vonMises) c(t float64) float64 {
	square := float64(t * t)
	return float64(s.twoKappa*(square/(square+1))) + s.leastC
}

func (s *vonMises) sample(a, b uint64) float64 {
	if s.twoKappa == 0 {
		return s.even(a)
	}
	x, y := a, b
	for attempt := uint32(0); ; attempt++ {
		t := float64(s.width * standardCauchy(x))
		if c := s.c(t); fraction(y) < c*approx.PositiveExp(1-c) {
			return s.angle(approx.Atan(t))
		}
		x, y = philox.Retry(a, b, attempt)
	}
}

func (s *vonMises) even(w uint64) float64 {
	return s.clamp(float64(float64(int64(w)) * (math.Pi * 0x1p-63)))
}

func (s *vonMises) angle(half float64) float64 {
	x := half + half + s.mean
	if math.Abs(x) > math.Pi {
		x -= math.Copysign(2*math.Pi, x)
	}
	return s.clamp(x)
}

// fill tries all values at once, and then again with those that are left.
func (s *vonMises) fill(dst []float64, words []uint32) {
	if s.twoKappa == 0 {
		for i := range dst {
			dst[i] = s.even(word64(words, 2*i))
		}
		return
	}
	var x, y wordBatch
	var ts, cs, exps batch
	var blocks [batchLength][4]uint32
	var places [batchLength]uint8
	left := len(dst)
	split(&x, &y, words, left)
	for i := range left {
		blocks[i], places[i] = [4]uint32(words[4*i:]), uint8(i)
	}
	for attempt := uint32(0); left > 0; attempt++ {
		standardCauchys(ts[:left], x[:])
		for i, z := range ts[:left] {
			ts[i] = float64(s.width * z)
			cs[i] = s.c(ts[i])
			exps[i] = 1 - cs[i]
		}
		positiveExps(exps[:left])
		var kept uint8
		tried := left
		for i := range tried {
			dst[places[i]], blocks[kept], places[kept] = ts[i], blocks[i], places[i]
			accepted := math.Float64bits(fraction(word64(y[:], i))-float64(cs[i]*exps[i])) >> 63
			kept, left = kept+1-uint8(accepted), left-int(accepted)
		}
		retries(&x, &y, unsafe.Slice(&blocks[0][0], 4*left), left, attempt)
	}
	for i := simd.Atan(dst); i < len(dst); i++ {
		dst[i] = approx.Atan(dst[i])
	}
	for i, half := range dst {
		dst[i] = s.angle(half)
	}
}
