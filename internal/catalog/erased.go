package catalog

import (
	"fmt"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/qmc"
)

// A Distribution is a dist.Distribution or dist.Vector whose type is known at run time. The
// Values that it and its Buffers take must be of that Type.
type Distribution interface {
	fmt.Stringer
	Type() Type
	// Dims is 1 but for a vector, whose Words make that many values.
	Dims() int
	Words() int
	Handle() *distinfo.Handle
	Map(dst Values, words []uint32)
	Fill(g *parand.Generator, dst Values) error
	Alloc(device *gpu.Device, n int) (Buffer, error)

	// Inverse is nil without a quantile, and then FillSobol must not be called.
	Inverse() Distribution
	FillSobol(s *qmc.Sobol, dst Values, byDimension bool) error
}

// A Buffer is device memory that one Distribution fills.
type Buffer interface {
	Slice(start, end int) Buffer
	Fill(g *parand.Generator) error
	FillSobol(s *qmc.Sobol, byDimension bool) error
	CopyTo(dst Values) error
	Close() error
	Region() device.Region
}

// Erase hides the type of d's values.
func Erase[T dist.Number](d dist.Distribution[T]) Distribution {
	if erasing, ok := d.(interface{ erase() Distribution }); ok {
		return erasing.erase()
	}
	return erased[T]{d}
}

type erased[T dist.Number] struct{ d dist.Distribution[T] }

func (e erased[T]) String() string                 { return fmt.Sprint(e.d) }
func (e erased[T]) Type() Type                     { return typeOf[T]() }
func (e erased[T]) Dims() int                      { return 1 }
func (e erased[T]) Words() int                     { return e.d.Words() }
func (e erased[T]) Handle() *distinfo.Handle       { return distinfo.Of(e.d) }
func (e erased[T]) Map(dst Values, words []uint32) { e.d.Map(View[T](dst), words) }

func (e erased[T]) Fill(g *parand.Generator, dst Values) error {
	return parand.Fill(g, View[T](dst), e.d)
}

func (e erased[T]) Inverse() Distribution {
	if invertible, ok := e.d.(dist.Invertible[T]); ok {
		return Erase(invertible.Inverse())
	}
	return nil
}

func (e erased[T]) FillSobol(s *qmc.Sobol, dst Values, byDimension bool) error {
	if byDimension {
		return qmc.FillByDimension(s, View[T](dst), e.d.(dist.Invertible[T]))
	}
	return qmc.Fill(s, View[T](dst), e.d.(dist.Invertible[T]))
}

func (e erased[T]) Alloc(device *gpu.Device, n int) (Buffer, error) {
	memory, err := gpu.Alloc[T](device, n)
	if err != nil {
		return nil, err
	}
	return buffer[T]{memory, e.d, device}, nil
}

type buffer[T dist.Number] struct {
	memory *gpu.Buffer[T]
	d      dist.Distribution[T]
	device *gpu.Device
}

func (b buffer[T]) Slice(start, end int) Buffer {
	return buffer[T]{b.memory.Slice(start, end), b.d, b.device}
}
func (b buffer[T]) CopyTo(dst Values) error { return b.memory.CopyTo(View[T](dst)) }
func (b buffer[T]) Close() error            { return b.memory.Close() }

func (b buffer[T]) Region() device.Region { return device.In(b.memory) }

func (b buffer[T]) Fill(g *parand.Generator) error {
	if v, ok := b.d.(vector[T]); ok {
		return v.fillBuffer(g, b.memory)
	}
	return gpu.Fill(g, b.memory, b.d)
}

func (b buffer[T]) FillSobol(s *qmc.Sobol, byDimension bool) error {
	if byDimension {
		return gpu.FillSobolByDimension(s, b.memory, b.d.(dist.Invertible[T]))
	}
	return gpu.FillSobol(s, b.memory, b.d.(dist.Invertible[T]))
}
