// Package device manages an open GPU: its memory, its queues and the launch of kernels. It does not
// know the types of the values. Packages gpu and curand are built on it.
package device

import (
	"errors"
	"fmt"
	"sync"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/backend/usercode"
)

// ErrClosed reports the use of something that is closed, or whose device is closed.
var ErrClosed = errors.New("already closed")

// A Device frees all that it holds when it is closed.
type Device struct {
	Name    string
	Default *Queue
	// LongestLaunch is the most values that one launch of the library may make, or 0 for any number.
	LongestLaunch uint64
	Stagers       fillcode.Stagers
	Processors    uint64
	// IsHost says that its memory is Go's, and that its work is done by Go rather than by kernels.
	IsHost bool

	context driver.Context
	self    *Resource // which every call needs
	closing sync.Mutex
	// utility does what must be complete before any queue goes on, without waiting for them.
	utility driver.Stream

	// mu guards these and the state of each Resource. It is never held across a call of the driver.
	mu     sync.Mutex
	idle   sync.Cond // a Resource has lost its last user
	held   map[*Resource]struct{}
	queues map[*Queue]struct{}

	loading     sync.Mutex // guards the rest
	kernels     map[fillcode.ID]driver.Kernel
	userKernels map[*usercode.Kernel]driver.Kernel
	tables      []table // least recently used first
}

// New takes over a context, and releases it on an error.
func New(name string, context driver.Context) (*Device, error) {
	d := &Device{
		Name: name, context: context, held: map[*Resource]struct{}{},
		kernels: map[fillcode.ID]driver.Kernel{}, userKernels: map[*usercode.Kernel]driver.Kernel{},
	}
	d.idle.L, d.self = &d.mu, &Resource{Device: d, kind: "device"}
	d.Default = &Queue{Resource: &Resource{Device: d, kind: "queue"}, open: d.self}
	d.queues = map[*Queue]struct{}{d.Default: {}}
	err := driver.Do(context, func(c driver.Current) error {
		traits, err := context.Traits()
		if err == nil {
			d.adapt(traits)
			d.utility, err = c.NewStream()
		}
		return err
	})
	if err != nil {
		return nil, errors.Join(err, context.Release())
	}
	d.keep("stream", func(c driver.Current) error { return c.On(d.utility).DestroyStream() })
	return d, nil
}

// valuesPerProcessor is what one multiprocessor makes in a launch under a watchdog. That is a tenth of a second for
// a sampler of 1,500 float64 operations, on a card that does four of them in a nanosecond.
const valuesPerProcessor = 1 << 18

func (d *Device) adapt(t driver.Traits) {
	d.Processors, d.IsHost = uint64(max(t.Processors, 1)), t.IsHost
	if local := t.LocalBytes >= fillcode.LocalBytes; local || t.SharedBytes >= fillcode.StageBytes {
		d.Stagers = fillcode.Stagers{Count: uint64(t.Processors), Local: local}
	}
	if t.Watchdog {
		d.LongestLaunch = valuesPerProcessor * d.Processors
	}
}

// Context returns the driver's handle, or 0 if the back end cannot share with other code.
func (d *Device) Context() uintptr {
	if context, shares := d.context.(driver.Sharing); shares {
		return context.Handle()
	}
	return 0
}

func borrower(c driver.Current) (driver.Borrower, error) {
	b, borrows := c.(driver.Borrower)
	if !borrows {
		return nil, fmt.Errorf("%w: only a CUDA device can share with other code", errors.ErrUnsupported)
	}
	return b, nil
}

// Close waits for queued work, and returns any failure of it that no wait has. Closing again does nothing.
func (d *Device) Close() error {
	d.closing.Lock()
	defer d.closing.Unlock()
	if !d.self.retire() {
		return nil
	}
	// Other code may keep the context alive, so each thing is freed by itself.
	var failures []error
	err := driver.Do(d.context, func(c driver.Current) error {
		problems := []error{c.WaitForAll()}
		for _, q := range d.openQueues() {
			failures = append(failures, d.Explain("close", q.owed().settle(c)))
		}
		for r := range d.held {
			problems = append(problems, r.free(c))
		}
		return errors.Join(problems...)
	})
	return errors.Join(append(failures, d.Explain("close", errors.Join(err, d.context.Release())))...)
}

// Do runs f in the device's context, unless the device or a resource that it needs is closed. None
// is freed before f returns.
func (d *Device) Do(action string, f func(driver.Current) error, needed ...*Resource) error {
	if d == nil {
		return fmt.Errorf("gpu: %s: the device is nil", action)
	}
	needed = with(make([]*Resource, 0, few), needed, d.self)
	if err := d.acquire(needed...); err != nil {
		return d.Explain(action, err)
	}
	defer d.leave(needed...)
	return d.Explain(action, driver.Do(d.context, f))
}

// Explain adds to an error where it happened, unless it is a [Failure]. It returns nil for nil.
func (d *Device) Explain(action string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := err.(Failure); ok { //nolint:errorlint // one that is wrapped has been explained
		return failure.Err
	}
	return fmt.Errorf("gpu: %s on %s: %w", action, d.Name, err)
}
