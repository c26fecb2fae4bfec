// Package perelement gives packages parand and gpu the distributions whose parameters can come from
// arrays. Package dist attaches each such family to the distinfo.Info of its distributions.
package perelement

import (
	"fmt"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/internal/core/distinfo"
)

// A Family is a distinfo.Family with the names of its one or two parameters.
type Family struct {
	distinfo.Family
	Parameters []string
	wrongType  error
}

func of(member interface{ Words() int }, err error, parameters ...string) Family {
	if err != nil {
		return Family{wrongType: err}
	}
	return Family{Family: distinfo.Of(member).Family, Parameters: parameters}
}

// Normal returns the family of normal distributions.
func Normal[T dist.Float]() Family {
	member, err := dist.NewNormal[T](0, 1)
	return of(member, err, "mean", "sd")
}

// Gamma returns the family of gamma distributions.
func Gamma[T dist.Float]() Family {
	member, err := dist.NewGamma[T](1, 1)
	return of(member, err, "shape", "scale")
}

// Poisson returns the family of Poisson distributions.
func Poisson[T dist.Integer]() Family {
	member, err := dist.NewPoisson[T](0)
	return of(member, err, "lambda")
}

// Binomial returns the family of binomial distributions.
func Binomial[T dist.Integer]() Family {
	member, err := dist.NewBinomial[T](0, 0)
	return of(member, err, "n", "p")
}

// Bernoulli returns the family of Bernoulli distributions.
func Bernoulli[T dist.Number]() Family {
	member, err := dist.NewBernoulli[T](0)
	return of(member, err, "p")
}

// CheckArrays checks the arrays of the destination and of each parameter. Call it before any other
// method.
func (f Family) CheckArrays(dst anyarray.Extent, parameters ...anyarray.Extent) error {
	for i, name := range f.Parameters {
		if length := parameters[i].Length; length != dst.Length && length != 1 {
			return fmt.Errorf("%s has length %d, want 1 or the %d of the destination", name, length, dst.Length)
		}
		if parameters[i].Straddles(dst) {
			return fmt.Errorf("%s overlaps the destination; pass a copy, or exactly the destination", name)
		}
	}
	return f.wrongType
}
