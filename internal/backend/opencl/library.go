// Package opencl runs the translated C through OpenCL 1.2.
//
// That C has pointers in its structs, where OpenCL has only handles of buffers. So a small
// kernel finds the address of each new buffer. A launch passes the handles too, which keeps their
// memory on the device, and does nothing but raise an error if a driver has moved one.
package opencl

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/dynlib"
)

// Result codes, from cl.h and cl_ext.h.
const (
	success           = 0
	deviceNotFound    = -1
	allocationFailure = -4
	invalidBufferSize = -61
	platformNotFound  = -1001
)

// resultNames has the failures that a device's limits or a driver's faults can cause.
var resultNames = map[int32]string{
	-2: "CL_DEVICE_NOT_AVAILABLE", -5: "CL_OUT_OF_RESOURCES", -6: "CL_OUT_OF_HOST_MEMORY", -7: "CL_PROFILING_INFO_NOT_AVAILABLE",
	-11: "CL_BUILD_PROGRAM_FAILURE", -12: "CL_MAP_FAILURE", -14: "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
	-36: "CL_INVALID_COMMAND_QUEUE", -42: "CL_INVALID_BINARY", -43: "CL_INVALID_BUILD_OPTIONS", -51: "CL_INVALID_ARG_SIZE",
	-54: "CL_INVALID_WORK_GROUP_SIZE", -63: "CL_INVALID_GLOBAL_WORK_SIZE",
}

// A Driver is the loader, and the devices of all its platforms.
type Driver struct {
	devices []Device // GPUs first

	platformIDs, deviceIDs, deviceInfo                              dynlib.Func
	createContext, releaseContext                                   dynlib.Func
	createQueue, releaseQueue, flush, finish                        dynlib.Func
	createBuffer, releaseBuffer, read, write, fill, mapping, unmap  dynlib.Func
	fromSource, fromBinary, build, buildInfo, programInfo           dynlib.Func
	releaseProgram, createKernel, releaseKernel, setArgument, start dynlib.Func
	marker, barrier, releaseEvent, eventInfo, eventTime, waitEvents dynlib.Func
}

// System returns the machine's driver, loading it on first use.
var System = sync.OnceValues(func() (*Driver, error) { return Load(LibraryName(runtime.GOOS)) })

// LibraryName returns the name of the loader on an operating system.
func LibraryName(goos string) string {
	switch goos {
	case "windows":
		return "OpenCL.dll"
	case "darwin":
		return "/System/Library/Frameworks/OpenCL.framework/OpenCL"
	}
	return "libOpenCL.so.1"
}

// Load loads the driver from the named library.
func Load(name string) (*Driver, error) {
	d := new(Driver)
	if err := d.load(name); err != nil {
		return nil, fmt.Errorf("%w for OpenCL: %w", driver.ErrNoDriver, err)
	}
	return d, nil
}

func (d *Driver) load(name string) error {
	defer dynlib.GuardSignals()()
	library, err := dynlib.Open(name)
	if err != nil {
		return err
	}
	if err := library.Bind(map[string]*dynlib.Func{
		"clGetPlatformIDs": &d.platformIDs, "clGetDeviceIDs": &d.deviceIDs, "clGetDeviceInfo": &d.deviceInfo,
		"clCreateContext": &d.createContext, "clReleaseContext": &d.releaseContext,
		"clCreateCommandQueue": &d.createQueue, "clReleaseCommandQueue": &d.releaseQueue, "clFlush": &d.flush, "clFinish": &d.finish,
		"clCreateBuffer": &d.createBuffer, "clReleaseMemObject": &d.releaseBuffer,
		"clEnqueueReadBuffer": &d.read, "clEnqueueWriteBuffer": &d.write, "clEnqueueFillBuffer": &d.fill,
		"clEnqueueMapBuffer": &d.mapping, "clEnqueueUnmapMemObject": &d.unmap,
		"clCreateProgramWithSource": &d.fromSource, "clCreateProgramWithBinary": &d.fromBinary, "clBuildProgram": &d.build,
		"clGetProgramBuildInfo": &d.buildInfo, "clGetProgramInfo": &d.programInfo, "clReleaseProgram": &d.releaseProgram,
		"clCreateKernel": &d.createKernel, "clReleaseKernel": &d.releaseKernel,
		"clSetKernelArg": &d.setArgument, "clEnqueueNDRangeKernel": &d.start,
		"clEnqueueMarkerWithWaitList": &d.marker, "clEnqueueBarrierWithWaitList": &d.barrier,
		"clReleaseEvent": &d.releaseEvent, "clGetEventInfo": &d.eventInfo,
		"clGetEventProfilingInfo": &d.eventTime, "clWaitForEvents": &d.waitEvents,
	}); err != nil {
		return err
	}
	return d.findDevices()
}

func (d *Driver) findDevices() (problem error) {
	const most, anyType = 64, 0xffffffff
	var platforms, ids [most]uintptr
	var platformCount, count uint32
	result := d.platformIDs.Call(most, uintptr(unsafe.Pointer(&platforms)), uintptr(unsafe.Pointer(&platformCount)))
	if result != success && result != platformNotFound {
		return check("clGetPlatformIDs", result)
	}
	// A platform that fails must not hide the others.
	for _, platform := range platforms[:min(platformCount, most)] {
		result := d.deviceIDs.Call(platform, anyType, most, uintptr(unsafe.Pointer(&ids)), uintptr(unsafe.Pointer(&count)))
		if result != success {
			if result != deviceNotFound {
				problem = check("clGetDeviceIDs", result)
			}
			continue
		}
		for _, id := range ids[:min(count, most)] {
			d.devices = append(d.devices, d.inspect(platform, id))
		}
	}
	slices.SortStableFunc(d.devices, func(a, b Device) int { return cmp.Compare(b.gpuBit, a.gpuBit) })
	if len(d.devices) > 0 {
		return nil
	}
	return problem
}

// Count implements [driver.Driver].
func (d *Driver) Count() int { return len(d.devices) }

// Describe implements [driver.Driver].
func (d *Driver) Describe(ordinal int) (driver.Description, error) {
	return d.devices[ordinal].Description, nil
}

// Restricted returns a driver whose devices seem to lack some features.
func (d *Driver) Restricted(lacking Features) *Driver {
	restricted := *d
	restricted.devices = slices.Clone(d.devices)
	for i := range restricted.devices {
		restricted.devices[i].features &^= lacking
	}
	return &restricted
}

func check(call string, result int32) error {
	switch result {
	case success:
		return nil
	case allocationFailure, invalidBufferSize:
		return driver.ErrOutOfMemory
	}
	if name, known := resultNames[result]; known {
		return fmt.Errorf("%s: %s", call, name)
	}
	return fmt.Errorf("%s: OpenCL error %d", call, result)
}

// create calls a function that returns a handle, and its result code through a last argument.
//
//go:uintptrescapes
func create(call string, f dynlib.Func, arguments ...uintptr) (uintptr, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	result := new(int32)
	pinner.Pin(result)
	handle := f.CallForPointer(append(arguments, uintptr(unsafe.Pointer(result)))...)
	return handle, check(call, *result)
}

// release skips the handles that are 0.
func release(call string, f dynlib.Func, handles ...uintptr) (err error) {
	for _, handle := range handles {
		if handle != 0 {
			err = cmp.Or(err, check(call, f.Call(handle)))
		}
	}
	return err
}
