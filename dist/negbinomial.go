package dist

import (
	"math"

	"github.com/parand-go/parand/pmath"
)

// NegativeBinomial is the distribution of the failures before the nth success, in trials
// that each succeed with probability p. n need not be whole.
//
// Method: two words give a [Gamma] with shape n and scale (1−p)/p, and two more
// [DrawPoisson] with that mean.
type NegativeBinomial[T Integer] struct {
	builtin[*NegativeBinomial[T]]
	bySearch[T]
	sampler negativeBinomial
}

// NewNegativeBinomial returns the negative binomial distribution for 0 < p ≤ 1. T must hold
// every value that can occur, and the gamma must stay below 1e18.
//
//parand:distribution negbinomial n p
//parand:summary failures before the nth success
//parand:python negative_binomial n p
//parand:range ≥ 0
//parand:method a Poisson with a gamma for its mean
//parand:words 4
//parand:limits the Poisson's mean ≤ 1e18
//parand:numpy `negative_binomial`
//parand:try s, p
//parand:bench n=5 p=0.01; n=5 p=0.5
func NewNegativeBinomial[T Integer](n, p float64) (*NegativeBinomial[T], error) {
	d := new(NegativeBinomial[T])
	d.inverse = newCountInverse[T](d, func() countLaw { return negativeBinomialLaw(n, p) })
	return finish(d, either(checkInteger[T]("negbinomial"), d.init(n, p)), "negbinomial n=%v p=%v", n, p)
}

// DrawNegativeBinomial draws one value of the distribution that [NewNegativeBinomial] returns.
// It panics if a parameter is bad.
func DrawNegativeBinomial[T Integer, S Source](source S, n, p float64) T {
	var d NegativeBinomial[T]
	check(either(checkInteger[T]("negbinomial"), d.init(n, p)))
	return d.value(take(source, 4))
}

func (d *NegativeBinomial[T]) traits() info { return info{Sampler: &d.sampler} }

func (d *NegativeBinomial[T]) init(n, p float64) error {
	if err := checkShapeOrZero("negbinomial", "n", n); err != nil {
		return err
	}
	mean := gamma{limits{0, maxLambda}, newGammaCore(orOne(n)), float64((1 - p) / p)}
	if n == 0 {
		mean.most, mean.scale = 0, 0
	}
	greatest := float64(mean.core.greatest() * mean.scale)
	if !(p > 0 && p <= 1 && greatest <= maxLambda) {
		return paramErrorGiven("negbinomial", "p", p, "up to 1, and large enough for values below 1e18 with n = %v", n)
	}
	d.sampler = negativeBinomial{mean}
	return checkFits[T]("negbinomial", "p", p, uint64(int64(poissonReach(greatest))))
}

// negativeBinomialLaw is n/(n+k) times the binomial probability of n successes in n+k trials.
func negativeBinomialLaw(n, p float64) countLaw {
	if n == 0 || p == 1 {
		return certain(0)
	}
	q, logP, logQ := 1-p, pmath.Log(p), pmath.Log1p(-p)
	failures := float64(n * q)
	lost := math.FMA(n, 1-q-p, math.FMA(n, q, -failures)) // by rounding that product
	return countLaw{mode: int64(max(n-1, 0) * q / p), most: math.MaxInt64, logMass: func(k int64, beyond float64) float64 {
		exact := k &^ (1<<11 - 1)
		excess := math.FMA(float64(k-exact)+beyond, p, math.FMA(float64(exact), p, -failures)-lost)
		count := float64(k) + beyond
		logTrials := pmath.Log(n + count)
		return logPoisson(n, logTrials+logP, -excess) + logPoisson(count, logTrials+logQ, excess) - logPoisson(n+count, logTrials, 0) - logTrials
	}}
}

func (*NegativeBinomial[T]) wordsToDraw() int { return 4 }

func (d *NegativeBinomial[T]) value(first, second uint64) T {
	return T(d.sampler.sample(first, second))
}

// Map implements [Distribution].
func (d *NegativeBinomial[T]) Map(dst []T, words []uint32) {
	for i := mapIntegers(dst, words, 4, d.sampler.sampleEach); i < len(dst); i++ {
		dst[i] = d.value(word128(words, i))
	}
}

//parand:sampler unfused
type negativeBinomial struct{ mean gamma }

func (s *negativeBinomial) sample(a, b uint64) uint64 {
	return uint64(poissonQuantile(s.mean.sample(a), b))
}

func (s *negativeBinomial) sampleEach(dst []uint64, words []uint32) {
	var a, b wordBatch
	var means batch
	split(&a, &b, words, len(dst))
	s.mean.sampleEach(means[:len(dst)], a[:])
	poissonQuantileEach(as[int64](dst), means[:], b[:])
}
