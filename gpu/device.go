// Package gpu fills GPU memory with the same bits that package parand gives on
// the CPU, and runs the kernels of package kernel. It needs an NVIDIA driver for CUDA 12.0 or later at run time, and
// nothing at build time: no cgo and no toolkit.
//
// Everything here may be used from any goroutine. Work on a buffer goes to the
// buffer's [Queue], and runs there in order. [Fill] and [Buffer.Zero] only queue
// theirs; [Buffer.CopyTo] and [Device.Wait] wait for it. docs/gpu.md shows how to
// share memory and streams with other CUDA code.
package gpu

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/parand-go/parand/internal/cuda"
	"github.com/parand-go/parand/internal/device"
)

// Failures that errors.Is can tell apart.
var (
	// ErrNoDriver: the driver is missing or too old, or this build cannot load it.
	ErrNoDriver = cuda.ErrNoDriver
	// ErrNoDevice: the driver has no GPU of that number.
	ErrNoDevice = errors.New("no such device")
	// ErrOutOfMemory: the device has no room for a buffer or a table.
	ErrOutOfMemory = cuda.ErrOutOfMemory
	// ErrClosed: something that the call needs has been closed.
	ErrClosed = device.ErrClosed
)

// Info describes a GPU.
type Info struct {
	Name   string // for Open, such as "cuda:0"
	Model  string
	Memory uint64 // in bytes
	Driver string // such as "CUDA 12.4"
}

// Devices lists the GPUs. Without a driver it returns an [ErrNoDriver] that says why.
func Devices() ([]Info, error) { return devices(cuda.System) }

type driverLoader func() (*cuda.Driver, error)

func devices(load driverLoader) ([]Info, error) {
	driver, err := load()
	if err != nil {
		return nil, fmt.Errorf("gpu: %w", err)
	}
	infos := make([]Info, driver.Devices)
	for i := range infos {
		if infos[i], err = describe(driver, i); err != nil {
			return nil, fmt.Errorf("gpu: %w", err)
		}
	}
	return infos, nil
}

func describe(driver *cuda.Driver, ordinal int) (Info, error) {
	model, memory, err := driver.Describe(ordinal)
	return Info{fmt.Sprintf("cuda:%d", ordinal), model, memory, "CUDA " + driver.VersionName()}, err
}

// A Device is an open GPU.
type Device struct {
	deviceSlot
	info    Info
	staging stagingPool
}

type deviceSlot = device.Slot[*device.Device]

func (d *Device) core() *device.Device { return device.In(d) }

// Open opens the GPU named "cuda:N". "cuda" means "cuda:0".
func Open(name string) (*Device, error) { return open(cuda.System, name) }

func open(load driverLoader, name string) (_ *Device, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("gpu: open %q: %w", name, err)
		}
	}()
	kind, number, numbered := strings.Cut(name, ":")
	ordinal, err := strconv.ParseUint(number, 10, 31)
	if kind != "cuda" || numbered && err != nil {
		return nil, fmt.Errorf("%w: want cuda or cuda:N", ErrNoDevice)
	}
	driver, err := load()
	if err != nil {
		return nil, err
	}
	if int(ordinal) >= driver.Devices {
		return nil, fmt.Errorf("%w: the driver sees %d", ErrNoDevice, driver.Devices)
	}
	context, err := driver.Retain(int(ordinal))
	if err != nil {
		return nil, err
	}
	return newDevice(driver, context, int(ordinal))
}

// Attach opens the GPU of a CUcontext that other code made, and works in that context.
// Closing the Device, which must come first, leaves the context as it is. Code that
// uses only the CUDA runtime needs no Attach, since [Open] shares the runtime's context.
func Attach(context uintptr) (*Device, error) { return attach(cuda.System, context) }

func attach(load driverLoader, handle uintptr) (_ *Device, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("gpu: attach to context %#x: %w", handle, err)
		}
	}()
	if handle == 0 {
		return nil, errors.New("want a CUcontext, such as cuCtxGetCurrent gives")
	}
	driver, err := load()
	if err != nil {
		return nil, err
	}
	context, ordinal, err := driver.Borrow(handle)
	if err != nil {
		return nil, err
	}
	return newDevice(driver, context, ordinal)
}

func newDevice(driver *cuda.Driver, context *cuda.Context, ordinal int) (*Device, error) {
	info, err := describe(driver, ordinal)
	if err != nil {
		return nil, errors.Join(err, context.Release())
	}
	core, err := device.New(info.Name, context)
	if err != nil {
		return nil, err
	}
	return &Device{deviceSlot: device.NewSlot(core), info: info}, nil
}

// Info describes the device.
func (d *Device) Info() Info { return d.info }

// Context returns the CUcontext, for other CUDA code. It is good until Close.
func (d *Device) Context() uintptr {
	if d.core() == nil {
		return 0
	}
	return d.core().Context()
}

// Wait is [Queue.Wait] for all of the device's queues.
func (d *Device) Wait(ctx context.Context) error { return d.core().Wait(ctx) }

// Close waits for queued work and frees all that the device holds: its buffers, pinned
// memory, queues and events. Closing again does nothing.
func (d *Device) Close() error {
	if d.core() == nil {
		return nil
	}
	return d.core().Close()
}
