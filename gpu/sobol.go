package gpu

import (
	"reflect"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/device"
	"github.com/parand-go/parand/internal/kernels"
	"github.com/parand-go/parand/internal/sobol"
	"github.com/parand-go/parand/qmc"
)

// FillSobol is [qmc.Fill] on a device, as [Fill] is parand.Fill.
func FillSobol[T dist.Number](s *qmc.Sobol, dst *Buffer[T], d dist.Invertible[T]) error {
	return fillSobol(s, dst, d, false)
}

// FillSobolByDimension is [qmc.FillByDimension] on a device.
func FillSobolByDimension[T dist.Number](s *qmc.Sobol, dst *Buffer[T], d dist.Invertible[T]) error {
	return fillSobol(s, dst, d, true)
}

func fillSobol[T dist.Number](s *qmc.Sobol, dst *Buffer[T], d dist.Invertible[T], byDimension bool) error {
	if _, err := samplerOf(d, sizeOf[T]()); err != nil {
		return err
	}
	quantile, err := samplerOf(d.Inverse(), sizeOf[T]())
	if err != nil {
		return err
	}
	tables, first, region := sobol.Of(s), s.Position(), dst.region()
	err = region.Do("fill", func(q device.Session) error {
		points, err := sobol.PointsIn(tables, region.Length)
		if err != nil {
			return err
		}
		if err := s.Skip(uint64(points)); err != nil || points == 0 {
			return err
		}
		if quantile.Kind != kernels.Tuned {
			out := kernels.Output{Address: uint64(region.Start), N: uint64(points), Size: uint64(region.Size), Dims: uint64(tables.Dims)}
			return quantile.run(q, quantile.Quantiles(out, first, tables.Half(!quantile.Even), byDimension), out.Size, reflect.ValueOf(tables).Elem(), allTables())
		}
		launch := quantile.Sobol(uint64(region.Start), first, uint64(points), uint64(tables.Dims), tables.Half(!quantile.Even), byDimension)
		return quantile.run(q, launch, uint64(region.Size), reflect.ValueOf(tables).Elem())
	})
	if err != nil {
		s.Seek(first)
	}
	return err
}
