package dist

import (
	"fmt"
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/pmath"
)

// PoissonQuantile returns the least k for which P(X ≤ k) reaches p, for a Poisson X with mean
// lambda, from 0 to 1e18. It needs no table, so lambda may change with every call. p, from 0 to 1,
// stands for the middle of its cell of width 2^-64, so the result is finite at both ends. It never
// decreases as p increases.
//
// Method: a search from 0 below λ = 16, and from there an expansion in the normal quantile (Giles,
// "Algorithm 955: approximation of the inverse Poisson cumulative distribution function", 2016). Up
// to λ = 2^19, a result that the error of these methods leaves in doubt is settled by summing the
// tail, in time proportional to √λ. Beyond, the expansion is as precise as its input.
//
// The result is exact unless the nearer tail's probability is within a relative 1e-11 of a step of
// the distribution function.
func PoissonQuantile(p, lambda float64) (int64, error) {
	var d freePoisson
	if err := d.init(lambda); err != nil {
		return 0, err
	}
	if !(p >= 0 && p <= 1) {
		return 0, paramError("poisson", "p", p, "0 to 1")
	}
	w := uint64(math.MaxUint64)
	if p < 1 {
		w = uint64(p * 0x1p64)
	}
	return d.quantile(w), nil
}

// DrawPoisson returns a Poisson value for a mean from 0 to 1e18, and panics for any other. It is
// [PoissonQuantile] of two words. [NewPoisson] is faster for a fixed mean, and gives other values
// of the same distribution. T must hold λ + 9.2√λ + 16.
func DrawPoisson[T Integer, S Source](source S, lambda float64) T {
	var d freePoisson
	check(either(checkInteger[T]("poisson"), d.init(lambda)))
	if sizeOf[T]() < 8 && !newPoissonFamily[T]().takes(lambda, 0) {
		check(paramError("poisson", "lambda", lambda, "less, or a wider type"))
	}
	return T(d.value(take(source, d.wordsToDraw())))
}

// freePoisson inverts without a table. Threads of a GPU nearly always take the
// same path through it, which they would not with rejection.
type freePoisson struct {
	lambda, expLambda, root, invRoot float64
}

const poissonSearchLimit = 16

func (d *freePoisson) init(lambda float64) error {
	if err := checkPoisson(lambda); err != nil {
		return err
	}
	d.set(lambda)
	return nil
}

func (d *freePoisson) set(lambda float64) {
	if d.lambda = lambda; lambda < poissonSearchLimit {
		d.expLambda = approx.Exp(lambda)
	} else {
		d.setRoots()
	}
}

func (d *freePoisson) setRoots() {
	d.root = math.Sqrt(d.lambda)
	d.invRoot = 1 / d.root
}

//simd:each
func poissonQuantile(lambda float64, w uint64) int64 {
	var d freePoisson
	d.set(lambda)
	return d.quantile(w)
}

func (*freePoisson) wordsToDraw() int          { return 2 }
func (d *freePoisson) value(w, _ uint64) int64 { return d.quantile(w) }

func (d *freePoisson) quantile(w uint64) int64 {
	var g poissonGuess
	if d.lambda < poissonSearchLimit {
		k, isClear := d.search(w)
		g = poissonGuess{int64(int32(k)), isClear}
	} else {
		g = d.expand(standardNormal(w))
	}
	return d.settle(g, w)
}

type poissonGuess struct {
	k       int64
	isClear bool // of rounding errors
}

func (d *freePoisson) settle(g poissonGuess, w uint64) int64 {
	if g.isClear {
		return g.k
	}
	return int64(int32(settlePoisson(float64(int32(g.k)), d.lambda, w)))
}

func (d *freePoisson) expand(z float64) poissonGuess {
	whole := math.Floor(d.lambda)
	s := poissonExpansion{fraction: d.lambda - whole, root: d.root, invRoot: d.invRoot}
	x := s.offset(z)
	k := math.Floor(x)
	switch {
	case d.lambda > tableLimit:
		return poissonGuess{int64(whole) + int64(k), true}
	case z*z > d.lambda: // the expansion diverges
		return poissonGuess{int64(int32(whole)), false}
	}
	return poissonGuess{int64(int32(whole + k)), math.Abs(x-k-0.5) < 0.5-d.expansionError(z)}
}

// expansionError is twice the largest error of offset that SciPy shows for z² ≤ λ,
// plus room for the error of settlePoisson.
func (d *freePoisson) expansionError(z float64) float64 {
	t := float64(math.FMA(z, z, 3) * d.invRoot)
	return math.FMA(t*t*(t*t), d.invRoot*d.invRoot*0x1p-11, 0x1p-22)
}

// search keeps (u − P(X ≤ k))·e^λ·k! and λ^k, and so needs no division. It also
// reports whether u is further from both ends of its step than rounding can reach.
func (d *freePoisson) search(w uint64) (k float64, isClear bool) {
	const margin = 0x1p-20
	u := float64(float64(int64(w>>1)) * 0x1p-63)
	if u > 1-margin {
		return math.Floor(d.lambda), d.lambda == 0
	}
	excess, step := math.FMA(u, d.expLambda, -1), 1.0
	for excess > 0 {
		k++
		step = float64(step * d.lambda)
		excess = math.FMA(excess, k, -step)
	}
	return k, -excess > step*margin && -excess < step*(1-margin) || d.lambda == 0
}

