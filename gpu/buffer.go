package gpu

import (
	"fmt"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/core/hidden"
)

// A Buffer is an array of values in device memory. T is a number or a boolean or, for a kernel, an
// array or struct of those. The garbage collector does not free it: close it, or its device.
type Buffer[T any] struct{ bufferSlot }

type bufferSlot = hidden.Part[device.Region]

// anyBuffer is a Buffer of any type.
type anyBuffer interface {
	region() device.Region
	sliceType() reflect.Type
	anyValues() any
}

func (b *Buffer[T]) region() device.Region { return hidden.In(b) }
func (*Buffer[T]) sliceType() reflect.Type { return reflect.TypeFor[[]T]() }

func (b *Buffer[T]) anyValues() any { return b.values() }

// values returns a buffer of the CPU as a slice, which is valid during a session.
func (b *Buffer[T]) values() []T {
	if b.Len() == 0 {
		return []T{}
	}
	return unsafe.Slice((*T)(b.region().OnHost()), b.Len())
}

func bufferOf[T any](r device.Region) *Buffer[T] { return &Buffer[T]{hidden.New(r)} }

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// describeValues names n values for a message, and refuses a type that a device cannot hold.
func describeValues[T any](verb string, n int) (action string, err error) {
	t := reflect.TypeFor[T]()
	if action = verb + " " + strconv.Itoa(n) + " " + t.String() + " values"; t.Size() == 0 || holdsPointers(t) {
		return "", fmt.Errorf("gpu: %s: the element type is not supported; want numbers, or arrays or structs of them", action)
	}
	return action, nil
}

// Alloc returns a buffer of n zeros, on the device's default queue.
func Alloc[T any](d *Device, n int) (*Buffer[T], error) {
	action, err := describeValues[T]("allocate", n)
	if err != nil {
		return nil, err
	}
	r, err := d.core().Alloc(action, n, sizeOf[T]())
	if err != nil {
		return nil, err
	}
	return bufferOf[T](r), nil
}

// Wrap returns a buffer of the n values at a device address that other code owns, such
// as cudaMalloc gives. All of them must be mapped and writable, in the memory of this device or in
// managed or pinned memory. Closing the buffer does not free them, and does not wait.
func Wrap[T any](d *Device, pointer uintptr, n int) (*Buffer[T], error) {
	action, err := describeValues[T]("wrap", n)
	if err != nil {
		return nil, err
	}
	r, err := d.core().Wrap(action, driver.Pointer(pointer), n, sizeOf[T](), reflect.TypeFor[T]().Align())
	if err != nil {
		return nil, err
	}
	return bufferOf[T](r), nil
}

// Len returns the number of values.
func (b *Buffer[T]) Len() int { return b.region().Length }

// Pointer returns the device address of the first value, for other CUDA code. It is valid until the
// buffer is closed.
func (b *Buffer[T]) Pointer() uintptr { return uintptr(b.region().Start) }

// Slice returns the values from start up to end as a buffer that shares b's
// memory and queue. Closing either closes both. Like a slice expression, it panics
// if the bounds are out of range.
func (b *Buffer[T]) Slice(start, end int) *Buffer[T] {
	if start < 0 || end < start || end > b.Len() {
		panic(fmt.Sprintf("gpu: slice bounds [%d:%d] out of range for a buffer of length %d", start, end, b.Len()))
	}
	return bufferOf[T](b.region().Slice(start, end))
}

// On returns a buffer that shares b's memory, and whose work goes to q. Work on q does not wait for
// earlier work on b, unless you order the two with an [Event] or a wait.
func (b *Buffer[T]) On(q *Queue) *Buffer[T] {
	r := b.region()
	r.Queue = q.core()
	return bufferOf[T](r)
}

// Zero queues setting every value to zero.
func (b *Buffer[T]) Zero() error {
	r := b.region()
	return r.Do("zero", func(s device.Session) error {
		if r.Length == 0 {
			return nil
		}
		return s.Zero(r.Start, r.Bytes())
	})
}

// CopyFrom waits for the queue's work and sets the buffer to src, which must have its length.
func (b *Buffer[T]) CopyFrom(src []T) error {
	return b.copy(src, waits, func(s device.Session, at driver.Pointer, host []byte) error { return s.CopyToDevice(at, host) })
}

// CopyTo waits for the queue's work and sets dst, which must have the buffer's
// length, to its values. Like [Queue.Wait], it returns the error of a queued kernel.
func (b *Buffer[T]) CopyTo(dst []T) error {
	return b.copy(dst, waits, func(s device.Session, at driver.Pointer, host []byte) error { return s.CopyToHost(host, at) })
}

const waits, queues = true, false

func (b *Buffer[T]) copy(host []T, wait bool, transfer func(device.Session, driver.Pointer, []byte) error, needed ...*device.Resource) error {
	r := b.region()
	return r.Do("copy", func(s device.Session) error {
		if len(host) != r.Length {
			return fmt.Errorf("the slice has length %d, want the buffer's %d", len(host), r.Length)
		}
		if r.Length > 0 {
			if err := transfer(s, r.Start, device.BytesOf(host)); err != nil {
				return err
			}
		}
		if wait {
			return s.Settle()
		}
		return nil
	}, needed...)
}

// Close waits for queued work and frees the memory. Close does nothing if the buffer or its device
// is already closed.
func (b *Buffer[T]) Close() error { return b.region().Memory.Close() }
