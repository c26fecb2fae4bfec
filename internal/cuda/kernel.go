package cuda

import (
	"errors"
	"unsafe"

	"github.com/parand-go/parand/internal/driver"
	"github.com/parand-go/parand/internal/dynlib"
)

// A kernel is a loaded module with one entry point.
type kernel struct {
	entry            string
	module, function uintptr
}

func (k *kernel) Entry() string { return k.entry }

// Load has the driver compile the PTX, or take the result from its cache.
func (c Current) Load(code *driver.Code) (driver.Kernel, error) {
	const preferredCarveout, percent = 9, 50
	ptx, err := code.PTX()
	if err != nil {
		return nil, err
	}
	k := &kernel{entry: code.Entry}
	if err := c.d.check("cuModuleLoadData",
		c.d.loadModule.Call(uintptr(unsafe.Pointer(&k.module)), uintptr(unsafe.Pointer(dynlib.CString(ptx))))); err != nil {
		return nil, err
	}
	err = c.d.check("cuModuleGetFunction",
		c.d.function.Call(uintptr(unsafe.Pointer(&k.function)), k.module, uintptr(unsafe.Pointer(dynlib.CString(code.Entry)))))
	if err == nil && code.KeepCache {
		err = c.d.check("cuFuncSetAttribute", c.d.tune.Call(k.function, preferredCarveout, percent))
	}
	if err != nil {
		return nil, errors.Join(err, c.Unload(k))
	}
	return k, nil
}

// Unload frees a kernel that no queued work uses.
func (c Current) Unload(k driver.Kernel) error {
	return c.d.check("cuModuleUnload", c.d.unloadModule.Call(k.(*kernel).module))
}

// Launch queues a kernel.
func (c Current) Launch(k driver.Kernel, grid driver.Grid) error {
	// One allocation holds the arguments after their addresses, so passing it keeps them all in place.
	words := len(grid.Arguments)
	for _, argument := range grid.Arguments {
		words += len(argument)/8 + 1
	}
	arguments, next := make([]uintptr, words), len(grid.Arguments)
	for i, argument := range grid.Arguments {
		place := unsafe.Pointer(&arguments[next])
		copy(unsafe.Slice((*byte)(place), len(argument)), argument)
		arguments[i], next = uintptr(place), next+len(argument)/8+1
	}
	const sharedBytes, extra = 0, 0
	return c.d.check("cuLaunchKernel", c.d.launch.Call(k.(*kernel).function, uintptr(grid.Blocks), 1, 1, uintptr(grid.Threads), 1, 1,
		sharedBytes, uintptr(c.stream), uintptr(unsafe.Pointer(&arguments[0])), extra))
}
