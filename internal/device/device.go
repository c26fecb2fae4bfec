// Package device is an open GPU, without the types of its values: what it holds,
// its queues, and the launch of kernels. Packages gpu and curand are built on it.
package device

import (
	"errors"
	"fmt"
	"sync"

	"github.com/parand-go/parand/internal/bundle"
	"github.com/parand-go/parand/internal/cuda"
	"github.com/parand-go/parand/internal/kernels"
)

// ErrClosed reports the use of anything that has been closed, or whose device has.
var ErrClosed = errors.New("already closed")

var errDeviceClosed = fmt.Errorf("the device is %w", ErrClosed)

// A Device frees all that it holds when it is closed.
type Device struct {
	Name    string
	Default *Queue

	// use is held for reading by every call, and for writing to close anything.
	use     sync.RWMutex
	context *cuda.Context // nil once closed
	handle  uintptr
	// utility does what must be complete before any queue goes on, without waiting for them.
	utility cuda.Stream

	mu          sync.Mutex // guards the rest
	held        map[*Resource]struct{}
	queues      map[*Queue]struct{}
	kernels     map[kernels.ID]cuda.Kernel
	userKernels map[*bundle.Kernel]cuda.Kernel
	tables      tableCache
}

// New takes over a context, and releases it on an error.
func New(name string, context *cuda.Context) (*Device, error) {
	d := &Device{
		Name: name, context: context, handle: context.Handle(), held: map[*Resource]struct{}{},
		kernels: map[kernels.ID]cuda.Kernel{}, userKernels: map[*bundle.Kernel]cuda.Kernel{},
	}
	d.Default = &Queue{Resource: &Resource{Device: d, kind: "queue"}}
	d.queues = map[*Queue]struct{}{d.Default: {}}
	err := context.Do(func(c cuda.Current) (err error) {
		d.utility, err = c.NewStream()
		return err
	})
	if err != nil {
		return nil, errors.Join(err, context.Release())
	}
	d.keep("stream", func(c cuda.Current) error { return c.On(d.utility).DestroyStream() })
	return d, nil
}

// Context returns the CUcontext.
func (d *Device) Context() uintptr { return d.handle }

// Close waits for queued work. Closing again does nothing.
func (d *Device) Close() error {
	d.use.Lock()
	defer d.use.Unlock()
	if d.context == nil {
		return nil
	}
	// Other code may keep the context alive, so each thing is freed by itself.
	err := d.context.Do(func(c cuda.Current) error {
		problems := []error{c.WaitForAll(), d.tables.trim(c, 0)}
		for r := range d.held {
			problems = append(problems, r.free(c))
		}
		return errors.Join(problems...)
	})
	err = errors.Join(err, d.context.Release())
	d.context, d.held = nil, nil
	return d.Explain("close", err)
}

// Do runs f in the device's context, unless that or a resource that it needs is closed.
func (d *Device) Do(action string, f func(cuda.Current) error, needed ...*Resource) error {
	if d == nil {
		return fmt.Errorf("gpu: %s: the device is nil", action)
	}
	d.use.RLock()
	defer d.use.RUnlock()
	return d.doLocked(action, f, needed...)
}

func (d *Device) doLocked(action string, f func(cuda.Current) error, needed ...*Resource) error {
	for _, r := range needed {
		switch {
		case r.Device != d:
			return d.Explain(action, fmt.Errorf("the %s belongs to another Device", r.kind))
		case r.closed:
			return d.Explain(action, fmt.Errorf("the %s is %w", r.kind, ErrClosed))
		}
	}
	if d.context == nil {
		return d.Explain(action, errDeviceClosed)
	}
	return d.Explain(action, d.context.Do(f))
}

// Explain says where an error happened, if there is one.
func (d *Device) Explain(action string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("gpu: %s on %s: %w", action, d.Name, err)
}

// A Resource is anything that can be closed before its device.
type Resource struct {
	Device *Device
	kind   string
	free   func(cuda.Current) error // nil if it cannot be closed
	closed bool
}

// keep must be called during Do.
func (d *Device) keep(kind string, free func(cuda.Current) error) *Resource {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.keepLocked(kind, free)
}

func (d *Device) keepLocked(kind string, free func(cuda.Current) error) *Resource {
	r := &Resource{Device: d, kind: kind, free: free}
	d.held[r] = struct{}{}
	return r
}

// Close waits for the calls in progress. Closing again, or after the device, does nothing.
func (r *Resource) Close() error {
	if r == nil || r.free == nil {
		return nil
	}
	d := r.Device
	d.use.Lock()
	wasClosed := r.closed
	r.closed = true
	d.use.Unlock()
	if wasClosed {
		return nil
	}
	err := d.Do("close", r.release)
	if errors.Is(err, errDeviceClosed) {
		return nil
	}
	return err
}

// release frees a resource that no other call can be using.
func (r *Resource) release(c cuda.Current) error {
	r.Device.mu.Lock()
	delete(r.Device.held, r)
	r.Device.mu.Unlock()
	return r.free(c)
}
