package device

import (
	"errors"
	"fmt"

	"github.com/parand-go/parand/internal/backend/driver"
)

// A Resource is anything that must not be freed while a call uses it.
type Resource struct {
	Device  *Device
	kind    string
	free    func(driver.Current) error // nil if it holds nothing
	address driver.Pointer             // if it is device memory of our own
	users   int
	closed  bool
}

// keep must be called during Do.
func (d *Device) keep(kind string, free func(driver.Current) error) *Resource {
	d.mu.Lock()
	defer d.mu.Unlock()
	r := &Resource{Device: d, kind: kind, free: free}
	d.held[r] = struct{}{}
	return r
}

// acquire counts a user of all the resources, or of none.
func (d *Device) acquire(needed ...*Resource) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, r := range needed {
		switch {
		case r.Device != d:
			return fmt.Errorf("the %s belongs to another Device", r.kind)
		case r.closed:
			return fmt.Errorf("the %s is %w", r.kind, ErrClosed)
		}
	}
	for _, r := range needed {
		r.users++
	}
	return nil
}

func (d *Device) leave(acquired ...*Resource) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, r := range acquired {
		if r.users--; r.users == 0 && r.closed {
			d.idle.Broadcast()
		}
	}
}

// retire refuses new users and waits for the present ones. It reports whether it was the first to.
func (r *Resource) retire() bool {
	d := r.Device
	d.mu.Lock()
	defer d.mu.Unlock()
	wasClosed := r.closed
	for r.closed = true; r.users > 0; {
		d.idle.Wait()
	}
	return !wasClosed
}

// Close waits for the calls that use r. Closing again, or after the device, does nothing.
func (r *Resource) Close() error {
	if r == nil || !r.retire() || r.free == nil {
		return nil
	}
	if err := r.Device.Do("close", r.release); !errors.Is(err, ErrClosed) {
		return err
	}
	return nil
}

// release frees a resource that no other call can be using.
func (r *Resource) release(c driver.Current) error {
	r.Device.mu.Lock()
	delete(r.Device.held, r)
	r.Device.mu.Unlock()
	return r.free(c)
}

// few resources fit a list on the stack.
const few = 6

func with(room, needed []*Resource, more *Resource) []*Resource {
	return append(append(room, needed...), more)
}
