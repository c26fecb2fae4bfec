package catalog

import (
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/core/hidden"
)

// A Buffer is device memory for one type of value.
type Buffer interface {
	Slice(start, end int) Buffer
	CopyTo(dst dtype.Values) error
	Close() error
	Device() *gpu.Device
	Region() device.Region
}

// Memory returns what is behind a Buffer of T.
func Memory[T dist.Number](b Buffer) *gpu.Buffer[T] { return b.(buffer[T]).Buffer }

// BufferOf is the reverse of [Memory].
func BufferOf[T dist.Number](memory *gpu.Buffer[T], device *gpu.Device) Buffer {
	return buffer[T]{memory, device}
}

type buffer[T dist.Number] struct {
	*gpu.Buffer[T]
	device *gpu.Device
}

func (b buffer[T]) Slice(start, end int) Buffer {
	return buffer[T]{b.Buffer.Slice(start, end), b.device}
}
func (b buffer[T]) CopyTo(dst dtype.Values) error { return b.Buffer.CopyTo(dtype.View[T](dst)) }
func (b buffer[T]) Device() *gpu.Device           { return b.device }
func (b buffer[T]) Region() device.Region         { return hidden.In(b.Buffer) }

// typed has the methods of an Output that depend only on its type.
type typed[T dist.Number] struct{}

func (typed[T]) Type() dtype.Type { return dtype.Of[T]() }

func (typed[T]) Alloc(device *gpu.Device, n int) (Buffer, error) {
	memory, err := gpu.Alloc[T](device, n)
	if err != nil {
		return nil, err
	}
	return buffer[T]{memory, device}, nil
}
