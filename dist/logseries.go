package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/sequence/philox"
	"github.com/parand-go/parand/pmath"
)

// LogSeries is the distribution with P(k) proportional to p^k/k for k = 1, 2, ….
//
// Method: a [Geometric] whose chance of success is (1−p)^u for a uniform u, from two words
// each (Kemp, "Efficient generation of logarithmically distributed pseudo-random
// variables", 1981). Each probability is right to within 1e-15.
type LogSeries[T Integer] struct {
	builtin[*LogSeries[T]]
	bySearch[T]
	sampler logSeries
}

// NewLogSeries returns the log-series distribution for 0 ≤ p < 1. T must hold every value
// that can occur, which is up to about 45/(1−p).
//
//parand:distribution logseries p
//parand:summary k from 1 on, in proportion to p^k/k
//parand:range 1 to 45/(1−p)
//parand:method Kemp's mixture of geometrics
//parand:words 4
//parand:limits each probability is within 1e-15
//parand:numpy `logseries`
//parand:try p
//parand:bench p=0.6
func NewLogSeries[T Integer](p float64) (*LogSeries[T], error) {
	d := new(LogSeries[T])
	d.inverse = newCountInverse[T](d, func() countLaw {
		logP := pmath.Log(p + 0x1p-1000)
		return countLaw{least: 1, mode: 1, most: math.MaxInt64, logMass: func(k int64, beyond float64) float64 {
			return math.FMA(float64(k-1)+beyond, logP, -pmath.Log(float64(k)+beyond))
		}}
	})
	return finish(d, either(checkInteger[T]("logseries"), d.init(p)), "logseries p=%v", p)
}

// DrawLogSeries draws one value of the distribution that [NewLogSeries] returns.
// It panics if a parameter is bad.
func DrawLogSeries[T Integer, S Source](source S, p float64) T {
	var d LogSeries[T]
	check(either(checkInteger[T]("logseries"), d.init(p)))
	return d.value(take(source, 4))
}

func (d *LogSeries[T]) traits() info { return info{Sampler: &d.sampler} }

func (d *LogSeries[T]) init(p float64) error {
	if !(p >= 0 && p < 1) {
		return paramError("logseries", "p", p, "0 to less than 1")
	}
	d.sampler = logSeries{approx.Log1p(-p), uint64(int64(exponentialEnd/-approx.Log(p+0x1p-1000, 0))) + 1}
	return checkFits[T]("logseries", "p", p, d.sampler.most)
}

func (*LogSeries[T]) wordsToDraw() int               { return 4 }
func (d *LogSeries[T]) value(first, second uint64) T { return T(d.sampler.sample(first, second)) }

// Map implements [Distribution].
func (d *LogSeries[T]) Map(dst []T, words []uint32) {
	for i := mapIntegers(dst, words, 4, d.sampler.sampleEach); i < len(dst); i++ {
		dst[i] = d.value(word128(words, i))
	}
}

type logSeries struct {
	logLeast float64 // of the chance of success
	most     uint64
}

func (s *logSeries) logSuccess(w uint64) float64 { return float64(s.logLeast * fraction(w)) }

func minusBelowOne(x float64) float64 {
	return -approx.Clamp(x, math.SmallestNonzeroFloat64, 1-0x1p-53)
}

//simd:each
func (s *logSeries) sample(a, b uint64) uint64 {
	return s.count(standardExponential(b), -approx.Log1p(minusBelowOne(approx.PositiveExp(s.logSuccess(a)))), a, b)
}

func (s *logSeries) count(wait, rate float64, a, b uint64) uint64 {
	if rate >= slowRate {
		return min(uint64(int64(wait/rate))+1, s.most)
	}
	wide := geometricWide{rate}
	x, y := philox.Retry(a, b, 0)
	return min(wide.count(wait, x, y), s.most)
}
