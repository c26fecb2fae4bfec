package gpu

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/sequence/sobol"
	"github.com/parand-go/parand/qmc"
)

// FillSobol does what [qmc.Fill] does, on a device. The rules of [Fill] apply.
func FillSobol[T dist.Number](s *qmc.Sobol, dst *Buffer[T], d dist.Invertible[T]) error {
	return fillSobol(s, dst, d, false)
}

// FillSobolByDimension is [qmc.FillByDimension] on a device.
func FillSobolByDimension[T dist.Number](s *qmc.Sobol, dst *Buffer[T], d dist.Invertible[T]) error {
	return fillSobol(s, dst, d, true)
}

// FillSobolVectors is [qmc.FillVectors] on a device.
func FillSobolVectors[T dist.Float](s *qmc.Sobol, dst *Buffer[T], d *dist.MultivariateNormal[T]) error {
	region := dst.region()
	if region.IsOnHost() {
		return region.Do("fill", func(device.Session) error { return qmc.FillVectors(s, dst.values(), d) })
	}
	if err := qmc.FillVectors(s, nil, d); err != nil {
		return err
	}
	h, first := distinfo.Of(d), s.Position()
	correlation := sampler{Info: h, value: reflect.ValueOf(h.Correlation).Elem()}
	normal, err := dist.NewNormal[T](0, 1)
	if err == nil {
		correlation.Fill, err = kernelFor(correlation.value.Type(), region.Size)
	}
	if err == nil {
		err = FillSobol(s, dst, normal)
	}
	if err == nil {
		out := fillcode.Output{Address: uint64(region.Start), N: uint64(region.Length / d.Dims()), Size: uint64(region.Size), Dims: uint64(d.Dims())}
		err = region.Do("fill", func(q device.Session) error { return correlation.fill(q, sequence{}, 0, out) })
	}
	if err != nil {
		s.Seek(first)
	}
	return err
}

func fillSobol[T dist.Number](s *qmc.Sobol, dst *Buffer[T], d dist.Invertible[T], byDimension bool) error {
	if _, err := samplerOf(d, sizeOf[T]()); err != nil {
		return err
	}
	if err := distinfo.PrepareInverse(d); err != nil {
		return fmt.Errorf("gpu: fill: %w", err)
	}
	quantile, err := samplerOf(d.Inverse(), sizeOf[T]())
	if err != nil {
		return err
	}
	if s == nil {
		return errors.New("gpu: fill: the Sobol is nil")
	}
	tables, first, region := hidden.In(s), s.Position(), dst.region()
	if region.IsOnHost() {
		return region.Do("fill", func(device.Session) error {
			if byDimension {
				return qmc.FillByDimension(s, dst.values(), d)
			}
			return qmc.Fill(s, dst.values(), d)
		})
	}
	err = region.Do("fill", func(q device.Session) error {
		points, err := sobol.PointsIn(tables, region.Length)
		if err != nil {
			return err
		}
		if err := s.Skip(uint64(points)); err != nil || points == 0 {
			return err
		}
		out := fillcode.Output{Address: uint64(region.Start), N: uint64(points), Size: uint64(region.Size), Dims: uint64(tables.Dims)}
		return quantile.general().fillSobol(q, tables, first, out, byDimension)
	})
	if err != nil {
		s.Seek(first)
	}
	return err
}

func (s sampler) fillSobol(q device.Session, tables *sobol.Tables, first uint64, out fillcode.Output, byDimension bool) (err error) {
	column, pointBytes := uint64(0), out.Dims*out.Size
	if byDimension {
		column, pointBytes = out.N, out.Size
	}
	half, argument := tables.Half(!s.Even), reflect.ValueOf(tables).Elem()
	for left := out.N; left > 0 && err == nil; left -= out.N {
		if out.N = q.Part(left, out.Dims); s.Kind == fillcode.Tuned {
			err = s.run(q, s.Sobol(out, first, half, column), out.Size, argument)
		} else {
			err = s.run(q, s.Quantiles(out, first, half, column), out.Size, argument, tablesFor(s.Fill))
		}
		first, out.Address = first+out.N, out.Address+out.N*pointBytes
	}
	return err
}
