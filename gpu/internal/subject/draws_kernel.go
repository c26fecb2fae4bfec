package subject

import (
	"math"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/pmath"
	"github.com/parand-go/parand/qmc"
)

// A Row is the output of one thread.
type Row struct {
	N      int
	Values [108]uint64
}

func put[T dist.Number](r *Row, x T) {
	switch {
	case T(1)/2 == 0:
		r.Values[r.N] = uint64(x)
	case !math.IsNaN(float64(x)):
		r.Values[r.N] = math.Float64bits(float64(x))
	}
	r.N++
}

// Built has a distribution for each sampler.
type Built struct {
	Bytes       *dist.Bits[uint8]
	Words       *dist.Bits[int64]
	Ints        [2]*dist.Int[int64]
	Uniform32   *dist.Uniform[float32]
	Uniform64   *dist.Uniform[float64]
	Normal32    *dist.Normal[float32]
	Normal64    *dist.Normal[float64]
	LogNormal32 *dist.LogNormal[float32]
	LogNormal64 *dist.LogNormal[float64]
	Poissons    []*dist.Poisson[uint64]
	Zipfs       []*dist.Zipf[int64]
}

// DrawBuilt draws from each.
//
//parand:kernel
func DrawBuilt(t *kernel.Thread, rows []Row, b Built) {
	r := &rows[t.Index]
	put(r, dist.Draw(&t.Rand, b.Bytes))
	put(r, dist.Draw(&t.Rand, b.Words))
	put(r, dist.Draw(&t.Rand, b.Ints[t.Index%2]))
	put(r, dist.Draw(&t.Rand, b.Uniform32))
	put(r, dist.Draw(&t.Rand, b.Uniform64))
	put(r, dist.Draw(&t.Rand, b.Normal32))
	put(r, dist.Draw(&t.Rand, b.Normal64))
	put(r, dist.Draw(&t.Rand, b.LogNormal32))
	put(r, dist.Draw(&t.Rand, b.LogNormal64))
	for _, d := range b.Poissons {
		put(r, dist.Draw(&t.Rand, d))
	}
	for _, d := range b.Zipfs {
		put(r, dist.Draw(&t.Rand, d))
	}
}

// DrawFree draws with parameters of the thread's own.
//
//parand:kernel
func DrawFree(t *kernel.Thread, rows []Row) {
	r, x := &rows[t.Index], t.Rand.Float32()
	t.Rand.Skip(t.Index % 11)
	// NVIDIA's assembler gets these wrong, if it sees the negations.
	a, b, c := int32(t.Rand.Uint32()), int32(t.Rand.Uint32()), int32(t.Rand.Uint32())
	put(r, max(-int16(t.Index<<14), int16(t.Index)))
	put(r, a+-b>>11)
	put(r, max(a, -c, b))
	put(r, t.Rand.Float64())
	put(r, t.Rand.IntN(int(t.Index)+1))
	put(r, dist.DrawInt(&t.Rand, -1, int64(1)<<(t.Index%63)))
	put(r, dist.DrawUniform(&t.Rand, x, 3))
	put(r, dist.DrawUniform(&t.Rand, -1, float64(x)))
	put(r, dist.DrawNormal(&t.Rand, 1, x))
	put(r, dist.DrawNormal(&t.Rand, float64(x), 2))
	put(r, dist.DrawLogNormal(&t.Rand, x, x))
	put(r, dist.DrawLogNormal(&t.Rand, 0, float64(x)))
	put(r, dist.DrawZipf(&t.Rand, int64(1)<<(t.Index%63), float64(2*x), 1))
	for exponent := range 30 {
		put(r, dist.DrawPoisson[int64](&t.Rand, math.Ldexp(float64(x), exponent*exponent/15)))
	}
}

type skipper interface {
	dist.Source
	Skip(n uint64)
}

func use[E skipper](r *Row, e E, skip uint64) {
	put(r, e.Uint32())
	e.Skip(skip)
	put(r, dist.DrawNormal(e, 0.0, 1))
}