// settlePoisson walks from a guess to the quantile: first down, then up. One loop does
// both, since a GPU's compiler makes a copy of a function for each call.
//
//simd:rare
func settlePoisson(k, lambda float64, w uint64) float64 {
	for down := min(max(k, 0), 1); ; {
		switch reaches := poissonReaches(k-down, lambda, w); {
		case reaches && down == 0:
			return k
		case reaches:
			k, down = k-1, min(k-1, 1)
		default:
			k, down = k+1-down, 0
		}
	}
}

// poissonReaches reports whether P(X ≤ k) reaches the middle of cell w. It sums the nearer tail.
func poissonReaches(k, lambda float64, w uint64) bool {
	sum, term := 0.0, poissonMass(k+float64(int32(w>>63)), lambda)
	if w < 1<<63 {
		for ; k >= 0 && term > float64(sum*0x1p-60); k-- {
			sum, term = sum+term, float64(term*(k/lambda))
		}
		return sum >= float64((float64(w)+0.5)*0x1p-64)
	}
	for ; term > float64(sum*0x1p-60); k++ {
		sum, term = sum+term, float64(term*(lambda/(k+2)))
	}
	return sum <= float64((float64(^w)+0.5)*0x1p-64)
}

// poissonMass returns P(X = k), by Stirling's series unless k is small.
func poissonMass(k, lambda float64) float64 {
	if k < 16 {
		mass := approx.Exp(-lambda)
		for i := 1.0; i <= k; i++ {
			mass = float64(mass * (lambda / i))
		}
		return mass
	}
	r := 1 / (k * k)
	stirling := math.FMA(r, math.FMA(r, math.FMA(r, math.FMA(r, 1.0/1188, -1.0/1680), 1.0/1260), -1.0/360), 1.0/12) / k
	deviance := math.FMA(k, pmath.Log1p((k-lambda)/lambda), lambda-k)
	return approx.Exp(-(deviance + stirling)) / math.Sqrt(2*math.Pi*k)
}

// poissonExpansion inverts the incomplete gamma function as a series in 1/√λ.
//
//parand:sampler tuned
//parand:curand xorwow philox4x32-10 mrg32k3a mtgp32 mt19937
//parand:widen 1U << 31
type poissonExpansion struct {
	normal                  normal64
	fraction, root, invRoot float64
	whole, most             uint64
}

func newPoissonExpansion(lambda float64, most uint64) poissonExpansion {
	root := math.Sqrt(lambda)
	return poissonExpansion{newNormal64(0, 1), lambda - math.Floor(lambda), root, 1 / root, uint64(lambda), most}
}

// offset returns x − ⌊λ⌋ for the x with Q(x, λ) = Φ(z); the quantile is ⌊x⌋. The
// coefficients were found with mpmath. Beyond λ = 2^19 the next term is below 1e-13.
func (s *poissonExpansion) offset(z float64) float64 {
	y, e := float64(z*z), s.invRoot
	sum := float64(z * math.FMA(y, math.FMA(y, math.FMA(y, -11237.0/43545600, -165779.0/195955200), 2647909.0/293932800), 274867.0/146966400))
	sum = math.FMA(e, sum, math.FMA(y, math.FMA(y, math.FMA(y, 19.0/34020, 5.0/3024), -5189.0/408240), -16.0/25515))
	sum = math.FMA(e, sum, z*math.FMA(y, math.FMA(y, -23.0/17280, -137.0/38880), 671.0/38880))
	sum = math.FMA(e, sum, math.FMA(y, math.FMA(y, 1.0/270, 7.0/810), -8.0/405))
	sum = math.FMA(e, sum, z*math.FMA(y, -1.0/72, -1.0/36))
	sum = math.FMA(e, sum, math.FMA(y, 1.0/6, 1.0/3))
	return math.FMA(z, s.root, sum+s.fraction)
}

func (s *poissonExpansion) sample(w uint64) uint64 {
	return min(s.whole+uint64(int64(math.Floor(s.offset(s.normal.sample(w))))), s.most)
}

func newPoissonCumulative(lambda float64) cumulativeTable {
	lowest, weights := poissonWeights(lambda)
	units := make([]uint64, len(weights))
	return newCumulativeTable(lowest, units, shareOut(units, weights))
}

// A poissonInverse is the monotone form of a Poisson.
type poissonInverse[T Integer] struct {
	builtin[*poissonInverse[T]]
	deferred
	table     cumulativeTable
	expansion poissonExpansion
}

func newPoissonInverse[T Integer](of fmt.Stringer, lambda float64) *poissonInverse[T] {
	d := new(poissonInverse[T])
	d.build = func() error {
		if lambda <= tableLimit {
			d.table = newPoissonCumulative(lambda)
		} else {
			d.expansion = newPoissonExpansion(lambda, largest[T]())
		}
		return finishInverse(d, of, nil)
	}
	return d
}

func (d *poissonInverse[T]) traits() info {
	if len(d.table.upper) > 0 {
		return info{Sampler: &d.table}
	}
	return info{Sampler: &d.expansion}
}

func (*poissonInverse[T]) wordsToDraw() int { return 2 }

func (d *poissonInverse[T]) quantile(u uint64) T {
	if len(d.table.upper) > 0 {
		return T(d.table.sample(u))
	}
	return T(d.expansion.sample(u))
}

func (d *poissonInverse[T]) Map(dst []T, words []uint32) {
	for i := range dst {
		dst[i] = d.quantile(word64(words, i))
	}
}
