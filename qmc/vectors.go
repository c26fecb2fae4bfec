package qmc

import (
	"errors"
	"fmt"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/core/parallel"
)

// FillVectors is [Fill] for a multivariate normal. Each coordinate gives a standard normal, and each d.Dims() of
// those go through d's Correlate. So s.Dims() must be a multiple of d.Dims(), such as the assets times the steps of a path.
func FillVectors[T dist.Float](s *Sobol, dst []T, d *dist.MultivariateNormal[T]) error {
	if distinfo.Of(d) == nil {
		return errors.New("qmc: the distribution is nil, or was not built by its constructor")
	}
	dims := d.Dims()
	if s != nil && s.dims%dims != 0 {
		return fmt.Errorf("qmc: the Sobol has %d dimensions, want a multiple of the distribution's %d", s.dims, dims)
	}
	normal, err := dist.NewNormal[T](0, 1)
	if err == nil {
		err = Fill(s, dst, normal)
	}
	if err != nil {
		return err
	}
	parallel.For(len(dst)/dims, minPiecePoints, s.threadsFor(len(dst)), func() func(start, end int) {
		return func(start, end int) { d.Correlate(dst[start*dims : end*dims]) }
	})
	return nil
}
