package gpu

import (
	"errors"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
)

// Pinned is host memory that a device reaches directly, so that copies are several times faster and
// can be queued. The system cannot page it out, so allocate only what you need.
type Pinned[T any] struct {
	memory *device.Resource
	values []T
}

// AllocPinned returns n zeros of pinned memory.
func AllocPinned[T any](d *Device, n int) (*Pinned[T], error) {
	action, err := describeValues[T]("pin", n)
	if err != nil {
		return nil, err
	}
	memory, p, err := d.core().AllocHost(action, n, sizeOf[T]())
	if err != nil {
		return nil, err
	}
	return &Pinned[T]{memory, unsafe.Slice((*T)(p), n)}, nil
}

// Values returns the memory itself. It must not be used during a queued copy, nor
// once p or its device is closed.
func (p *Pinned[T]) Values() []T { return p.values }

// Slice returns a part of p, as [Buffer.Slice] does.
func (p *Pinned[T]) Slice(start, end int) *Pinned[T] {
	return &Pinned[T]{p.memory, p.values[start:end:end]}
}

// Close waits for queued work and frees the memory.
func (p *Pinned[T]) Close() error {
	if p == nil {
		return nil
	}
	return p.memory.Close()
}

// QueueCopyFrom is [Buffer.CopyFrom] without the wait.
func (b *Buffer[T]) QueueCopyFrom(src *Pinned[T]) error {
	return b.queueCopy(src, func(s device.Session, at driver.Pointer, host []byte) error { return s.QueueToDevice(at, host) })
}

// QueueCopyTo is [Buffer.CopyTo] without the wait.
func (b *Buffer[T]) QueueCopyTo(dst *Pinned[T]) error {
	return b.queueCopy(dst, func(s device.Session, at driver.Pointer, host []byte) error { return s.QueueToHost(host, at) })
}

func (b *Buffer[T]) queueCopy(host *Pinned[T], transfer func(device.Session, driver.Pointer, []byte) error) error {
	if host == nil || host.memory == nil {
		return errors.New("gpu: copy: the pinned memory did not come from AllocPinned")
	}
	return b.copy(host.values, queues, transfer, host.memory)
}