func must[E any](e E, err error) E {
	if err != nil {
		panic(err)
	}
	return e
}

// Engines builds, skips and draws from each engine.
//
//parand:kernel
func Engines(t *kernel.Thread, rows []Row, given engine.XORWOW) {
	r, seed, i, skip := &rows[t.Index], t.Seed, t.Index, t.Rand.Uint64()
	use(r, &given, skip)
	use(r, new(engine.NewPhilox(seed, i, i)), skip)
	use(r, new(engine.NewThreefry2x32(seed, i, i)), skip)
	use(r, new(engine.NewThreefry4x32(seed, i, i)), skip)
	use(r, new(engine.NewThreefry2x64(seed, i, i)), skip)
	use(r, new(engine.NewThreefry4x64(seed, i, i)), skip)
	use(r, new(engine.NewXORWOW(seed, i, i)), skip)
	use(r, new(must(engine.NewMRG32k3a(seed, i, i))), skip)
	use(r, new(must(engine.NewMRG31k3p(seed, i, i))), skip)
	use(r, new(engine.NewLFSR113(seed, i, i)), skip)
	use(r, new(must(engine.NewLFSR113FromWords([4]uint32{9, 99, 999, 9999}, i, i))), skip)
	use(r, new(must(engine.NewXorshift64Star(seed, i, i))), skip)
	use(r, new(engine.NewTiledXoshiro(seed, i, i)), skip)
}

// Points takes the thread's point through quantiles and a bridge.
//
//parand:kernel
func Points(t *kernel.Thread, rows []Row, s *qmc.Sobol, b *Built, bridge *qmc.Bridge) {
	r := &rows[t.Index]
	put(r, qmc.At(s, t.Index, 0, b.Words))
	put(r, qmc.At(s, t.Index, 1, b.Ints[t.Index%2]))
	put(r, qmc.At(s, t.Index, 2, b.Uniform64))
	put(r, qmc.At(s, t.Index, 3, b.LogNormal32))
	for dim, d := range b.Poissons {
		put(r, qmc.At(s, t.Index, dim, d))
	}
	path := make([]float64, 16)[:bridge.Dims()]
	for dim := range path {
		bridge.Step(path, dim, qmc.At(s, t.Index, dim, b.Normal64))
	}
	for _, level := range path {
		put(r, level)
	}
}

// Elementary calls all of pmath, on any bits and on moderate numbers.
//
//parand:kernel
func Elementary(t *kernel.Thread, rows []Row) {
	r, u := &rows[t.Index], t.Rand.Float64()
	for _, x := range [...]float64{math.Float64frombits(t.Rand.Uint64()), dist.DrawNormal(&t.Rand, 0.0, 20), u} {
		sin, cos := pmath.Sincos(x)
		for _, y := range [...]float64{
			sin, cos, pmath.Erf(x), pmath.Erfc(x), pmath.Erfinv(x), pmath.Gamma(x), pmath.Cbrt(x), pmath.Hypot(x, u),
			pmath.Sinh(x), pmath.Cosh(x), pmath.Tanh(x), pmath.Asinh(x), pmath.Acosh(x), pmath.Atanh(x),
			pmath.Asin(x), pmath.Acos(x), pmath.Atan(x), pmath.Log2(x), pmath.Log10(x), pmath.Exp2(x),
			pmath.Exp(x), pmath.Expm1(x), pmath.Log(x), pmath.Log1p(x), pmath.Pow(x, u), pmath.Lgamma(x),
			pmath.Sin(x), pmath.Cos(x), pmath.Tan(x), pmath.Atan2(x, u), pmath.NormalCDF(x), pmath.NormalQuantile(x),
		} {
			put(r, y)
		}
		single := float32(x)
		for _, y := range [...]float32{pmath.Exp32(single), pmath.Log32(single), pmath.Sin32(single), pmath.FMA32(pmath.Cos32(single), single, 1)} {
			put(r, y)
		}
	}
}
