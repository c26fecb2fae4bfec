package gpu

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"sync"
	"unsafe"

	"github.com/parand-go/parand/internal/cuda"
)

// A Buffer is a run of values in device memory. The garbage collector does not
// free it: close it, or its device.
type Buffer[T any] struct {
	memory *allocation
	start  cuda.Pointer
	length int
}

// An allocation is the memory that a buffer and its slices share.
type allocation struct {
	device *Device
	base   cuda.Pointer // 0 if it is empty

	closing sync.RWMutex
	closed  bool
}

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// Alloc returns a buffer of n zeros. T is a number or a boolean or, for a kernel, an
// array or struct of those.
func Alloc[T any](d *Device, n int) (*Buffer[T], error) {
	b := &Buffer[T]{memory: &allocation{device: d}, length: n}
	err := d.do(fmt.Sprintf("allocate %d %v values", n, reflect.TypeFor[T]()), func(c cuda.Current) (err error) {
		switch {
		case sizeOf[T]() == 0 || holdsPointers(reflect.TypeFor[T]()):
			return errors.New("want numbers, or arrays or structs of them")
		case n < 0:
			return errors.New("want 0 or more")
		case n == 0:
			return nil
		case n > math.MaxInt/sizeOf[T]():
			return ErrOutOfMemory
		}
		if b.start, err = c.Alloc(b.bytes()); err != nil {
			return err
		}
		if err := c.Zero(b.start, b.bytes()); err != nil {
			return errors.Join(err, c.Free(b.start))
		}
		d.mu.Lock()
		defer d.mu.Unlock()
		b.memory.base, d.allocations[b.start] = b.start, struct{}{}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return b, nil
}

// Len returns the number of values.
func (b *Buffer[T]) Len() int { return b.length }

func (b *Buffer[T]) bytes() uint64 { return uint64(b.length) * uint64(sizeOf[T]()) }

// Slice returns the values from start up to end as a buffer that shares b's
// memory. Closing either closes both. Like a slice expression, it panics if the
// bounds are out of range.
func (b *Buffer[T]) Slice(start, end int) *Buffer[T] {
	if start < 0 || end < start || end > b.length {
		panic(fmt.Sprintf("gpu: slice bounds [%d:%d] out of range for a buffer of length %d", start, end, b.length))
	}
	return &Buffer[T]{b.memory, b.start + cuda.Pointer(start*sizeOf[T]()), end - start}
}

// Zero queues setting every value to zero.
func (b *Buffer[T]) Zero() error {
	return b.do("zero", func(c cuda.Current) error {
		if b.length == 0 {
			return nil
		}
		return c.Zero(b.start, b.bytes())
	})
}

// CopyFrom sets the buffer to src, which must have its length.
func (b *Buffer[T]) CopyFrom(src []T) error {
	return b.copy(src, func(c cuda.Current, host []byte) error { return c.CopyToDevice(b.start, host) })
}

// CopyTo waits for queued work and sets dst, which must have the buffer's
// length, to its values.
func (b *Buffer[T]) CopyTo(dst []T) error {
	return b.copy(dst, func(c cuda.Current, host []byte) error { return c.CopyToHost(host, b.start) })
}

func (b *Buffer[T]) copy(host []T, transfer func(cuda.Current, []byte) error) error {
	return b.do("copy", func(c cuda.Current) error {
		if len(host) != b.length {
			return fmt.Errorf("the slice has length %d, want the buffer's %d", len(host), b.length)
		}
		if b.length == 0 {
			return nil
		}
		return transfer(c, unsafe.Slice((*byte)(unsafe.Pointer(&host[0])), b.bytes()))
	})
}

// Close waits for queued work and frees the memory. Closing again, or after the
// device, does nothing.
func (b *Buffer[T]) Close() error {
	if b == nil || b.memory == nil {
		return nil
	}
	m, d := b.memory, b.memory.device
	m.closing.Lock()
	defer m.closing.Unlock()
	wasClosed := m.closed
	if m.closed = true; wasClosed || m.base == 0 {
		return nil
	}
	err := d.do("free", func(c cuda.Current) error {
		d.mu.Lock()
		delete(d.allocations, m.base)
		d.mu.Unlock()
		return c.Free(m.base)
	})
	if errors.Is(err, errDeviceClosed) {
		return nil
	}
	return err
}

// do runs f in the device's context, unless the buffer is closed.
func (b *Buffer[T]) do(action string, f func(cuda.Current) error) error {
	m := b.view().memory
	if err := m.hold(action); err != nil {
		return err
	}
	defer m.closing.RUnlock()
	return m.device.do(action, f)
}

// hold locks closing for reading, unless it fails.
func (m *allocation) hold(action string) error {
	if m == nil {
		return fmt.Errorf("gpu: %s: the buffer did not come from Alloc", action)
	}
	if m.closing.RLock(); m.closed {
		m.closing.RUnlock()
		return m.device.explain(action, fmt.Errorf("the buffer is %w", ErrClosed))
	}
	return nil
}

// anyBuffer is a Buffer of any type.
type anyBuffer interface{ view() bufferView }

type bufferView struct {
	memory      *allocation
	start       cuda.Pointer
	length      int
	elementSize uintptr
}

func (b *Buffer[T]) view() bufferView {
	if b == nil {
		return bufferView{elementSize: uintptr(sizeOf[T]())}
	}
	return bufferView{b.memory, b.start, b.length, uintptr(sizeOf[T]())}
}
