package cuda

import (
	"errors"
	"runtime"
	"time"
	"unsafe"

	"github.com/parand-go/parand/internal/dynlib"
)

// A Context is a reference to a GPU's primary context, which the CUDA runtime
// and its libraries share.
type Context struct {
	driver         *Driver
	device, handle uintptr
}

// Retain returns the primary context of GPU number ordinal.
func (d *Driver) Retain(ordinal int) (*Context, error) {
	device, err := d.handle(ordinal)
	if err != nil {
		return nil, err
	}
	c := &Context{driver: d, device: device}
	return c, d.check("cuDevicePrimaryCtxRetain", d.retain.Call(uintptr(unsafe.Pointer(&c.handle)), device))
}

// Release drops the reference.
func (c *Context) Release() error {
	return c.driver.check("cuDevicePrimaryCtxRelease", c.driver.release.Call(c.device))
}

// Do runs f with the context current. That is a property of an OS thread, so Do
// holds the goroutine to its thread, and restores what was current there.
func (c *Context) Do(f func(Current) error) (err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	d := c.driver
	if err := d.check("cuCtxPushCurrent", d.push.Call(c.handle)); err != nil {
		return err
	}
	defer func() {
		var popped uintptr
		if popErr := d.check("cuCtxPopCurrent", d.pop.Call(uintptr(unsafe.Pointer(&popped)))); popErr != nil {
			err = errors.Join(err, popErr)
		}
	}()
	return f(Current{d})
}

// Current offers the calls that need a current context. It is valid during Do.
// All work goes to the default stream, and so runs in order.
type Current struct{ d *Driver }

// A Pointer is an address in device memory.
type Pointer uint64

// Alloc allocates size > 0 bytes, aligned to at least 256.
func (c Current) Alloc(size uint64) (Pointer, error) {
	var p Pointer
	err := c.d.check("cuMemAlloc", c.d.alloc.Call(uintptr(unsafe.Pointer(&p)), uintptr(size)))
	return p, err
}

// Free frees p once the queued work is done.
func (c Current) Free(p Pointer) error {
	return errors.Join(c.Wait(), c.d.check("cuMemFree", c.d.free.Call(uintptr(p))))
}

// Zero queues the clearing of size bytes.
func (c Current) Zero(p Pointer, size uint64) error {
	return c.d.check("cuMemsetD8", c.d.memset.Call(uintptr(p), 0, uintptr(size)))
}

// CopyToDevice copies src to dst. src may be reused when it returns.
func (c Current) CopyToDevice(dst Pointer, src []byte) error {
	return c.d.check("cuMemcpyHtoD", c.d.toDevice.Call(uintptr(dst), uintptr(unsafe.Pointer(&src[0])), uintptr(len(src))))
}

// CopyToHost waits for the queued work and copies src to dst.
func (c Current) CopyToHost(dst []byte, src Pointer) error {
	return c.d.check("cuMemcpyDtoH", c.d.toHost.Call(uintptr(unsafe.Pointer(&dst[0])), uintptr(src), uintptr(len(dst))))
}

// Wait waits for the queued work.
func (c Current) Wait() error { return c.d.check("cuStreamSynchronize", c.d.synchronize.Call(0)) }

// A Kernel is a loaded module with one entry point.
type Kernel struct{ module, function uintptr }

// Load has the driver compile ptx, or take the result from its cache.
func (c Current) Load(ptx, entry string) (Kernel, error) {
	var k Kernel
	if err := c.d.check("cuModuleLoadData",
		c.d.loadModule.Call(uintptr(unsafe.Pointer(&k.module)), uintptr(unsafe.Pointer(dynlib.CString(ptx))))); err != nil {
		return Kernel{}, err
	}
	if err := c.d.check("cuModuleGetFunction",
		c.d.function.Call(uintptr(unsafe.Pointer(&k.function)), k.module, uintptr(unsafe.Pointer(dynlib.CString(entry))))); err != nil {
		return Kernel{}, errors.Join(err, c.Unload(k))
	}
	return k, nil
}

// KeepCache asks that a kernel's shared memory take at most half of the memory that
// it shares with the first-level cache.
func (c Current) KeepCache(k Kernel) error {
	const preferredCarveout, percent = 9, 50
	return c.d.check("cuFuncSetAttribute", c.d.tune.Call(k.function, preferredCarveout, percent))
}

// Unload frees a kernel that no queued work uses.
func (c Current) Unload(k Kernel) error {
	return c.d.check("cuModuleUnload", c.d.unloadModule.Call(k.module))
}

// Launch queues a kernel. Each argument points to the value of one parameter,
// which the driver copies before it returns.
func (c Current) Launch(k Kernel, blocks, threads uint32, arguments ...unsafe.Pointer) error {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	for _, argument := range arguments {
		pinner.Pin(argument)
	}
	const sharedBytes, defaultStream, extra = 0, 0, 0
	return c.d.check("cuLaunchKernel", c.d.launch.Call(k.function, uintptr(blocks), 1, 1, uintptr(threads), 1, 1,
		sharedBytes, defaultStream, uintptr(unsafe.Pointer(&arguments[0])), extra))
}

// Time returns how long the device spends on the work that queue queues.
func (c Current) Time(queue func() error) (time.Duration, error) {
	var events [2]uintptr
	for i := range events {
		if err := c.d.check("cuEventCreate", c.d.createEvent.Call(uintptr(unsafe.Pointer(&events[i])), 0)); err != nil {
			return 0, err
		}
		defer c.d.destroyEvent.Call(events[i])
	}
	record := func(event uintptr) error { return c.d.check("cuEventRecord", c.d.recordEvent.Call(event, 0)) }
	if err := errors.Join(record(events[0]), queue(), record(events[1]), c.Wait()); err != nil {
		return 0, err
	}
	var milliseconds float32
	err := c.d.check("cuEventElapsedTime", c.d.eventGap.Call(uintptr(unsafe.Pointer(&milliseconds)), events[0], events[1]))
	return time.Duration(float64(milliseconds) * float64(time.Millisecond)), err
}
