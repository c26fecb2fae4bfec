package memory

import (
	"errors"
	"fmt"
	"sync"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/cuda"
	"github.com/parand-go/parand/internal/backend/driver"
)

// A Context is a CUDA context in which callers have worked. It keeps its kernels and tables until its owner destroys it.
type Context struct {
	Device  *gpu.Device
	Ordinal int
	id      uint64
	idle    []*Visitor
}

type allocation struct {
	context *Context
	buffer  *gpu.Buffer[byte]
}

var (
	mu          sync.Mutex // guards these, and the idle visitors
	contexts    = map[uintptr]*Context{}
	primaries   = map[int]uintptr{}
	allocations = map[uintptr]allocation{}
)

// System returns the driver, if it has a GPU.
func System() (*cuda.Driver, error) {
	system, err := cuda.System()
	if err == nil && system.Count() == 0 {
		err = fmt.Errorf("%w: the driver sees none", gpu.ErrNoDevice)
	}
	return system, err
}

// Context returns the context for an array in CUDA's memory.
func (a Array) Context() (*Context, error) {
	if !a.OnCUDA {
		return nil, errors.New("the array is on the host, want one in CUDA's memory")
	}
	system, err := System()
	owner := -1
	if err == nil && a.Length > 0 {
		owner, err = system.Owner(driver.Pointer(a.Address))
	}
	if err != nil {
		return nil, err
	}
	return ContextOn(owner)
}

// ContextOn returns the caller's current context if that is on a GPU, and else the GPU's primary one. A negative number takes any GPU.
func ContextOn(ordinal int) (*Context, error) {
	system, err := System()
	if err != nil {
		return nil, err
	}
	if ordinal >= system.Count() {
		return nil, fmt.Errorf("%w: cuda:%d, and the driver sees %d", gpu.ErrNoDevice, ordinal, system.Count())
	}
	handle, current, err := system.CallersContext()
	if ordinal < 0 {
		ordinal = current
	}
	mu.Lock()
	defer mu.Unlock()
	if err != nil || handle == 0 || current != ordinal { // after cudaDeviceReset, the current context is one that has been destroyed
		if handle, err = primary(system, ordinal); err != nil {
			return nil, err
		}
	}
	id, err := system.ContextID(handle)
	if known := contexts[handle]; err != nil || known != nil && known.id == id {
		return known, err
	}
	device, err := gpu.Attach(handle)
	if err != nil {
		return nil, err
	}
	contexts[handle] = &Context{Device: device, Ordinal: ordinal, id: id}
	return contexts[handle], nil
}

// primary keeps the context alive for good, as the CUDA runtime does.
func primary(system *cuda.Driver, ordinal int) (uintptr, error) {
	if handle := primaries[ordinal]; handle != 0 {
		if _, err := system.ContextID(handle); err == nil {
			return handle, nil
		}
	}
	opened, err := system.Open(ordinal)
	if err != nil {
		return 0, err
	}
	primaries[ordinal] = opened.(driver.Sharing).Handle()
	return primaries[ordinal], nil
}

// IsAlive reports whether what the context held is still there to be freed.
func (c *Context) IsAlive() bool {
	system, _ := cuda.System() // it has made the context
	id, err := system.ContextID(c.Device.CUDAContext())
	return err == nil && id == c.id
}

func (c *Context) borrowVisitor() (*Visitor, error) {
	mu.Lock()
	defer mu.Unlock()
	if n := len(c.idle); n > 0 {
		v := c.idle[n-1]
		c.idle = c.idle[:n-1]
		return v, nil
	}
	return c.NewVisitor()
}

func (c *Context) returnVisitor(v *Visitor) {
	mu.Lock()
	defer mu.Unlock()
	c.idle = append(c.idle, v)
}

// Alloc returns memory for [Free]. Unless content is nil, it gives the bytes that belong at an address.
func (c *Context) Alloc(bytes int, content func(address uintptr) []byte) (uintptr, error) {
	if bytes == 0 {
		bytes = 1 // for an address of its own
	}
	buffer, err := gpu.Alloc[byte](c.Device, bytes)
	if err != nil {
		return 0, err
	}
	if content != nil {
		if err := buffer.CopyFrom(content(buffer.Pointer())); err != nil {
			return 0, errors.Join(err, buffer.Close())
		}
	}
	mu.Lock()
	defer mu.Unlock()
	allocations[buffer.Pointer()] = allocation{c, buffer}
	return buffer.Pointer(), nil
}

// ErrNotAllocated reports an address that Free does not know.
var ErrNotAllocated = errors.New("parand has not allocated that address, or has already freed it")

// Free waits for the context's work, and frees what [Context.Alloc] gave.
func Free(address uintptr) error {
	mu.Lock()
	a, isKnown := allocations[address]
	delete(allocations, address)
	mu.Unlock()
	switch {
	case !isKnown:
		return ErrNotAllocated
	case !a.context.IsAlive():
		return nil
	}
	return a.buffer.Close()
}
