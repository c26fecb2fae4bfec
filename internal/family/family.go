// Package family gives packages parand and gpu the distributions whose parameters can come
// from arrays. Package dist hides each in the handle of any one of its members.
package family

import (
	"fmt"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/handle"
)

// A Family also names its one or two parameters.
type Family struct {
	handle.Family
	Parameters []string
}

func of(member interface{ Words() int }, parameters ...string) Family {
	return Family{handle.Of(member).Family, parameters}
}

// Normal returns that family.
func Normal[T dist.Float]() Family {
	member, _ := dist.NewNormal[T](0, 1)
	return of(member, "mean", "sd")
}

// Gamma returns that family.
func Gamma[T dist.Float]() Family {
	member, _ := dist.NewGamma[T](1, 1)
	return of(member, "shape", "scale")
}

// Poisson returns that family.
func Poisson[T dist.Integer]() Family {
	member, _ := dist.NewPoisson[T](0)
	return of(member, "lambda")
}

// Binomial returns that family.
func Binomial[T dist.Integer]() Family {
	member, _ := dist.NewBinomial[T](0, 0)
	return of(member, "n", "p")
}

// Bernoulli returns that family.
func Bernoulli() Family {
	member, _ := dist.NewBernoulli[uint8](0)
	return of(member, "p")
}

// CheckLengths takes the number of values, and that of each parameter.
func (f Family) CheckLengths(n int, lengths ...int) error {
	for i, name := range f.Parameters {
		if lengths[i] != n && lengths[i] != 1 {
			return fmt.Errorf("%s has length %d, want 1 or the %d of the destination", name, lengths[i], n)
		}
	}
	return nil
}
