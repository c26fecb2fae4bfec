package catalog

import (
	"errors"
	"fmt"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/qmc"
)

// An Output is what an Entry builds: a [Distribution] or a [Permutation]. The Values and
// Buffers that its methods take must be of its Type.
type Output interface {
	fmt.Stringer
	Type() dtype.Type
	// Dims returns the number of values in a point, which is 1 except for a vector.
	Dims() int
	Alloc(device *gpu.Device, n int) (Buffer, error)
}

// A Distribution is a dist.Distribution or a dist.Vector whose type is known at run time.
type Distribution interface {
	Output
	// IsVector also holds for points of one value.
	IsVector() bool
	Words() int
	Info() *distinfo.Info
	Map(dst dtype.Values, words []uint32)
	Fill(g *parand.Generator, dst dtype.Values) error
	FillBuffer(g *parand.Generator, dst Buffer) error
	// Inverse returns nil if the distribution has no quantile function.
	Inverse() Distribution
	// TakesSobol reports whether it has what the two fills below need.
	TakesSobol() bool
	FillSobol(s *qmc.Sobol, dst dtype.Values, byDimension bool) error
	FillSobolBuffer(s *qmc.Sobol, dst Buffer, byDimension bool) error
}

// Erase hides the type of d's values.
func Erase[T dist.Number](d dist.Distribution[T]) Distribution { return scalar[T]{d: d} }

func scalarOf[T dist.Number](d dist.Distribution[T], err error) (Output, error) { return Erase(d), err }

type scalar[T dist.Number] struct {
	typed[T]
	d dist.Distribution[T]
}

func (s scalar[T]) String() string                       { return fmt.Sprint(s.d) }
func (scalar[T]) Dims() int                              { return 1 }
func (scalar[T]) IsVector() bool                         { return false }
func (s scalar[T]) Words() int                           { return s.d.Words() }
func (s scalar[T]) Info() *distinfo.Info                 { return distinfo.Of(s.d) }
func (s scalar[T]) Map(dst dtype.Values, words []uint32) { s.d.Map(dtype.View[T](dst), words) }

func (s scalar[T]) Fill(g *parand.Generator, dst dtype.Values) error {
	return parand.Fill(g, dtype.View[T](dst), s.d)
}

func (s scalar[T]) FillBuffer(g *parand.Generator, dst Buffer) error {
	return gpu.Fill(g, Memory[T](dst), s.d)
}

func (s scalar[T]) Inverse() Distribution {
	if invertible, ok := s.d.(dist.Invertible[T]); ok {
		return Erase(invertible.Inverse())
	}
	return nil
}

func (s scalar[T]) TakesSobol() bool {
	_, ok := s.d.(dist.Invertible[T])
	return ok
}

func (s scalar[T]) FillSobol(points *qmc.Sobol, dst dtype.Values, byDimension bool) error {
	if byDimension {
		return qmc.FillByDimension(points, dtype.View[T](dst), s.d.(dist.Invertible[T]))
	}
	return qmc.Fill(points, dtype.View[T](dst), s.d.(dist.Invertible[T]))
}

func (s scalar[T]) FillSobolBuffer(points *qmc.Sobol, dst Buffer, byDimension bool) error {
	if byDimension {
		return gpu.FillSobolByDimension(points, Memory[T](dst), s.d.(dist.Invertible[T]))
	}
	return gpu.FillSobol(points, Memory[T](dst), s.d.(dist.Invertible[T]))
}

func vectorOf[T dist.Number](d dist.Vector[T], err error) (Output, error) {
	return vector[T]{d: d}, err
}

type vector[T dist.Number] struct {
	typed[T]
	d dist.Vector[T]
}

func (v vector[T]) String() string                       { return fmt.Sprint(v.d) }
func (v vector[T]) Dims() int                            { return v.d.Dims() }
func (vector[T]) IsVector() bool                         { return true }
func (v vector[T]) Words() int                           { return v.d.Words() }
func (v vector[T]) Info() *distinfo.Info                 { return distinfo.Of(v.d) }
func (v vector[T]) Map(dst dtype.Values, words []uint32) { v.d.MapPoints(dtype.View[T](dst), words) }
func (vector[T]) Inverse() Distribution                  { return nil }

var errNoQuantile = errors.New("a vector has no quantile function")

func (vector[T]) TakesSobol() bool                               { return false }
func (vector[T]) FillSobol(*qmc.Sobol, dtype.Values, bool) error { return errNoQuantile }
func (vector[T]) FillSobolBuffer(*qmc.Sobol, Buffer, bool) error { return errNoQuantile }

func (v vector[T]) Fill(g *parand.Generator, dst dtype.Values) error {
	return parand.FillVectors(g, dtype.View[T](dst), v.d)
}

func (v vector[T]) FillBuffer(g *parand.Generator, dst Buffer) error {
	return gpu.FillVectors(g, Memory[T](dst), v.d)
}

// A correlated is the one vector that takes Sobol points.
type correlated[T dist.Float] struct {
	vector[T]
	normal *dist.MultivariateNormal[T]
}

var errByDimension = errors.New("a vector's coordinates stay together, and cannot be laid out by dimension")

func (correlated[T]) TakesSobol() bool { return true }

func (c correlated[T]) FillSobol(points *qmc.Sobol, dst dtype.Values, byDimension bool) error {
	if byDimension {
		return errByDimension
	}
	return qmc.FillVectors(points, dtype.View[T](dst), c.normal)
}

func (c correlated[T]) FillSobolBuffer(points *qmc.Sobol, dst Buffer, byDimension bool) error {
	if byDimension {
		return errByDimension
	}
	return gpu.FillSobolVectors(points, Memory[T](dst), c.normal)
}
