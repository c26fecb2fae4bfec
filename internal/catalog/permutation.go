package catalog

import (
	"fmt"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/job/sampling"
	"github.com/parand-go/parand/internal/sequence/feistel"
	"github.com/parand-go/parand/sample"
)

// A Finite is the Distribution of an Entry that is so. It is good only for Settings.Open and Alloc.
type Finite interface {
	Distribution
	Len() uint64
	open(g *parand.Generator, dims int) (Source, error)
}

// A permutation is returned as a dist.Distribution, until it is erased.
type permutation[T dist.Integer] struct {
	dist.Distribution[T]
	n uint64
}

func perm[T dist.Integer](a *arguments) (dist.Distribution[T], error) {
	n := integer[uint64](a, "n")
	if n > feistel.MaxLength {
		a.reject("n", "0 to 2^63")
	}
	if err := sampling.CheckIndices[T](n); err != nil {
		return nil, fmt.Errorf("perm: n = %d: %w", n, err)
	}
	return permutation[T]{n: n}, nil
}

func (p permutation[T]) erase() Distribution { return erasedPermutation[T]{n: p.n} }

type erasedPermutation[T dist.Integer] struct {
	erased[T]
	n uint64
}

func (e erasedPermutation[T]) String() string { return fmt.Sprint("perm n=", e.n) }
func (erasedPermutation[T]) Words() int       { return 4 } // of its key
func (e erasedPermutation[T]) Len() uint64    { return e.n }

func (e erasedPermutation[T]) open(g *parand.Generator, dims int) (Source, error) {
	p, err := sample.NewPermutation(g, e.n)
	return &permutationSource[T]{p: p, dims: uint64(dims)}, err
}

type permutationSource[T dist.Integer] struct {
	p          *sample.Permutation
	dims, next uint64
}

func (s *permutationSource[T]) Points() uint64    { return s.p.Len() / s.dims }
func (s *permutationSource[T]) Seek(point uint64) { s.next = point * s.dims }

func (s *permutationSource[T]) take(n int) (start uint64) {
	start, s.next = s.next, s.next+uint64(n)
	return start
}

func (s *permutationSource[T]) Fill(dst Values) error {
	return sample.FillPermutation(View[T](dst), s.p, s.take(dst.Len()))
}

func (s *permutationSource[T]) FillBuffer(dst Buffer) error {
	memory := dst.(buffer[T]).memory
	return gpu.FillPermutation(memory, s.p, s.take(memory.Len()))
}
