package catalog

import (
	"fmt"
	"math/big"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/job/sampling"
	"github.com/parand-go/parand/internal/sequence/feistel"
)

// These builders take the place of generated ones, since their arguments are not simply a constructor's.

// buildInt takes a high that is one past the largest value of T.
func buildInt[T dist.Integer](a *arguments) (Output, error) {
	low, last := integer[T](a, "low"), new(big.Int).Sub(a.integer("high"), big.NewInt(1))
	if last.Cmp(a.integer("low")) < 0 {
		a.reject("high", fmt.Sprintf("more than low = %d", low))
	}
	return scalarOf[T](dist.NewIntClosed(low, narrow[T](a, "high", last)))
}

func buildZipf[T dist.Integer](a *arguments) (Output, error) {
	n, s, q := integer[T](a, "n"), float[float64](a, "s"), float[float64](a, "q")
	if a.values["key"] == "none" {
		return scalarOf[T](dist.NewZipf(n, s, q))
	}
	return scalarOf[T](dist.NewZipfKeys(n, s, q, integer[uint64](a, "key")))
}

func buildEmpirical[T dist.Number](a *arguments) (Output, error) {
	return scalarOf[T](dist.NewEmpirical(numbers[T](a, "values"), a.weightsOrNil()))
}

func (a *arguments) weightsOrNil() []float64 {
	if a.values["weights"] == "equal" {
		return nil
	}
	return a.floats("weights")
}

func buildMultivariateNormal[T dist.Float](a *arguments) (Output, error) {
	d, err := dist.NewMultivariateNormal[T](a.floats("mean"), a.floats("cov"))
	return correlated[T]{vector[T]{d: d}, d}, err
}

func buildPermutation[T dist.Integer](a *arguments) (Output, error) {
	n := integer[uint64](a, "n")
	if n > feistel.MaxLength {
		a.reject("n", "0 to 2^63")
	}
	if err := sampling.CheckIndices[T](n); err != nil {
		return nil, fmt.Errorf("perm: n = %d: %w", n, err)
	}
	return permutation[T]{n: n}, nil
}
