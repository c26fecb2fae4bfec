package cuda

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/parand-go/parand/internal/driver"
)

// A Context is a reference to a GPU's primary context, which the CUDA runtime
// and its libraries share, or is borrowed from other code.
type Context struct {
	d              *Driver
	device, handle uintptr
	borrowed       bool
}

// Open returns the primary context of GPU number ordinal.
func (d *Driver) Open(ordinal int) (driver.Context, error) {
	device, err := d.handle(ordinal)
	if err != nil {
		return nil, err
	}
	c := &Context{d: d, device: device}
	return c, d.check("cuDevicePrimaryCtxRetain", d.retain.Call(uintptr(unsafe.Pointer(&c.handle)), device))
}

// Borrow returns the context with a handle that other code owns, and the number of its GPU.
func (d *Driver) Borrow(handle uintptr) (c *Context, ordinal int, err error) {
	c = &Context{d: d, handle: handle, borrowed: true}
	var device int32
	if err := driver.Do(c, func(driver.Current) error {
		return d.check("cuCtxGetDevice", d.contextDevice.Call(uintptr(unsafe.Pointer(&device))))
	}); err != nil {
		return nil, 0, err
	}
	for ordinal := range d.count {
		if c.device, err = d.handle(ordinal); err != nil || c.device == uintptr(device) {
			return c, ordinal, err
		}
	}
	return nil, 0, errors.New("the driver does not list the context's device")
}

// Handle returns the CUcontext.
func (c *Context) Handle() uintptr { return c.handle }

// Release drops the reference, if there is one.
func (c *Context) Release() error {
	if c.borrowed {
		return nil
	}
	return c.d.check("cuDevicePrimaryCtxRelease", c.d.release.Call(c.device))
}

// Enter makes the context current. That is a property of an OS thread, so it
// holds the goroutine to its thread.
func (c *Context) Enter() (driver.Current, error) {
	runtime.LockOSThread()
	err := c.d.check("cuCtxPushCurrent", c.d.push.Call(c.handle))
	if err != nil {
		runtime.UnlockOSThread()
	}
	return c.d.current, err
}

// Leave restores what was current before.
func (c *Context) Leave() error {
	defer runtime.UnlockOSThread()
	var popped uintptr
	return c.d.check("cuCtxPopCurrent", c.d.pop.Call(uintptr(unsafe.Pointer(&popped))))
}

// Current offers the calls that need a current context, and queues work on one
// stream. It is valid during Do.
type Current struct {
	d      *Driver
	stream driver.Stream
}

// WaitForAll waits for the work on every stream of the context.
func (c Current) WaitForAll() error { return c.d.check("cuCtxSynchronize", c.d.waitContext.Call()) }
