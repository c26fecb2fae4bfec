// Package perelement gives packages parand and gpu the distributions whose parameters can come
// from arrays. Package dist hides each in the handle of any one of its members.
package perelement

import (
	"fmt"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/internal/core/distinfo"
)

// A Family also names its one or two parameters.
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

// Normal returns that family.
func Normal[T dist.Float]() Family {
	member, err := dist.NewNormal[T](0, 1)
	return of(member, err, "mean", "sd")
}

// Gamma returns that family.
func Gamma[T dist.Float]() Family {
	member, err := dist.NewGamma[T](1, 1)
	return of(member, err, "shape", "scale")
}

// Poisson returns that family.
func Poisson[T dist.Integer]() Family {
	member, err := dist.NewPoisson[T](0)
	return of(member, err, "lambda")
}

// Binomial returns that family.
func Binomial[T dist.Integer]() Family {
	member, err := dist.NewBinomial[T](0, 0)
	return of(member, err, "n", "p")
}

// Bernoulli returns that family.
func Bernoulli[T dist.Integer]() Family {
	member, err := dist.NewBernoulli[T](0)
	return of(member, err, "p")
}

// CheckArrays must come before any other method. It takes the destination, and each parameter.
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
