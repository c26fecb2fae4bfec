package dist

import (
	"math"
	"slices"
)

// Poisson is the distribution with P(k) = λ^k·e^-λ / k! for k = 0, 1, ….
//
// Method: up to λ = 2^19, two words look up an alias table of every value whose
// probability reaches 2^-65. Beyond, four words pick one of up to 4096 equal
// blocks of values from such a table, then a value in the block, which is accepted in
// proportion to its probability. It is never approximated by a normal.
//
// Each probability is right to a relative 1e-12, give or take 2^-64. Its inverse equals [PoissonQuantile].
type Poisson[T Integer] struct {
	counts[T, *Poisson[T]]
	lazy[T, poissonInverse[T], *poissonInverse[T]]
}

// NewPoisson returns the Poisson distribution with mean lambda, from 0 to 1e18.
// T must hold every value that can occur, which is up to about λ + 9√λ + 18.
//
//parand:distribution poisson lambda
//parand:summary counts with mean lambda, from 0 to 1e18
//parand:python poisson lam:lambda=1
//parand:range ≥ 0
//parand:method alias table; above a variance of 2^19, rejection from a table of blocks
//parand:words 2; 4 above a variance of 2^19
//parand:limits λ ≤ 1e18; each probability is within a relative 1e-12 plus 2^-64
//parand:numpy `poisson`
//parand:gonum `Poisson`
//parand:try x
//parand:bench lambda=100; lambda=4
func NewPoisson[T Integer](lambda float64) (*Poisson[T], error) {
	if err := either(checkInteger[T]("poisson"), checkPoisson(lambda)); err != nil {
		return nil, err
	}
	d := new(Poisson[T])
	d.inverse = newPoissonInverse[T](d, lambda)
	var most uint64
	if lambda <= tableLimit {
		most = d.buildTable(poissonWeights(lambda))
	} else {
		var c cells
		c.setPoisson(lambda)
		most = d.buildBlocks(c)
	}
	return finish(d, checkFits[T]("poisson", "lambda", lambda, most), "poisson lambda=%v", lambda)
}

func (d *Poisson[T]) traits() info {
	h := d.counts.traits()
	h.HasTable, h.Family = true, newPoissonFamily[T]()
	return h
}

// poissonReach is more than any value for a mean.
func poissonReach(lambda float64) float64 { return math.FMA(9.2, math.Sqrt(lambda), lambda+16) }

const maxLambda = 1e18

func checkPoisson(lambda float64) error {
	if !(lambda >= 0 && lambda <= maxLambda) {
		return paramError("poisson", "lambda", lambda, "0 to 1e18")
	}
	return nil
}

// poissonWeights walks out from the mode by P(k)/P(k−1) = λ/k. It returns the
// weights of the values from lowest on.
func poissonWeights(lambda float64) (lowest uint64, weights []float64) {
	// The mode's probability is within a factor of 2 of 1/spread.
	spread := math.Sqrt(math.FMA(2*math.Pi, lambda, 1))
	negligible := float64(spread * 0x1p-66)
	mode := math.Floor(lambda)

	weights = make([]float64, 0, 8*int(spread)+32)
	for k, w := mode, 1.0; k >= 0 && w > negligible; k-- {
		weights = append(weights, w)
		w = float64(w * (k / lambda))
	}
	slices.Reverse(weights)
	lowest = uint64(mode) + 1 - uint64(len(weights))
	for k, w := mode+1, lambda/(mode+1); w > negligible; k++ {
		weights = append(weights, w)
		w = float64(w * (lambda / (k + 1)))
	}
	return lowest, weights
}
