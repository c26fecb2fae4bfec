package dist

import (
	"sync"

	"github.com/parand-go/parand/internal/core/anyarray"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// These functions bring the arrays of a family into the form that steps take, and back. Each takes up to a batch.

// A scratch spares a cheap family the zeroing of three batches.
type scratch struct{ out, a, b batch }

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// floatsOf returns as many elements as a buffer holds, in that buffer if need be.
func floatsOf(a *anyarray.Array, buffer []float64) []float64 {
	doubles, forAll := anyarray.View[float64](a)
	if forAll {
		return repeat(buffer, a.Float(0))
	} else if doubles != nil {
		return doubles[:len(buffer)]
	}
	singles, _ := anyarray.View[float32](a)
	for i := simd.ToFloat64(buffer, singles); i < len(buffer); i++ {
		buffer[i] = float64(singles[i])
	}
	return buffer
}

func singlesOf(a *anyarray.Array, buffer []float32) []float32 {
	singles, forAll := anyarray.View[float32](a)
	if forAll {
		return repeat(buffer, singles[0])
	}
	return singles[:len(buffer)]
}

func storeFloats(out *anyarray.Array, xs []float64) {
	if singles, _ := anyarray.View[float32](out); singles != nil {
		toFloat32s(singles[:len(xs)], xs)
		return
	}
	doubles, _ := anyarray.View[float64](out)
	copy(doubles, xs)
}

func storeIntegers(out *anyarray.Array, ks []uint64) {
	_ = storeIfOf[uint64](out, ks) || storeIfOf[uint32](out, ks) || storeIfOf[uint16](out, ks) || storeIfOf[uint8](out, ks)
}

func storeIfOf[T uint8 | uint16 | uint32 | uint64](out *anyarray.Array, ks []uint64) bool {
	dst, _ := anyarray.View[T](out)
	if dst != nil {
		narrow(dst[:len(ks)], ks)
	}
	return dst != nil
}

// hold reports whether n elements, of any number, lie within the limits.
func (l limits) hold(a *anyarray.Array, n int) bool {
	var buffer batch
	for at := 0; at < n; at += batchLength {
		part := a.From(at)
		xs := floatsOf(&part, buffer[:min(n-at, batchLength)])
		for _, x := range xs[simd.Within(xs, l.least, l.most):] {
			if !(x >= l.least && x <= l.most) {
				return false
			}
		}
	}
	return true
}
