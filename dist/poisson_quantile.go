package dist

import (
	"math"
	"math/bits"

	"github.com/parand-go/parand/internal/approx"
	"github.com/parand-go/parand/pmath"
)

// PoissonQuantile returns the least k for which P(X ≤ k) reaches p, for a Poisson
// X with mean lambda, from 0 to 1e18. It needs no table, so lambda may change with
// every call. p, from 0 to 1, stands for the middle of its cell of width 2^-64, so
// the result is finite at both ends. It never decreases as p increases.
//
// Method: an expansion in the normal quantile (Giles, "Algorithm 955: approximation
// of the inverse Poisson cumulative distribution function", 2016). Up to λ = 2^19, a
// result that is not clear of rounding is settled by summing the tail, in time
// proportional to √λ. Beyond, the expansion is as precise as its input.
//
// The result is exact unless the nearer tail's probability is within a relative
// 1e-11 of a step.
func PoissonQuantile(p, lambda float64) (int64, error) {
	if err := checkPoisson(lambda); err != nil {
		return 0, err
	}
	if !(p >= 0 && p <= 1) {
		return 0, paramError("poisson", "p", p, "0 to 1")
	}
	w := uint64(math.MaxUint64)
	if p < 1 {
		w = uint64(p * 0x1p64)
	}
	if lambda == 0 {
		return 0, nil
	}
	s := newPoissonExpansion(lambda, math.MaxUint64)
	if lambda > poissonTableLimit {
		return int64(s.sample(w)), nil
	}

	z := s.normal.sample(w)
	if lambda >= 16 && math.Abs(z)*s.invRoot < 0.25 {
		// The terms left out are below 1e-4 here.
		if x := s.offset(z); math.Abs(x-math.Floor(x)-0.5) < 0.499 {
			return int64(s.whole) + int64(math.Floor(x)), nil
		}
	}
	reached := func(k float64) bool { return poissonAtMost(k, lambda) >= float64((float64(w)+0.5)*0x1p-64) }
	if w >= 1<<63 {
		reached = func(k float64) bool { return poissonAbove(k, lambda) <= float64((float64(^w)+0.5)*0x1p-64) }
	}
	k := math.Floor(lambda)
	if lambda >= 16 { // below, this guess can be so far out that its probability underflows
		k = max(0, math.Floor(math.FMA(z, s.root, lambda)+math.FMA(z, z, 2)/6))
	}
	for k > 0 && reached(k-1) {
		k--
	}
	for !reached(k) {
		k++
	}
	return int64(k), nil
}

func poissonAtMost(k, lambda float64) (sum float64) {
	for term := poissonMass(k, lambda); k >= 0 && term > float64(sum*0x1p-60); k-- {
		sum, term = sum+term, float64(term*(k/lambda))
	}
	return sum
}

func poissonAbove(k, lambda float64) (sum float64) {
	for term := poissonMass(k+1, lambda); term > float64(sum*0x1p-60); k++ {
		sum, term = sum+term, float64(term*(lambda/(k+2)))
	}
	return sum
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
type poissonExpansion struct {
	normal                  normal64
	fraction, root, invRoot float64
	whole, most             uint64
}

func newPoissonExpansion(lambda float64, most uint64) poissonExpansion {
	root := math.Sqrt(lambda)
	return poissonExpansion{normal64{&normalTable64, 0, 1}, lambda - math.Floor(lambda), root, 1 / root, uint64(lambda), most}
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

// A cumulativeTable inverts a distribution on the integers from first on.
type cumulativeTable struct {
	// upper[i] is the last input that gives first+i.
	upper []uint64
	// guide[j] is the result for the first input whose top bits are j (Chen and
	// Asau, "On generating random variates from an empirical distribution", 1974).
	guide []uint32
	shift uint64
	first uint64
}

func newCumulativeTable(first uint64, weights []float64) cumulativeTable {
	units := make([]uint64, len(weights))
	heaviest, guideBits := shareOut(units, weights), max(10, bits.Len(uint(len(weights)))+2)
	t := cumulativeTable{guide: make([]uint32, 1<<guideBits+1), shift: uint64(64 - guideBits), first: first}
	last := uint64(math.MaxUint64)
	for i, n := range units {
		if n != 0 || i == heaviest {
			last += n
			t.upper = append(t.upper, last)
		} else if i < heaviest {
			t.first++
		}
	}
	i := 0
	for j := range 1 << guideBits {
		for t.upper[i] < uint64(j)<<t.shift {
			i++
		}
		t.guide[j] = uint32(i)
	}
	t.guide[1<<guideBits] = uint32(len(t.upper) - 1)
	return t
}

func (t *cumulativeTable) sample(w uint64) uint64 {
	j := uint32(w >> (t.shift & 63))
	low, high := t.guide[j], t.guide[j+1]
	for low < high {
		if middle := (low + high) >> 1; t.upper[middle] < w {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return t.first + uint64(low)
}

// A poissonInverse is the monotone form of a Poisson.
type poissonInverse[T Integer] struct {
	builtin
	table     cumulativeTable
	expansion poissonExpansion
}

func newPoissonInverse[T Integer](lambda float64) *poissonInverse[T] {
	d := new(poissonInverse[T])
	if lambda <= poissonTableLimit {
		d.table = newCumulativeTable(poissonWeights(lambda))
		d.builtin = newBuiltin(d, &d.table, 2)
	} else {
		d.expansion = newPoissonExpansion(lambda, largest[T]())
		d.builtin = newBuiltin(d, &d.expansion, 2)
	}
	return d
}

func (d *poissonInverse[T]) Map(dst []T, words []uint32) {
	for i := range dst {
		if w := word64(words, i); d.table.upper != nil {
			dst[i] = T(d.table.sample(w))
		} else {
			dst[i] = T(d.expansion.sample(w))
		}
	}
}
