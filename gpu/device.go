// Package gpu fills GPU memory with the same bits that package parand gives on
// the CPU, and runs the kernels of package kernel. It needs an NVIDIA driver for CUDA 12.0 or later at run time, and
// nothing at build time: no cgo and no toolkit.
//
// Devices and buffers may be used from any goroutine. Work on a device runs in
// the order in which it was queued. [Fill] and [Buffer.Zero] only queue theirs;
// [Buffer.CopyTo] and [Device.Wait] wait for it.
package gpu

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/parand-go/parand/internal/bundle"
	"github.com/parand-go/parand/internal/cuda"
	"github.com/parand-go/parand/internal/kernels"
)

// Failures that errors.Is can tell apart.
var (
	// ErrNoDriver: the driver is missing or too old, or this build cannot load it.
	ErrNoDriver = cuda.ErrNoDriver
	// ErrNoDevice: the driver has no GPU of that number.
	ErrNoDevice = errors.New("no such device")
	// ErrOutOfMemory: the device has no room for a buffer or a table.
	ErrOutOfMemory = cuda.ErrOutOfMemory
	// ErrClosed: the buffer or its device has been closed.
	ErrClosed = errors.New("already closed")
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
	info Info

	// closing is held for reading by every call, and for writing by Close.
	closing sync.RWMutex
	context *cuda.Context // nil once closed

	mu          sync.Mutex // guards the rest
	allocations map[cuda.Pointer]struct{}
	kernels     map[kernels.ID]cuda.Kernel
	userKernels map[*bundle.Kernel]cuda.Kernel
	tables      tableCache
	scratch     cuda.Pointer
	scratchSize uint64
}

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
	d := &Device{allocations: map[cuda.Pointer]struct{}{}, kernels: map[kernels.ID]cuda.Kernel{}, userKernels: map[*bundle.Kernel]cuda.Kernel{}}
	if d.info, err = describe(driver, int(ordinal)); err != nil {
		return nil, err
	}
	if d.context, err = driver.Retain(int(ordinal)); err != nil {
		return nil, err
	}
	return d, nil
}

// Info describes the device.
func (d *Device) Info() Info { return d.info }

// Wait returns when all work queued so far is done.
func (d *Device) Wait() error { return d.do("wait", cuda.Current.Wait) }

// Close waits for queued work and frees all that the device holds, its buffers
// included. Closing again does nothing.
func (d *Device) Close() error {
	d.closing.Lock()
	defer d.closing.Unlock()
	if d.context == nil {
		return nil
	}
	// Other code may keep the context alive, so each thing is freed by itself.
	err := d.context.Do(func(c cuda.Current) error {
		problems := []error{c.Wait(), d.tables.trim(c, 0)}
		for p := range d.allocations {
			problems = append(problems, c.Free(p))
		}
		for _, k := range d.kernels {
			problems = append(problems, c.Unload(k))
		}
		for _, k := range d.userKernels {
			problems = append(problems, c.Unload(k))
		}
		return errors.Join(problems...)
	})
	err = errors.Join(err, d.context.Release())
	d.context = nil
	return d.explain("close", err)
}

var errDeviceClosed = fmt.Errorf("the device is %w", ErrClosed)

// do runs f in the device's context, unless the device is closed.
func (d *Device) do(action string, f func(cuda.Current) error) error {
	if d == nil {
		return fmt.Errorf("gpu: %s: the device is nil", action)
	}
	d.closing.RLock()
	defer d.closing.RUnlock()
	if d.context == nil {
		return d.explain(action, errDeviceClosed)
	}
	return d.explain(action, d.context.Do(f))
}

func (d *Device) explain(action string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("gpu: %s on %s: %w", action, d.info.Name, err)
}
