// Package sampling holds what package sample shares with its counterpart on GPUs: its checks,
// and the steps for one element, whose methods Run are translated.
package sampling

import (
	"fmt"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/internal/sequence/feistel"
)

// CheckFill checks a request for n elements of a permutation of the given length, beginning at
// start.
func CheckFill[T dist.Integer](n int, start, length uint64) error {
	if start > length || uint64(n) > length-start {
		return fmt.Errorf("%d elements from %d on do not fit among %d", n, start, length)
	}
	return CheckIndices[T](length)
}

// CheckIndices refuses a type that cannot hold every index below a length.
func CheckIndices[T dist.Integer](length uint64) error {
	switch any(T(0)).(type) {
	case dist.Float16, dist.BFloat16:
		return fmt.Errorf("%T is a float, want an integer type", T(0))
	}
	if last := max(length, 1) - 1; T(last) < 0 || uint64(T(last)) != last {
		return fmt.Errorf("values reach %d, want a wider type than %T", last, T(0))
	}
	return nil
}

// Permute sets Out to the elements of a permutation from Start on.
type Permute struct {
	Network feistel.Network
	Start   uint64
}

// Run sets element i.
func (t Permute) Run(o *anyarray.Set, i int) {
	o.Out.Set(i, t.Network.At(t.Start+uint64(i)))
}

// Gather sets Out to A in the order of a permutation, whose items have Parts elements each.
type Gather struct {
	Network feistel.Network
	Parts   int
}

// Run sets element i.
func (t Gather) Run(o *anyarray.Set, i int) {
	item := i
	if t.Parts > 1 {
		item /= t.Parts
	}
	o.Out.Set(i, o.A.Uint(i+(int(t.Network.At(uint64(item)))-item)*t.Parts))
}

// Copy sets Out to A, which may be wider.
type Copy struct{}

// Run sets element i.
func (Copy) Run(o *anyarray.Set, i int) {
	o.Out.Set(i, o.A.Uint(i))
}
