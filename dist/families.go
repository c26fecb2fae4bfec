//nolint:unused // genkernels translates the methods takes and element
package dist

import (
	"math"

	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/pmath"
)

// Each type here is a distinfo.Family: it gives element i the value that a function such as
// DrawNormal gives for element i of the arrays A and B. GPU kernels are translated from the methods takes,
// which reports whether parameters are good, and element. A family with one parameter gets it twice.

// firstBad returns the lowest index that check refuses, and why. It tries none if all are known to be good.
func firstBad(n int, allGood bool, check func(i int) error) (int, error) {
	if allGood {
		return 0, nil
	}
	for i := range n {
		if err := check(i); err != nil {
			return i, err
		}
	}
	return 0, nil
}

type normalFamily[T Float] struct{}

func (normalFamily[T]) Words() int { return floatWords[T]() }

func (normalFamily[T]) Check(o *anyarray.Set, n int) (int, error) {
	return firstBad(n, limits{-moderate, moderate}.hold(&o.A, n) && limits{0, moderate}.hold(&o.B, n), func(i int) error {
		var d Normal[T]
		return d.init(T(o.A.Float(i)), T(o.B.Float(i)))
	})
}

func (normalFamily[T]) takes(mean, sd T) bool {
	var d Normal[T]
	return d.init(mean, sd) == nil
}

//parand:sampler unrolled
type normalFamily32 struct{ normalFamily[float32] }

func (normalFamily32) element(mean, sd float32, w uint32) float32 {
	s := newNormal32(mean, sd)
	return s.sample(w)
}

func (normalFamily32) Map(o *anyarray.Set, n int) {
	var zs, a, b [anyarray.Batch]float32
	standard, means, sds := newNormal32(0, 1), singlesOf(&o.A, a[:n]), singlesOf(&o.B, b[:n])
	standard.fill(zs[:n], o.Words)
	for i := simd.Place32(zs[:n], sds, means); i < n; i++ {
		zs[i] = pmath.FMA32(zs[i], sds[i], means[i])
	}
	dst, _ := anyarray.View[float32](&o.Out)
	copy(dst, zs[:n])
}

//parand:sampler unrolled
type normalFamily64 struct{ normalFamily[float64] }

func (normalFamily64) element(mean, sd float64, w uint64) float64 {
	s := newNormal64(mean, sd)
	return s.sample(w)
}

func (normalFamily64) Map(o *anyarray.Set, n int) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	standardNormals(s.out[:n], o.Words)
	dst, _ := anyarray.View[float64](&o.Out)
	placeNormalEach(dst[:n], s.out[:], floatsOf(&o.A, s.a[:n]), floatsOf(&o.B, s.b[:n]))
}

//simd:each
func placeNormal(z, mean, sd float64) float64 { return math.FMA(z, sd, mean) }

// A gammaFamily works in float64 for both types.
type gammaFamily struct{ limits limits }

func (gammaFamily) Words() int { return 2 }

func (gammaFamily) takes(shape, scale float64) bool {
	return (shape == 0 || isShape(shape)) && scale >= 0 && scale <= math.MaxFloat64
}

func (f gammaFamily) Check(o *anyarray.Set, n int) (int, error) {
	return firstBad(n, limits{minShape, maxShape}.hold(&o.A, n) && positive[float64]().hold(&o.B, n), func(i int) error {
		if shape, scale := o.A.Float(i), o.B.Float(i); !f.takes(shape, scale) {
			return checkGamma(shape, scale)
		}
		return nil
	})
}

func (f gammaFamily) element(shape, scale float64, w uint64) float64 {
	return f.limits.gamma(shape, scale, w)
}

//simd:each
func (l *limits) gamma(shape, scale float64, w uint64) float64 {
	if shape == 0 || scale == 0 {
		return 0
	}
	s := gamma{*l, newGammaCore(shape), scale}
	return s.sample(w)
}

func (f gammaFamily) Map(o *anyarray.Set, n int) {
	var xs, a, b batch
	f.limits.gammaEach(xs[:n], floatsOf(&o.A, a[:n]), floatsOf(&o.B, b[:n]), o.Words)
	storeFloats(&o.Out, xs[:n])
}

