// Package gpu fills GPU memory with the same bits that package parand gives on the CPU, and runs
// the kernels of package kernel. At run time it needs a driver for CUDA 12.0 or OpenCL 1.2, or
// later. It needs nothing at build time: no cgo and no toolkit.
//
// The device "cpu" needs no driver, and does the same work on goroutines. So one program serves every device.
//
// Work for which an OpenCL device lacks a feature, such as float64, fails with an
// [errors.ErrUnsupported] that names it. It never gives other bits.
//
// Everything here may be used from any goroutine. Work on a buffer goes to the buffer's [Queue],
// and runs there in order. [Fill] and [Buffer.Zero] only queue their work; [Buffer.CopyTo] and
// [Device.Wait] wait for it. docs/gpu.md shows how to share memory and streams with other CUDA
// code.
package gpu

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/parand-go/parand/internal/backend/cuda"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/host"
	"github.com/parand-go/parand/internal/backend/opencl"
	"github.com/parand-go/parand/internal/core/hidden"
)

// Failures that errors.Is can tell apart.
var (
	// ErrNoDriver: the driver is missing or too old, or this build cannot load it.
	ErrNoDriver = driver.ErrNoDriver
	// ErrNoDevice: the driver has no GPU of that number.
	ErrNoDevice = errors.New("no such device")
	// ErrOutOfMemory: the device has no room for a buffer or a table.
	ErrOutOfMemory = driver.ErrOutOfMemory
	// ErrClosed: something that the call needs has been closed.
	ErrClosed = device.ErrClosed
)

// Info describes a device.
type Info struct {
	Name   string // for Open, such as "cuda:0"
	Model  string
	Memory uint64 // in bytes
	Driver string // such as "CUDA 12.4"
}

// A backEnd is a kind of device, and how to load its driver.
type backEnd struct {
	name string
	load func() (driver.Driver, error)
}

func backEndOf[D driver.Driver](name string, load func() (D, error)) backEnd {
	return backEnd{name, func() (driver.Driver, error) { return load() }}
}

func backEnds() []backEnd {
	return []backEnd{backEndOf("cuda", cuda.System), backEndOf("opencl", opencl.System)}
}

// Devices lists the devices of CUDA, and then those of OpenCL with its GPUs first. A card may be
// in both, and the CPU is not listed. With neither driver it returns an [ErrNoDriver] that says why.
func Devices() ([]Info, error) { return devices(backEnds()...) }

func devices(all ...backEnd) (infos []Info, err error) {
	var missing []error
	for _, b := range all {
		d, err := b.load()
		if err != nil {
			missing = append(missing, fmt.Errorf("gpu: %w", err))
			continue
		}
		for ordinal := range d.Count() {
			info, err := describe(b.name, d, ordinal)
			if err != nil {
				return nil, fmt.Errorf("gpu: %w", err)
			}
			infos = append(infos, info)
		}
	}
	if len(missing) == len(all) {
		return nil, errors.Join(missing...)
	}
	return infos, nil
}

func describe(kind string, d driver.Driver, ordinal int) (Info, error) {
	found, err := d.Describe(ordinal)
	return Info{fmt.Sprintf("%s:%d", kind, ordinal), found.Model, found.Memory, found.Driver}, err
}

// A Device is an open GPU, or the CPU.
type Device struct {
	deviceSlot
	info    Info
	staging stagingPool
}

type deviceSlot = hidden.Part[*device.Device]

func (d *Device) core() *device.Device { return hidden.In(d) }

// Open opens the device named "cuda:N", "opencl:N" or "cpu". Without a number it is 0.
//
// On the CPU, a call that would queue work does it before it returns, on as many goroutines as its generator allows.
func Open(name string) (*Device, error) {
	if name == "cpu" {
		return newDevice(Info{name, runtime.GOARCH, host.Memory(), runtime.Version()}, host.New())
	}
	return open(name, backEnds()...)
}

func open(name string, all ...backEnd) (_ *Device, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("gpu: open %q: %w", name, err)
		}
	}()
	kind, number, numbered := strings.Cut(name, ":")
	ordinal, err := strconv.ParseUint(number, 10, 31)
	i := slices.IndexFunc(all, func(b backEnd) bool { return b.name == kind })
	if i < 0 || numbered && err != nil {
		return nil, fmt.Errorf("%w: want cpu, cuda, cuda:N, opencl or opencl:N", ErrNoDevice)
	}
	d, err := all[i].load()
	if err != nil {
		return nil, err
	}
	if int(ordinal) >= d.Count() {
		return nil, fmt.Errorf("%w: the driver sees %d", ErrNoDevice, d.Count())
	}
	context, err := d.Open(int(ordinal))
	if err != nil {
		return nil, err
	}
	return newGPU(kind, d, context, int(ordinal))
}

// Attach opens the GPU of a CUcontext that other code made, and works in that context. Close the
// Device before the context is destroyed. Closing it does not destroy the context. Code that uses
// only the CUDA runtime needs no Attach, since [Open] shares the runtime's context.
func Attach(context uintptr) (*Device, error) { return attach(cuda.System, context) }

func attach(load func() (*cuda.Driver, error), handle uintptr) (_ *Device, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("gpu: attach to context %#x: %w", handle, err)
		}
	}()
	if handle == 0 {
		return nil, errors.New("want a CUcontext, such as cuCtxGetCurrent gives")
	}
	d, err := load()
	if err != nil {
		return nil, err
	}
	context, ordinal, err := d.Borrow(handle)
	if err != nil {
		return nil, err
	}
	return newGPU("cuda", d, context, ordinal)
}

func newGPU(kind string, d driver.Driver, context driver.Context, ordinal int) (*Device, error) {
	info, err := describe(kind, d, ordinal)
	if err != nil {
		return nil, errors.Join(err, context.Release())
	}
	return newDevice(info, context)
}

func newDevice(info Info, context driver.Context) (*Device, error) {
	core, err := device.New(info.Name, context)
	if err != nil {
		return nil, err
	}
	return &Device{deviceSlot: hidden.New(core), info: info}, nil
}

// Info describes the device.
func (d *Device) Info() Info { return d.info }

// CUDAContext returns the CUcontext, for other CUDA code. It is valid until Close, and 0 for
// other devices.
func (d *Device) CUDAContext() uintptr {
	if d.core() == nil {
		return 0
	}
	return d.core().Context()
}

// Wait is [Queue.Wait] for all of the device's queues.
func (d *Device) Wait(ctx context.Context) error { return d.core().Wait(ctx) }

// Close waits for queued work and frees all that the device holds: its buffers, pinned
// memory, queues and events. It returns any error of a queued kernel that no wait has. Closing again does nothing.
func (d *Device) Close() error {
	if d.core() == nil {
		return nil
	}
	return d.core().Close()
}
