package cuda

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
)

// A Context is a reference to a CUDA context. It is either a GPU's primary context, which the CUDA
// runtime and its libraries share, or a context borrowed from other code.
type Context struct {
	d              *Driver
	device, handle uintptr
	borrowed       bool

	// Each call with a list of arguments allocates it, so those of push and pop are kept.
	toPush, toPop [1]uintptr
	popped        uintptr // is never read
}

func (c *Context) setHandle(handle uintptr) {
	c.handle, c.toPush[0], c.toPop[0] = handle, handle, uintptr(unsafe.Pointer(&c.popped))
}

// Open returns the primary context of GPU number ordinal.
func (d *Driver) Open(ordinal int) (driver.Context, error) {
	device, err := d.handle(ordinal)
	if err != nil {
		return nil, err
	}
	var handle uintptr
	if err := d.check("cuDevicePrimaryCtxRetain", d.retain.Call(uintptr(unsafe.Pointer(&handle)), device)); err != nil {
		return nil, err
	}
	c := &Context{d: d, device: device}
	c.setHandle(handle)
	return c, nil
}

// Borrow returns the context with a handle that other code owns, and the number of its GPU.
func (d *Driver) Borrow(handle uintptr) (c *Context, ordinal int, err error) {
	c = &Context{d: d, borrowed: true}
	c.setHandle(handle)
	if err := driver.Do(c, func(driver.Current) (err error) {
		ordinal, err = d.currentOrdinal()
		return err
	}); err != nil {
		return nil, 0, err
	}
	c.device, err = d.handle(ordinal)
	return c, ordinal, err
}

// currentOrdinal returns the number of the current context's GPU.
func (d *Driver) currentOrdinal() (int, error) {
	var current int32
	if err := d.check("cuCtxGetDevice", d.contextDevice.Call(uintptr(unsafe.Pointer(&current)))); err != nil {
		return 0, err
	}
	if d.count == 1 {
		return 0, nil
	}
	for ordinal := range d.count {
		if device, err := d.handle(ordinal); err != nil || device == uintptr(current) {
			return ordinal, err
		}
	}
	return 0, errors.New("the driver does not list the context's device")
}

// Handle returns the CUcontext.
func (c *Context) Handle() uintptr { return c.handle }

// Traits implements [driver.Context].
func (c *Context) Traits() (_ driver.Traits, err error) {
	const multiprocessorCount, kernelTimeout, maxSharedOptIn = 16, 17, 97
	attribute := func(which uintptr) int {
		var value int32
		err = errors.Join(err, c.d.check("cuDeviceGetAttribute", c.d.attribute.Call(uintptr(unsafe.Pointer(&value)), which, c.device)))
		return int(value)
	}
	traits := driver.Traits{Processors: attribute(multiprocessorCount), SharedBytes: attribute(maxSharedOptIn), Watchdog: attribute(kernelTimeout) != 0}
	return traits, err
}

// Release drops the reference, if there is one.
func (c *Context) Release() error {
	if c.borrowed {
		return nil
	}
	return c.d.check("cuDevicePrimaryCtxRelease", c.d.release.Call(c.device))
}

// Enter makes the context current. CUDA keeps the current context for each OS thread, so Enter
// locks the goroutine to its thread.
func (c *Context) Enter() (driver.Current, bool, error) {
	runtime.LockOSThread()
	if c.borrowed { // its owner has usually made it current
		if handle, err := c.d.currentHandle(); err == nil && handle == c.handle && handle != 0 {
			return c.d.current, true, nil
		}
	}
	err := c.d.check("cuCtxPushCurrent", c.d.push.Call(c.toPush[:]...))
	if err != nil {
		runtime.UnlockOSThread()
	}
	return c.d.current, false, err
}

// Leave restores what was current before.
func (c *Context) Leave(wasInside bool) error {
	defer runtime.UnlockOSThread()
	if wasInside {
		return nil
	}
	return c.d.check("cuCtxPopCurrent", c.d.pop.Call(c.toPop[:]...))
}

func (d *Driver) currentHandle() (handle uintptr, err error) {
	err = d.check("cuCtxGetCurrent", d.currentContext.Call(uintptr(unsafe.Pointer(&handle))))
	return handle, err
}

// Current offers the calls that need a current context, and queues work on one
// stream. It is valid during Do.
type Current struct {
	d      *Driver
	stream driver.Stream
}

// WaitForAll waits for the work on every stream of the context.
func (c Current) WaitForAll() error { return c.d.check("cuCtxSynchronize", c.d.waitContext.Call()) }
