package cuda

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/parand-go/parand/internal/dynlib"
)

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
	const sharedBytes, extra = 0, 0
	return c.d.check("cuLaunchKernel", c.d.launch.Call(k.function, uintptr(blocks), 1, 1, uintptr(threads), 1, 1,
		sharedBytes, uintptr(c.stream), uintptr(unsafe.Pointer(&arguments[0])), extra))
}
