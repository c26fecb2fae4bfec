// Package cuda binds the part of the CUDA driver API that this module uses.
package cuda

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/dynlib"
)

// Result codes, from cuda.h.
const (
	success          = 0
	errorOutOfMemory = 2
	errorNoDevice    = 100
	errorNotReady    = 600
)

// minVersion is the oldest driver that takes the PTX of NVRTC 12.0.
const minVersion = 12000

// A Driver is the loaded and initialised library.
type Driver struct {
	// Version is 1000 times the major CUDA version plus 10 times the minor.
	Version int
	count   int
	current driver.Current // on the default stream

	init, version, errorName, errorString                        dynlib.Func
	deviceCount, device, name, memory, attribute                 dynlib.Func
	retain, release, push, pop, contextDevice, waitContext       dynlib.Func
	alloc, free, allocHost, freeHost, pointerAttribute           dynlib.Func
	memset, toDevice, toHost                                     dynlib.Func
	loadModule, unloadModule, function, tune, launch             dynlib.Func
	createStream, destroyStream, streamContext, waitStream       dynlib.Func
	createEvent, destroyEvent, recordEvent, queryEvent, eventGap dynlib.Func
	waitEvent, followEvent                                       dynlib.Func
	currentContext, contextID, isCapturing                       dynlib.Func
}

// System returns the machine's driver, loading it on first use.
var System = sync.OnceValues(func() (*Driver, error) { return Load(LibraryName(runtime.GOOS)) })

// LibraryName returns the name of the driver on an operating system.
func LibraryName(goos string) string {
	switch goos {
	case "windows":
		return "nvcuda.dll"
	case "darwin":
		return "libcuda.dylib"
	}
	return "libcuda.so.1"
}

// Load loads the driver from the named library.
func Load(name string) (*Driver, error) {
	d := new(Driver)
	d.current = Current{d: d}
	if err := d.load(name); err != nil {
		return nil, fmt.Errorf("%w for CUDA: %w", driver.ErrNoDriver, err)
	}
	return d, nil
}

func (d *Driver) load(name string) error {
	library, err := dynlib.Open(name)
	if err != nil {
		return err
	}
	// The names without _v2 are those of the 32-bit API.
	if err := library.Bind(map[string]*dynlib.Func{
		"cuInit": &d.init, "cuDriverGetVersion": &d.version,
		"cuGetErrorName": &d.errorName, "cuGetErrorString": &d.errorString,
		"cuDeviceGetCount": &d.deviceCount, "cuDeviceGet": &d.device, "cuDeviceGetName": &d.name,
		"cuDeviceTotalMem_v2": &d.memory, "cuDeviceGetAttribute": &d.attribute,
		"cuDevicePrimaryCtxRetain": &d.retain, "cuDevicePrimaryCtxRelease_v2": &d.release,
		"cuCtxPushCurrent_v2": &d.push, "cuCtxPopCurrent_v2": &d.pop,
		"cuCtxGetDevice": &d.contextDevice, "cuCtxSynchronize": &d.waitContext,
		"cuMemAlloc_v2": &d.alloc, "cuMemFree_v2": &d.free, "cuMemHostAlloc": &d.allocHost, "cuMemFreeHost": &d.freeHost,
		"cuPointerGetAttribute": &d.pointerAttribute, "cuMemsetD8Async": &d.memset,
		"cuMemcpyHtoDAsync_v2": &d.toDevice, "cuMemcpyDtoHAsync_v2": &d.toHost,
		"cuStreamCreate": &d.createStream, "cuStreamDestroy_v2": &d.destroyStream,
		"cuStreamGetCtx": &d.streamContext, "cuStreamSynchronize": &d.waitStream, "cuStreamWaitEvent": &d.followEvent,
		"cuEventQuery": &d.queryEvent, "cuEventSynchronize": &d.waitEvent,
		"cuModuleLoadData": &d.loadModule, "cuModuleUnload": &d.unloadModule,
		"cuModuleGetFunction": &d.function, "cuFuncSetAttribute": &d.tune, "cuLaunchKernel": &d.launch,
		"cuEventCreate": &d.createEvent, "cuEventDestroy_v2": &d.destroyEvent,
		"cuEventRecord": &d.recordEvent, "cuEventElapsedTime": &d.eventGap,
		"cuCtxGetCurrent": &d.currentContext, "cuCtxGetId": &d.contextID, "cuStreamIsCapturing": &d.isCapturing,
	}); err != nil {
		return err
	}

	var version, count int32
	if err := d.check("cuDriverGetVersion", d.version.Call(uintptr(unsafe.Pointer(&version)))); err != nil {
		return err
	}
	if d.Version = int(version); d.Version < minVersion {
		return fmt.Errorf("the driver has CUDA %s, want 12.0 or later", d.VersionName())
	}
	result := d.init.Call(0)
	if result == errorNoDevice {
		return nil
	}
	if err := d.check("cuInit", result); err != nil {
		return err
	}
	err = d.check("cuDeviceGetCount", d.deviceCount.Call(uintptr(unsafe.Pointer(&count))))
	d.count = int(count)
	return err
}

// Count returns the number of GPUs.
func (d *Driver) Count() int { return d.count }

// VersionName returns the version as NVIDIA writes it, such as "12.4".
func (d *Driver) VersionName() string { return fmt.Sprintf("%d.%d", d.Version/1000, d.Version%1000/10) }

func (d *Driver) check(call string, result int32) error {
	switch result {
	case success:
		return nil
	case errorOutOfMemory:
		return driver.ErrOutOfMemory
	}
	var name, text *byte
	d.errorName.Call(uintptr(result), uintptr(unsafe.Pointer(&name)))
	d.errorString.Call(uintptr(result), uintptr(unsafe.Pointer(&text)))
	return Error(fmt.Sprintf("%s: %s (%s, %d)", call, dynlib.GoString(text), dynlib.GoString(name), result))
}

// An Error is the failure of a call of the driver.
type Error string

func (e Error) Error() string { return string(e) }

// Describe returns the properties of a GPU, without creating a context.
func (d *Driver) Describe(ordinal int) (driver.Description, error) {
	device, err := d.handle(ordinal)
	if err != nil {
		return driver.Description{}, err
	}
	var memory uint64
	var name [256]byte
	err = errors.Join(
		d.check("cuDeviceGetName", d.name.Call(uintptr(unsafe.Pointer(&name[0])), uintptr(len(name)-1), device)),
		d.check("cuDeviceTotalMem", d.memory.Call(uintptr(unsafe.Pointer(&memory)), device)),
	)
	return driver.Description{Model: dynlib.GoString(&name[0]), Memory: memory, Driver: "CUDA " + d.VersionName()}, err
}

func (d *Driver) handle(ordinal int) (uintptr, error) {
	var device int32
	err := d.check("cuDeviceGet", d.device.Call(uintptr(unsafe.Pointer(&device)), uintptr(ordinal)))
	return uintptr(device), err
}
