package dist

import (
	"math"

	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/pmath"
)

// Each type here is a handle.Family: it gives element i the value that the function such as
// DrawNormal gives for element i of the operands A and B. Run is for GPUs. It reports whether the
// parameters are good, and sets the element if there are words.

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

func (normalFamily[T]) Run(o *anyarray.Set, i int) bool {
	var d Normal[T]
	if d.init(T(o.A.Float(i)), T(o.B.Float(i))) != nil {
		return false
	}
	if len(o.Words) > 0 {
		w := uint64(o.Words[i])
		if sizeOf[T]() == 8 {
			w = word64(o.Words, i)
		}
		o.Out.SetFloat(i, float64(d.value(w, 0)))
	}
	return true
}

func (normalFamily[T]) Map(o *anyarray.Set, n int) {
	if sizeOf[T]() == 4 {
		var zs [anyarray.Batch]float32
		standard := newNormal32(0, 1)
		standard.fill(zs[:n], o.Words)
		for i, z := range zs[:n] {
			o.Out.SetFloat(i, float64(pmath.FMA32(z, float32(o.B.Float(i)), float32(o.A.Float(i)))))
		}
		return
	}
	var zs [anyarray.Batch]float64
	standardNormals(zs[:n], o.Words)
	for i, z := range zs[:n] {
		o.Out.SetFloat(i, math.FMA(z, o.B.Float(i), o.A.Float(i)))
	}
}

// A gammaFamily works in float64 for both types.
type gammaFamily struct{ limits limits }

func (gammaFamily) Words() int { return 2 }

func (gammaFamily) Check(o *anyarray.Set, n int) (int, error) {
	return firstBad(n, func(i int) error {
		if shape, scale := o.A.Float(i), o.B.Float(i); !isShape(shape) || !(scale > 0) || !isFinite(scale) {
			return checkGamma(shape, scale)
		}
		return nil
	})
}

func (f gammaFamily) Run(o *anyarray.Set, i int) bool {
	good := checkGamma(o.A.Float(i), o.B.Float(i)) == nil
	if good && len(o.Words) > 0 {
		s := gamma{f.limits, newGammaCore(o.A.Float(i)), o.B.Float(i)}
		o.Out.SetFloat(i, s.sample(word64(o.Words, i)))
	}
	return good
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

func (f poissonFamily) takes(lambda float64) bool { return lambda >= 0 && lambda <= f.greatest }

func (f poissonFamily) Check(o *anyarray.Set, n int) (int, error) {
	return firstBad(n, func(i int) error {
		if lambda := o.A.Float(i); !f.takes(lambda) {
			return either(checkPoisson(lambda), paramErrorGiven("poisson", "lambda", lambda, "at most %v, or a wider type", f.greatest))
		}
		return nil
	})
}

func (f poissonFamily) Run(o *anyarray.Set, i int) bool {
	lambda := o.A.Float(i)
	if f.takes(lambda) && len(o.Words) > 0 {
		o.Out.Set(i, uint64(poissonQuantile(lambda, word64(o.Words, i))))
	}
	return f.takes(lambda)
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

type binomialFamily struct{ signed bool }

func (binomialFamily) Words() int { return 4 }

func (f binomialFamily) check(o *anyarray.Set, i int) error {
	if f.signed {
		return checkBinomial(o.A.Int(i), o.B.Float(i))
	}
	return checkBinomial(o.A.Uint(i), o.B.Float(i))
}

func (f binomialFamily) Check(o *anyarray.Set, n int) (int, error) {
	return firstBad(n, func(i int) error { return f.check(o, i) })
}

func (binomialFamily) set(o *anyarray.Set, i int) {
	a, b := word128(o.Words, i)
	o.Out.Set(i, uint64(binomial(int64(o.A.Uint(i)), o.B.Float(i), a, b)))
}

func (f binomialFamily) Run(o *anyarray.Set, i int) bool {
	good := f.check(o, i) == nil
	if good && len(o.Words) > 0 {
		f.set(o, i)
	}
	return good
}

func (f binomialFamily) Map(o *anyarray.Set, n int) {
	for i := range n {
		f.set(o, i)
	}
}

type bernoulliFamily struct{}

func (bernoulliFamily) Words() int { return 2 }

func (bernoulliFamily) Check(o *anyarray.Set, n int) (int, error) {
	return firstBad(n, func(i int) error { return checkProbability("bernoulli", o.A.Float(i)) })
}

func (bernoulliFamily) set(o *anyarray.Set, i int) {
	s := newBernoulli(o.A.Float(i))
	o.Out.Set(i, s.sample(word64(o.Words, i)))
}

func (f bernoulliFamily) Run(o *anyarray.Set, i int) bool {
	good := checkProbability("bernoulli", o.A.Float(i)) == nil
	if good && len(o.Words) > 0 {
		f.set(o, i)
	}
	return good
}

func (f bernoulliFamily) Map(o *anyarray.Set, n int) {
	for i := range n {
		f.set(o, i)
	}
}
