package cuda

import (
	"errors"
	"slices"
	"sync"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/dynlib"
	"github.com/parand-go/parand/internal/backend/ptx"
)

// A kernel is a loaded module with one entry point.
type kernel struct {
	entry            string
	module, function uintptr
}

func (k *kernel) Entry() string { return k.entry }

// Load has the driver compile the PTX, or take the result from its cache.
func (c Current) Load(code *driver.Code) (driver.Kernel, error) {
	const maxDynamicShared, preferredCarveout, percent = 8, 9, 50
	const unsupportedVersion = 222
	text, err := code.PTX()
	if err != nil {
		return nil, err
	}
	k := &kernel{entry: code.Entry}
	load := func(text string) int32 {
		return c.d.loadModule.Call(uintptr(unsafe.Pointer(&k.module)), uintptr(unsafe.Pointer(dynlib.CString(text))))
	}
	result := load(text)
	if result == unsupportedVersion {
		result = load(ptx.ForOldestDriver(text))
	}
	if err := c.d.check("cuModuleLoadData", result); err != nil {
		return nil, err
	}
	err = c.d.check("cuModuleGetFunction",
		c.d.function.Call(uintptr(unsafe.Pointer(&k.function)), k.module, uintptr(unsafe.Pointer(dynlib.CString(code.Entry)))))
	if err == nil && code.KeepCache {
		err = c.d.check("cuFuncSetAttribute", c.d.tune.Call(k.function, preferredCarveout, percent))
	}
	if err == nil && code.MaxSharedBytes > 0 {
		err = c.d.check("cuFuncSetAttribute", c.d.tune.Call(k.function, maxDynamicShared, uintptr(code.MaxSharedBytes)))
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

// A launchFrame holds all that cuLaunchKernel reads, on the heap, where it does not move.
type launchFrame struct {
	call              [11]uintptr
	addresses, values []uintptr
}

var launchFrames = sync.Pool{New: func() any { return new(launchFrame) }}

// Launch queues a kernel.
func (c Current) Launch(k driver.Kernel, grid driver.Grid) error {
	f := launchFrames.Get().(*launchFrame)
	defer launchFrames.Put(f)
	words := 0
	for _, argument := range grid.Arguments {
		words += len(argument)/8 + 1
	}
	f.addresses, f.values = f.addresses[:0], slices.Grow(f.values[:0], words)
	rest := f.values[:words]
	for _, argument := range grid.Arguments {
		place := unsafe.Pointer(&rest[0])
		copy(unsafe.Slice((*byte)(place), len(argument)), argument)
		f.addresses, rest = append(f.addresses, uintptr(place)), rest[len(argument)/8+1:]
	}
	const extra = 0
	f.call = [...]uintptr{
		k.(*kernel).function, uintptr(grid.Blocks), 1, 1, uintptr(grid.Threads), 1, 1,
		uintptr(grid.SharedBytes), uintptr(c.stream), uintptr(unsafe.Pointer(&f.addresses[0])), extra,
	}
	return c.d.check("cuLaunchKernel", c.d.launch.Call(f.call[:]...))
}
