// Package host is the back end for the CPU. Its memory is Go's, so the race detector sees it. It does
// all work before the call returns, so its streams and events have nothing to wait for. It loads no
// kernels: package gpu runs their Go instead.
package host

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"time"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
)

// A Context keeps its allocations from the garbage collector.
type Context struct {
	opened time.Time

	mu        sync.Mutex
	held      map[driver.Pointer][]uint64
	heldBytes uint64
	events    map[driver.Event]time.Duration // since it was opened
	lastEvent driver.Event
}

// New returns an empty context.
func New() *Context {
	return &Context{opened: time.Now(), held: map[driver.Pointer][]uint64{}, events: map[driver.Event]time.Duration{}}
}

// At returns the memory at an address in an allocation.
func At(p driver.Pointer) unsafe.Pointer {
	address := uintptr(p)
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}

func bytesAt(p driver.Pointer, size int) []byte { return unsafe.Slice((*byte)(At(p)), size) }

// Enter implements [driver.Context].
func (c *Context) Enter() (driver.Current, bool, error) { return current{c}, false, nil }

// Leave implements [driver.Context].
func (*Context) Leave(bool) error { return nil }

// Release implements [driver.Context].
func (*Context) Release() error { return nil }

// Traits implements [driver.Context].
func (*Context) Traits() (driver.Traits, error) {
	return driver.Traits{Processors: runtime.GOMAXPROCS(0), IsHost: true}, nil
}

type current struct{ *Context }

func (c current) On(driver.Stream) driver.Current { return c }

var errNoKernels = fmt.Errorf("%w: the CPU runs no device code", errors.ErrUnsupported)

func (current) Load(*driver.Code) (driver.Kernel, error) { return nil, errNoKernels }
func (current) Unload(driver.Kernel) error               { return errNoKernels }
func (current) Launch(driver.Kernel, driver.Grid) error  { return errNoKernels }

// Alloc refuses more than the machine has, since Go would end the process.
func (c current) Alloc(size uint64) (driver.Pointer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var limit uint64 = min(math.MaxInt, 1<<40)
	if physical := Memory(); physical != 0 {
		limit = min(physical, math.MaxInt)
	}
	if size > limit || c.heldBytes+size > limit {
		return 0, driver.ErrOutOfMemory
	}
	words := make([]uint64, (size+7)/8)
	p := driver.Pointer(uintptr(unsafe.Pointer(&words[0])))
	c.held[p], c.heldBytes = words, c.heldBytes+8*uint64(len(words))
	return p, nil
}

func (c current) Free(p driver.Pointer) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.heldBytes -= 8 * uint64(len(c.held[p]))
	delete(c.held, p)
	return nil
}

func (c current) AllocHost(size uint64) (unsafe.Pointer, error) {
	p, err := c.Alloc(size)
	return At(p), err
}

func (c current) FreeHost(p unsafe.Pointer) error { return c.Free(driver.Pointer(uintptr(p))) }

func (current) Zero(p driver.Pointer, size uint64) error {
	clear(bytesAt(p, int(size)))
	return nil
}

func (current) CopyToDevice(dst driver.Pointer, src []byte) error {
	copy(bytesAt(dst, len(src)), src)
	return nil
}

func (current) CopyToHost(dst []byte, src driver.Pointer) error {
	copy(dst, bytesAt(src, len(dst)))
	return nil
}

func (c current) QueueToDevice(dst driver.Pointer, src []byte) error { return c.CopyToDevice(dst, src) }
func (c current) QueueToHost(dst []byte, src driver.Pointer) error   { return c.CopyToHost(dst, src) }

func (current) NewStream() (driver.Stream, error)      { return 0, nil }
func (current) DestroyStream() error                   { return nil }
func (current) Wait() error                            { return nil }
func (current) WaitForAll() error                      { return nil }
func (current) Follow(driver.Event) error              { return nil }
func (current) HasHappened(driver.Event) (bool, error) { return true, nil }
func (current) WaitFor(driver.Event) error             { return nil }

func (c current) Record() (driver.Event, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastEvent++
	c.events[c.lastEvent] = time.Since(c.opened)
	return c.lastEvent, nil
}

func (c current) DestroyEvent(e driver.Event) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.events, e)
	return nil
}

func (c current) Between(start, end driver.Event) (time.Duration, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.events[end] - c.events[start], nil
}
