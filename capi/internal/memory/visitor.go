package memory

import (
	"errors"
	"io"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/core/hidden"
)

// A Visitor is a queue that works on a caller's stream for the length of one call.
type Visitor struct {
	*Context
	Queue   *gpu.Queue
	buffers []io.Closer
}

// NewVisitor returns one for a single user at a time.
func (c *Context) NewVisitor() (*Visitor, error) {
	core, err := hidden.In(c.Device).NewVisitor()
	if err != nil {
		return nil, err
	}
	v := &Visitor{Context: c, Queue: new(gpu.Queue)}
	*hidden.Of(v.Queue) = core
	return v, nil
}

// Do sends the queue's work to a stream while f runs, and then closes the buffers that f has made.
func (v *Visitor) Do(stream uintptr, f func() error) (err error) {
	defer func() {
		for _, buffer := range v.buffers {
			err = errors.Join(err, buffer.Close())
		}
		v.buffers = v.buffers[:0]
	}()
	return hidden.In(v.Queue).Visit(driver.Stream(stream), f)
}

// Buffer returns an array on the visitor's queue, as a type of its size. An array on the host is copied.
func Buffer[T dist.Number](v *Visitor, a Array) (buffer *gpu.Buffer[T], err error) {
	if a.OnCUDA {
		buffer, err = gpu.Wrap[T](v.Device, a.Address, a.Length)
	} else {
		buffer, err = gpu.Alloc[T](v.Device, a.Length)
	}
	if err != nil {
		return nil, err
	}
	v.buffers, buffer = append(v.buffers, buffer), buffer.On(v.Queue)
	if !a.OnCUDA {
		err = buffer.CopyFrom(Slice[T](a))
	}
	return buffer, err
}
