package dist

import (
	"fmt"

	"github.com/parand-go/parand/internal/numeric/intrinsic"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// Correlate replaces each d.Dims() independent standard normals by a point of d, and panics unless there are
// whole points. Use it for normals from Sobol points or a Brownian bridge; kernels can call it.
//
// A point's first normal sets its first coordinate. Each later normal sets the coordinate that the earlier ones
// explain least, so the first dimensions of a Sobol sequence carry the most. A singular covariance leaves the last normals unused.
func (d *MultivariateNormal[T]) Correlate(normals []T) {
	if d.words == 0 {
		panic(errNotBuilt)
	}
	if len(normals)%d.dims != 0 {
		panic(fmt.Errorf("dist: the slice has length %d, want a multiple of the point's %d", len(normals), d.dims))
	}
	if !intrinsic.Translated() {
		normals = normals[d.dims*d.correlateRows(normals):]
	}
	for at := 0; at < len(normals); at += d.dims {
		d.given.point(normals[at:at+d.dims], 0, 0)
	}
}

// correlateRows returns how many points the vector routines have done.
func (d *MultivariateNormal[T]) correlateRows(normals []T) int {
	return byRows(len(normals)/d.dims, d.dims, func(at, n int, rows []simd.Row) { d.given.fill(normals[at*d.dims:], n, rows) })
}

// A correlation is a sampler that takes its normals from its destination, and no words.
type correlation[T Float] struct {
	law   multivariateNormal[T]
	swaps []int32
}

// swapsOf returns the swaps, of each index in turn with a later one, that put the indices in the given order.
func swapsOf(order []int) []int32 {
	swaps, at, place := make([]int32, len(order)), make([]int, len(order)), make([]int, len(order))
	for i := range order {
		at[i], place[i] = i, i
	}
	for i, wanted := range order {
		j := place[wanted]
		swaps[i], at[j], place[at[i]] = int32(j), at[i], j
	}
	return swaps
}

func (s *correlation[T]) point(dst []T, _, _ uint64) {
	for i := len(s.swaps) - 1; i >= 0; i-- {
		j := s.swaps[i]
		dst[i], dst[j] = dst[j], dst[i]
	}
	s.law.combine(dst)
}

func (s *correlation[T]) fill(dst []T, n int, rows []simd.Row) {
	for j := range s.law.rank {
		for p := range n {
			rows[j][p] = float64(dst[p*len(s.swaps)+j])
		}
	}
	s.law.combineRows(dst, n, rows)
}
