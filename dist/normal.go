package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/intrinsic"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/numeric/tables"
	"github.com/parand-go/parand/pmath"
)

// Normal is the normal (Gaussian) distribution.
//
// Method: inversion. One word for float32, or two for float64, pick the midpoint
// of one of 2^32 or 2^64 equal cells of (0, 1). The exponent and leading bits of
// the nearer tail's probability select a polynomial for the standard quantile z,
// and the value is mean + sd·z, rounded once. It never decreases as the words
// increase.
//
// Range: |z| ends at 6.338 for float32, which cuts off a probability of 2.3e-10,
// and at 9.155 for float64. The error of z is below 2e-7·max(1, |z|) for float32
// and 1e-15·max(1, |z|) for float64.
type Normal[T Float] struct {
	builtin[*Normal[T]]
	single normal32
	double normal64
}

// NewNormal returns the normal distribution with the given mean and standard
// deviation. Its whole range must fit T.
//
//parand:distribution normal mean=0 sd=1
//parand:summary the normal (Gaussian) distribution
//parand:python normal loc:mean scale:sd
//parand:range ±6.338σ, ±9.155σ
//parand:method inversion by a table of polynomials
//parand:words 1, 2
//parand:limits error up to 2e-7, 1e-15, times max(1, \|z\|)
//parand:numpy `normal`
//parand:gonum `Normal`
//parand:also gauss gaussian
//parand:try 1, x
func NewNormal[T Float](mean, sd T) (*Normal[T], error) {
	d := new(Normal[T])
	return finish(d, d.init(mean, sd), "normal mean=%v sd=%v", mean, sd)
}

// DrawNormal draws one value of the distribution that [NewNormal] returns.
// It panics if a parameter is bad.
func DrawNormal[T Float, S Source](source S, mean, sd T) T {
	if !intrinsic.Translated() && sd >= 0 && sd < moderate && mean > -moderate && mean < moderate { // a processor would spend longer on building d
		if sizeOf[T]() == 4 {
			s := newNormal32(float32(mean), float32(sd))
			return T(s.sample(source.Uint32()))
		}
		w := source.Uint64()
		return T(math.FMA(tables.Normal(&tables.Normal64, tailOf(w), w), float64(sd), float64(mean)))
	}
	var d Normal[T]
	check(d.init(mean, sd))
	return d.value(take(source, d.wordsToDraw()))
}

func (d *Normal[T]) traits() info {
	if sizeOf[T]() == 4 {
		return info{Sampler: &d.single, Family: normalFamily32{}}
	}
	return info{Sampler: &d.double, Family: normalFamily64{}}
}

// No normal overflows whose parameters are below moderate.
const moderate = 1e30

// The largest standard normals, which are the tables' first entries.
const (
	normalEnd32 = 6.337958
	normalEnd64 = 9.155293772686072
)

func (d *Normal[T]) init(mean, sd T) error {
	if err := checkNormal("normal", "mean", mean, "sd", sd); err != nil {
		return err
	}
	var farthest T
	if d.words = floatWords[T](); sizeOf[T]() == 4 {
		d.single = newNormal32(float32(mean), float32(sd))
		farthest = T(pmath.FMA32(normalEnd32, float32(sd), abs32(float32(mean))))
	} else {
		d.double = newNormal64(float64(mean), float64(sd))
		farthest = T(math.FMA(normalEnd64, float64(sd), math.Abs(float64(mean))))
	}
	if !isFinite(farthest) {
		return paramErrorGiven("normal", "sd", sd, "the tails around mean = %v to fit a %[2]T", mean)
	}
	return nil
}

func (*Normal[T]) wordsToDraw() int      { return floatWords[T]() }
func (d *Normal[T]) quantile(u uint64) T { return d.value(topWords(u, floatWords[T]())) }

// value finds the table anew, since C may have built d on another device.
func (d *Normal[T]) value(first, _ uint64) T {
	if sizeOf[T]() == 4 {
		s := newNormal32(d.single.mean, d.single.sd)
		return T(s.sample(uint32(first)))
	}
	s := newNormal64(d.double.mean, d.double.sd)
	return T(s.sample(first))
}

func checkNormal[T Float](distribution, locationName string, location T, scaleName string, scale T) error {
	return either(checkFinite(distribution, locationName, location), checkNotNegative(distribution, scaleName, scale))
}

// Inverse implements [Invertible]. It returns d itself.
func (d *Normal[T]) Inverse() Distribution[T] { return d }

// Map implements [Distribution].
func (d *Normal[T]) Map(dst []T, words []uint32) {
	switch single := sizeOf[T]() == 4; {
	case len(dst) == 1 && single:
		dst[0] = T(d.single.sample(words[0]))
	case len(dst) == 1:
		dst[0] = T(d.double.sample(word64(words, 0)))
	case single:
		d.single.fill(as[float32](dst), words)
	default:
		d.double.fill(as[float64](dst), words)
	}
}

//parand:sampler tuned staged scaling
//parand:curand mtgp32 mt19937
type normal32 struct {
	table    *[513][4]float32
	mean, sd float32
}

func newNormal32(mean, sd float32) normal32 { return normal32{&tables.Normal32, mean, sd} }

func (s *normal32) sample(w uint32) float32 {
	// The tail's probability times 2^32, from ½ to 2^31.
	tail := math.Float32bits(float32(int32(w)^int32(w)>>31) + 0.5)
	c := &s.table[tail>>19-126<<4]
	t := math.Float32frombits(tail&(1<<19-1)|127<<23) - 1
	lower := pmath.FMA32(t, pmath.FMA32(t, pmath.FMA32(t, c[3], c[2]), c[1]), c[0])
	z := math.Float32frombits(math.Float32bits(lower) ^ w&(1<<31))
	return pmath.FMA32(z, s.sd, s.mean)
}

func (s *normal32) fill(dst []float32, words []uint32) {
	for i := simd.Normal32(dst, words, s.table, s.mean, s.sd); i < len(dst); i++ {
		dst[i] = s.sample(words[i])
	}
}

//parand:sampler tuned staged
type normal64 struct {
	table    *tables.NormalTable64
	mean, sd float64
}

func newNormal64(mean, sd float64) normal64 { return normal64{&tables.Normal64, mean, sd} }

// tailOf returns the probability of the nearer tail, times 2^64.
func tailOf(w uint64) float64 { return float64(int64(w)^int64(w)>>63) + 0.5 }

func (s *normal64) sample(w uint64) float64 {
	return math.FMA(tables.Normal(s.table, tailOf(w), w), s.sd, s.mean)
}

// row and fromRow are sample in two steps. Between them an OpenCL kernel fetches the row from local memory.
//
//nolint:unused // genkernels translates it
func (*normal64) row(w uint64) uint32 { return tables.NormalRow(tailOf(w)) }

//nolint:unused // as above
func (s *normal64) fromRow(c *[6]float64, w uint64) float64 {
	return math.FMA(tables.NormalFromRow(c[0], c[1], c[2], c[3], c[4], c[5], tailOf(w), w), s.sd, s.mean)
}

func (s *normal64) fill(dst []float64, words []uint32) {
	for i := simd.Normal64(dst, words, s.table, s.mean, s.sd); i < len(dst); i++ {
		dst[i] = s.sample(word64(words, i))
	}
}