// A poissonFamily takes the means whose values fit the type.
type poissonFamily struct{ greatest float64 }

func newPoissonFamily[T Integer]() poissonFamily {
	root := math.Sqrt(float64(largest[T]())+5) - 4.6 // inverts poissonReach
	return poissonFamily{min(math.Floor(root*root), maxLambda)}
}

func (poissonFamily) Words() int { return 2 }

func (f poissonFamily) takes(lambda, _ float64) bool { return lambda >= 0 && lambda <= f.greatest }

func (f poissonFamily) Check(o *anyarray.Set, n int) (int, error) {
	return firstBad(n, limits{0, f.greatest}.hold(&o.A, n), func(i int) error {
		if lambda := o.A.Float(i); !f.takes(lambda, 0) {
			return either(checkPoisson(lambda), paramErrorGiven("poisson", "lambda", lambda, "at most %v, or a wider type", f.greatest))
		}
		return nil
	})
}

func (poissonFamily) element(lambda, _ float64, w uint64) uint64 {
	return uint64(poissonQuantile(lambda, w))
}

func (poissonFamily) Map(o *anyarray.Set, n int) {
	var ks, a batch
	poissonQuantileEach(as[int64](ks[:n]), floatsOf(&o.A, a[:n]), o.Words)
	storeIntegers(&o.Out, as[uint64](ks[:n]))
}

// A binomialFamily reads n without its sign, so a negative one is above the greatest.
type binomialFamily struct {
	greatest uint64
	signed   bool
}

func newBinomialFamily[T Integer]() binomialFamily {
	return binomialFamily{min(largest[T](), math.MaxInt64), ^T(0) < 0}
}

func (binomialFamily) Words() int { return 4 }

func (f binomialFamily) takes(n uint64, p float64) bool { return n <= f.greatest && isProbability(p) }

func (f binomialFamily) Check(o *anyarray.Set, n int) (int, error) {
	allGood := limits{0, 1}.hold(&o.B, n)
	for i := 0; i < n && allGood; i++ {
		allGood = o.A.Uint(i) <= f.greatest
	}
	return firstBad(n, allGood, func(i int) error {
		if f.signed {
			return checkBinomial(o.A.Int(i), o.B.Float(i))
		}
		return checkBinomial(o.A.Uint(i), o.B.Float(i))
	})
}

func (binomialFamily) element(n uint64, p float64, first, second uint64) uint64 {
	return uint64(binomial(int64(n), p, first, second))
}

func (binomialFamily) Map(o *anyarray.Set, n int) {
	var ks [batchLength]int64
	var b batch
	for i := range n {
		ks[i] = int64(o.A.Uint(i))
	}
	binomials(ks[:n], ks[:], floatsOf(&o.B, b[:n]), o.Words)
	storeIntegers(&o.Out, as[uint64](ks[:n]))
}

//parand:sampler unrolled
type bernoulliFamily struct{ one uint64 } // the bits of a 1

func (bernoulliFamily) Words() int { return 2 }

func (bernoulliFamily) takes(p, _ float64) bool { return isProbability(p) }

func (bernoulliFamily) Check(o *anyarray.Set, n int) (int, error) {
	return firstBad(n, limits{0, 1}.hold(&o.A, n), func(i int) error { return checkProbability("bernoulli", o.A.Float(i)) })
}

func (f bernoulliFamily) element(p, _ float64, w uint64) uint64 { return -flip(p, w) & f.one }

// flip needs the exact sum only where the top 52 bits leave its carry in doubt.
//
//simd:each
func flip(p float64, w uint64) uint64 {
	if excess := math.Float64frombits(w>>12|1023<<52) - 2 + p; math.Abs(excess) > 0x1p-51 {
		return ^math.Float64bits(excess) >> 63
	}
	s := newBernoulli(p)
	return s.sample(w)
}

func (f bernoulliFamily) Map(o *anyarray.Set, n int) {
	var ks, a batch
	flips := as[uint64](ks[:n])
	flipEach(flips, floatsOf(&o.A, a[:n]), o.Words)
	for i := 0; f.one != 1 && i < n; i++ {
		flips[i] *= f.one
	}
	storeIntegers(&o.Out, flips)
}
