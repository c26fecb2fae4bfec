package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/numeric/tables"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// Gamma is the distribution with density proportional to x^(shape−1)·e^(−x/scale) for x > 0.
//
// Method: rejection from the cube of a shifted normal, starting from two words (Marsaglia and
// Tsang, "A simple method for generating gamma variables", 2000). For a shape below 1, it draws
// with shape+1 and multiplies the value by a power of a uniform. A shape of 1 is an [Exponential].
//
// Range: the normal has 52 bits and ends at 8.2σ. For a float32 with a shape above 1, it has 32
// bits and ends at 6.3σ, unless the shape is so large that float32 arithmetic would show.
type Gamma[T Float] struct {
	builtin[*Gamma[T]]
	byTable[T]
	single  gamma32
	double  gamma64
	general gamma
}

// NewGamma returns the gamma distribution with mean shape·scale.
//
//parand:distribution gamma shape scale=1
//parand:summary the gamma distribution, with mean shape*scale
//parand:range > 0
//parand:method Marsaglia and Tsang's rejection
//parand:words 2
//parand:limits the normal that it uses ends at 8.2σ; 6.3σ for float32 with shape > 1
//parand:numpy `gamma`
//parand:gonum `Gamma`, by a rate
//parand:try s, 3
//parand:bench shape=2.5; shape=0.3
func NewGamma[T Float](shape, scale T) (*Gamma[T], error) {
	d := new(Gamma[T])
	err := d.init(shape, scale)
	d.invertBy(float64(shape))
	return finish(d, err, "gamma shape=%v scale=%v", shape, scale)
}

// NewChiSquare returns the chi-square distribution with df degrees of freedom, which is a
// gamma of shape df/2 and scale 2.
//
//parand:distribution chisquare df
//parand:summary the sum of df squared normals
//parand:range > 0
//parand:method a gamma
//parand:words 2
//parand:numpy `chisquare`
//parand:gonum `ChiSquared`
//parand:also chi2
//parand:try s
//parand:bench df=5
func NewChiSquare[T Float](df T) (*Gamma[T], error) {
	d := new(Gamma[T])
	err := d.initChiSquare(df)
	d.invertBy(halved(float64(df)))
	return finish(d, err, "chisquare df=%v", df)
}

func (d *Gamma[T]) invertBy(shape float64) {
	scale := d.general.scale
	d.inverse = newTableInverse[T](d, d.general.limits, func() []inversion.Curve { return mixedShape{a: shape}.gammaCurves(scale) })
}

// DrawGamma draws one value of the distribution that [NewGamma] returns.
// It panics if a parameter is bad.
func DrawGamma[T Float, S Source](source S, shape, scale T) T {
	var d Gamma[T]
	check(d.init(shape, scale))
	return d.value(source.Uint64(), 0)
}

// DrawChiSquare draws one value of the distribution that [NewChiSquare] returns.
// It panics if a parameter is bad.
func DrawChiSquare[T Float, S Source](source S, df T) T {
	var d Gamma[T]
	check(d.initChiSquare(df))
	return d.value(source.Uint64(), 0)
}

func checkGamma[T Float](shape, scale T) error {
	return either(checkShapeOrZero("gamma", "shape", shape), checkNotNegative("gamma", "scale", scale))
}

func (d *Gamma[T]) init(shape, scale T) error {
	d.set(float64(shape), scale)
	return checkGamma(shape, scale)
}

func (d *Gamma[T]) initChiSquare(df T) error {
	d.set(float64(0.5*float64(df)), 2)
	return checkShapeOrZero("chisquare", "df", df)
}

func (d *Gamma[T]) set(shape float64, scale T) {
	isZero := shape == 0 || scale == 0
	if isZero {
		shape = 1 // which takes the general sampler
	}
	core := newGammaCore(shape)
	if d.general = (gamma{positiveUnless[T](isZero), core, float64(scale)}); sizeOf[T]() == 4 {
		// No rejection is likely enough to show where the squeeze would overflow.
		squeeze := approx.Clamp(float64(core.squeeze*(0x1p31/gammaSpareValues)), 0, 1e38)
		d.single = gamma32{&tables.Normal32, float32(core.c), float32(core.d), float32(squeeze), float32(scale)}
	} else {
		d.double = gamma64{&tables.Normal64, core, float64(scale)}
	}
}

func (d *Gamma[T]) traits() info {
	h := info{Sampler: &d.double, Family: gammaFamily{positive[T]()}}
	if d.isGeneral() {
		h.Sampler = &d.general
	} else if sizeOf[T]() == 4 {
		h.Sampler = &d.single
	}
	return h
}

