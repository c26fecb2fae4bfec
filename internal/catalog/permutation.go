package catalog

import (
	"fmt"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/sample"
)

// A Permutation is the Output of the entry perm. Unlike a distribution, it runs out of values, and
// one draw fixes all of them.
type Permutation interface {
	Output
	Len() uint64
	Fill(dst dtype.Values, p *sample.Permutation, start uint64) error
	FillBuffer(dst Buffer, p *sample.Permutation, start uint64) error
}

type permutation[T dist.Integer] struct {
	typed[T]
	n uint64
}

func (p permutation[T]) String() string { return fmt.Sprint("perm n=", p.n) }
func (permutation[T]) Dims() int        { return 1 }
func (p permutation[T]) Len() uint64    { return p.n }

func (permutation[T]) Fill(dst dtype.Values, p *sample.Permutation, start uint64) error {
	return sample.FillPermutation(dtype.View[T](dst), p, start)
}

func (permutation[T]) FillBuffer(dst Buffer, p *sample.Permutation, start uint64) error {
	return gpu.FillPermutation(Memory[T](dst), p, start)
}
