package catalog

import (
	"fmt"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/core/distinfo"
)

// A Vector is the Distribution of points, even if they have one value.
type Vector interface {
	Distribution
	isVector()
}

// A vector lets a dist.Vector be returned as a dist.Distribution, until it is erased.
type vector[T dist.Number] struct{ dist.Vector[T] }

func (v vector[T]) Map(dst []T, words []uint32) { v.MapPoints(dst, words) }
func (v vector[T]) erase() Distribution         { return erasedVector[T]{erased[T]{v}, v.Vector} }

type erasedVector[T dist.Number] struct {
	erased[T]
	v dist.Vector[T]
}

func (e erasedVector[T]) String() string           { return fmt.Sprint(e.v) }
func (erasedVector[T]) isVector()                  {}
func (e erasedVector[T]) Dims() int                { return e.v.Dims() }
func (e erasedVector[T]) Handle() *distinfo.Handle { return distinfo.Of(e.v) }

func (e erasedVector[T]) Fill(g *parand.Generator, dst Values) error {
	return parand.FillVectors(g, View[T](dst), e.v)
}

func (v vector[T]) fillBuffer(g *parand.Generator, dst *gpu.Buffer[T]) error {
	return gpu.FillVectors(g, dst, v.Vector)
}

func mvNormal[T dist.Float](a *arguments) (dist.Distribution[T], error) {
	d, err := dist.NewMultivariateNormal[T](a.floats("mean"), a.floats("cov"))
	return vector[T]{d}, err
}

func dirichlet[T dist.Float](a *arguments) (dist.Distribution[T], error) {
	d, err := dist.NewDirichlet[T](a.floats("alpha"))
	return vector[T]{d}, err
}

func sphere[T dist.Float](a *arguments) (dist.Distribution[T], error) {
	d, err := dist.NewSphere[T](int(integer[int32](a, "dims")))
	return vector[T]{d}, err
}

func multinomial[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	d, err := dist.NewMultinomial(integer[T](a, "n"), a.floats("weights"))
	return vector[T]{d}, err
}

func mvHypergeometric[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	d, err := dist.NewMultivariateHypergeometric(a.counts("counts"), integer[T](a, "draws"))
	return vector[T]{d}, err
}
