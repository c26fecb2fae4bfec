package qmc

import (
	"fmt"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/core/hidden"
)

// At returns the value that [Fill] gives for one dimension of one point, and panics if either index
// is out of range. It neither uses nor changes the position of s. So each thread of a kernel can
// take the point whose index is its own.
func At[T dist.Number, D dist.DrawableInverse[T, D]](s *Sobol, point uint64, dim int, d D) T {
	if dim < 0 || dim >= s.dims {
		panic(fmt.Errorf("qmc: dimension = %d, want 0 to %d", dim, s.dims-1))
	}
	tables := *hidden.Of(s)
	if point >= tables.Points() {
		panic(fmt.Errorf("qmc: point = %d, want 0 to %d", point, tables.Points()-1))
	}
	return dist.Quantile(d, tables.Scrambled(uint32(dim), point)|tables.Half(!distinfo.IsEven(d)))
}