func (d *Gamma[T]) isGeneral() bool {
	return d.general.core.isSmall() || d.general.core.isExponential() || sizeOf[T]() == 4 && d.isTooNarrowFor32()
}

// isTooNarrowFor32 reports that gamma32 would move values by more than 2^-15 standard deviations,
// by rounding the shape, or by rounding both before and after it multiplies by the scale.
func (d *Gamma[T]) isTooNarrowFor32() bool {
	core := &d.general.core
	moved := math.Abs(float64(d.single.d) - core.d)
	if isPowerOfTwo := math.Float64bits(d.general.scale)<<12 == 0; !isPowerOfTwo {
		moved = math.FMA(core.d, 0x1p-23, moved)
	}
	return moved*core.c > 0x1p-15/3
}

func (*Gamma[T]) wordsToDraw() int { return 2 }

func (d *Gamma[T]) value(first, _ uint64) T {
	if sizeOf[T]() == 8 || d.isGeneral() {
		return T(d.general.sample(first))
	}
	s := d.single
	s.table = &tables.Normal32 // anew, as for Normal
	return T(s.sample(first))
}

// Map implements [Distribution].
func (d *Gamma[T]) Map(dst []T, words []uint32) {
	done := len(dst)
	switch {
	case d.isGeneral():
		done = mapBatches(dst, words, 2, d.general.sampleEach)
	case sizeOf[T]() == 4:
		done = inBatches(len(dst), func(at, n int) { d.single.fill(as[float32](dst[at:at+n]), words[2*at:]) })
	default:
		d.double.fill(as[float64](dst), words)
	}
	for i := done; i < len(dst); i++ {
		dst[i] = d.value(word64(words, i), 0)
	}
}

// gamma takes any shape. gamma64 has the same values for a shape above 1.
//
//parand:sampler unfused
type gamma struct {
	limits
	core  gammaCore
	scale float64
}

func (s *gamma) sample(w uint64) float64 { return s.finish(s.core.raised(w), w) }

//simd:each
func (s *gamma) finish(raised float64, w uint64) float64 {
	if s.core.isSmall() {
		return s.clamp(float64(raised * timesExp(s.scale, -s.core.drop(w))))
	}
	return s.clamp(float64(raised * s.scale))
}

func (s *gamma) sampleEach(dst []float64, words []uint32) {
	s.core.fillRaised(dst, words)
	s.finishEach(dst, dst, words)
}

//parand:sampler tuned unpooled
type gamma64 struct {
	table *tables.NormalTable64
	core  gammaCore
	scale float64
}

func (s *gamma64) sample(w uint64) float64 {
	return approx.Clamp(float64(s.core.accepted(s.table, w)*s.scale), math.SmallestNonzeroFloat64, math.MaxFloat64)
}

func (s *gamma64) fill(dst []float64, words []uint32) {
	one := func(i int) { dst[i] = s.sample(word64(words, i)) }
	for i := simd.Gamma64(dst, words, s.table, s.core.c, s.core.d, s.core.squeeze, s.scale, one); i < len(dst); i++ {
		one(i)
	}
}

// gamma32 takes its normal from the high word, and decides with the low one.
//
//parand:sampler tuned unpooled
type gamma32 struct {
	table                *[513][4]float32
	c, d, squeeze, scale float32
}

func (s *gamma32) sample(w uint64) float32 {
	normal, x := normal32{s.table, 0, s.c}, w
	for attempt := uint32(0); ; attempt++ {
		t, u := normal.sample(uint32(x>>32)), int32(uint32(x)>>1)
		if gammaSqueezes(t, float32(u), s.squeeze) || !gammaRejects(float64(t), float64(s.d), float64((float64(u)+0.5)*0x1p-31)) {
			return approx.Clamp32(float32(cubed(t, s.d)*s.scale), math.SmallestNonzeroFloat32, math.MaxFloat32)
		}
		x, _ = philox.Retry(w, 0, attempt)
	}
}

func (s *gamma32) fill(dst []float32, words []uint32) {
	var lows, highs [batchLength]uint32
	for i, pair := range pairs(words[:2*len(dst)]) {
		lows[i], highs[i] = pair[0], pair[1]
	}
	one := func(i int) { dst[i] = s.sample(word64(words, i)) }
	for i := simd.Gamma32(dst, lows[:], highs[:], s.table, s.c, s.d, s.squeeze, s.scale, one); i < len(dst); i++ {
		one(i)
	}
}
