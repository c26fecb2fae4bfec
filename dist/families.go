package dist

import (
	"math"

	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/pmath"
)

// Each type here is a distinfo.Family: it gives element i the value that a function such as
// DrawNormal gives for element i of the arrays A and B. GPU kernels are translated from the methods takes,
// which reports whether parameters are good, and element. A family with one parameter gets it twice.

// firstBad returns the lowest index that check refuses, and why.
func firstBad(n int, check func(i int) error) (int, error) {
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
	// Far from overflow, which is nearly always, there is no more to check.
	safe := float64(finite[T]().most * (1.0 / 16))
	return firstBad(n, func(i int) error {
		mean, sd := o.A.Float(i), o.B.Float(i)
		if math.Abs(mean) <= safe && sd >= 0 && sd <= safe {
			return nil
		}
		return new(Normal[T]).init(T(mean), T(sd))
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
	var zs [anyarray.Batch]float32
	standard := newNormal32(0, 1)
	standard.fill(zs[:n], o.Words)
	for i, z := range zs[:n] {
		o.Out.SetFloat(i, float64(pmath.FMA32(z, float32(o.B.Float(i)), float32(o.A.Float(i)))))
	}
}

//parand:sampler unrolled
type normalFamily64 struct{ normalFamily[float64] }

func (normalFamily64) element(mean, sd float64, w uint64) float64 {
	s := newNormal64(mean, sd)
	return s.sample(w)
}

func (normalFamily64) Map(o *anyarray.Set, n int) {
	var zs [anyarray.Batch]float64
	standardNormals(zs[:n], o.Words)
	for i, z := range zs[:n] {
		o.Out.SetFloat(i, math.FMA(z, o.B.Float(i), o.A.Float(i)))
	}
}

// A gammaFamily works in float64 for both types.
type gammaFamily struct{ limits limits }

func (gammaFamily) Words() int { return 2 }

func (gammaFamily) takes(shape, scale float64) bool {
	return isShape(shape) && scale > 0 && scale <= math.MaxFloat64
}

func (f gammaFamily) Check(o *anyarray.Set, n int) (int, error) {
	return firstBad(n, func(i int) error {
		if shape, scale := o.A.Float(i), o.B.Float(i); !f.takes(shape, scale) {
			return checkGamma(shape, scale)
		}
		return nil
	})
}

func (f gammaFamily) element(shape, scale float64, w uint64) float64 {
	s := gamma{f.limits, newGammaCore(shape), scale}
	return s.sample(w)
}

func (f gammaFamily) Map(o *anyarray.Set, n int) {
	var xs, scales, drops batch
	var forNormals wordBatch
	for i := range n {
		pairs(forNormals[:])[i] = pairOf(withoutSpare(word64(o.Words, i)))
	}
	standardNormals(xs[:n], forNormals[:])
	var anySmall bool
	for i, z := range xs[:n] {
		g, w := newGammaCore(o.A.Float(i)), word64(o.Words, i)
		if t := float64(z * g.c); gammaSqueezes(t, gammaSpare(w), g.squeeze) && !g.isExponential() {
			xs[i] = cubed(t, g.d)
		} else {
			xs[i] = g.raised(w)
		}
		scales[i], drops[i], anySmall = o.B.Float(i), g.invShape, anySmall || g.isSmall()
	}
	if anySmall {
		var waits batch
		fillUnitDrops(waits[:n], o.Words)
		for i, e := range waits[:n] {
			drops[i] = float64(e * drops[i])
		}
		timesExps(scales[:n], drops[:], -1)
	}
	for i, x := range xs[:n] {
		o.Out.SetFloat(i, f.limits.clamp(float64(x*scales[i])))
	}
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
	return firstBad(n, func(i int) error {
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
	var means [anyarray.Batch]float64
	var values [anyarray.Batch]int64
	for i := range n {
		means[i] = o.A.Float(i)
	}
	poissonQuantiles(values[:n], means[:n], o.Words)
	for i, k := range values[:n] {
		o.Out.Set(i, uint64(k))
	}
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
	return firstBad(n, func(i int) error {
		if f.signed {
			return checkBinomial(o.A.Int(i), o.B.Float(i))
		}
		return checkBinomial(o.A.Uint(i), o.B.Float(i))
	})
}

func (binomialFamily) element(n uint64, p float64, first, second uint64) uint64 {
	return uint64(binomial(int64(n), p, first, second))
}

func (f binomialFamily) Map(o *anyarray.Set, n int) {
	for i := range n {
		first, second := word128(o.Words, i)
		o.Out.Set(i, f.element(o.A.Uint(i), o.B.Float(i), first, second))
	}
}

//parand:sampler unrolled
type bernoulliFamily struct{}

func (bernoulliFamily) Words() int { return 2 }

func (bernoulliFamily) takes(p, _ float64) bool { return isProbability(p) }

func (bernoulliFamily) Check(o *anyarray.Set, n int) (int, error) {
	return firstBad(n, func(i int) error { return checkProbability("bernoulli", o.A.Float(i)) })
}

// element needs the exact sum only where the top 52 bits leave its carry in doubt.
func (bernoulliFamily) element(p, _ float64, w uint64) uint64 {
	if excess := math.Float64frombits(w>>12|1023<<52) - 2 + p; math.Abs(excess) > 0x1p-51 {
		return ^math.Float64bits(excess) >> 63
	}
	s := newBernoulli(p)
	return s.sample(w)
}

func (f bernoulliFamily) Map(o *anyarray.Set, n int) {
	for i := range n {
		o.Out.Set(i, f.element(o.A.Float(i), 0, word64(o.Words, i)))
	}
}
