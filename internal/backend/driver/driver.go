// Package driver defines the interfaces through which package device uses CUDA, OpenCL and the CPU.
package driver

import (
	"errors"
	"time"
	"unsafe"
)

// The failures that callers tell apart.
var (
	ErrNoDriver    = errors.New("no usable driver")
	ErrOutOfMemory = errors.New("out of device memory")
)

type (
	// A Pointer is an address in device memory.
	Pointer uint64
	// A Stream runs work in order. 0 is the context's default one.
	Stream uintptr
	// An Event is a point in the work of a stream.
	Event uintptr
)

// A Driver is a loaded library, and its devices, which are numbered from 0.
type Driver interface {
	Count() int
	Describe(ordinal int) (Description, error)
	Open(ordinal int) (Context, error)
}

// A Description holds the properties of a device that can be read without opening it.
type Description struct {
	Model  string
	Memory uint64
	Driver string
}

// A Context owns memory, streams and kernels on one device.
type Context interface {
	// Enter and Leave are for Do. As a method it would move every closure to the heap.
	Enter() (_ Current, wasInside bool, _ error)
	Leave(wasInside bool) error
	Release() error
	Traits() (Traits, error)
}

// Traits decide the shape of launches on a device.
type Traits struct {
	Processors  int // multiprocessors, or compute units
	SharedBytes int // the most that a Grid can ask for
	LocalBytes  int // the most that a Source should declare for a staged table
	// Watchdog says that the system may end a launch that takes more than about two
	// seconds, as it does on a GPU that drives a display.
	Watchdog bool
	// IsHost says that a Pointer is an address in Go's memory, and that the device loads no kernels.
	IsHost bool
}

// A Sharing context can work beside other code that uses its driver. Its Current is then a [Borrower].
type Sharing interface {
	// Handle returns what that code calls the context.
	Handle() uintptr
}

// A Borrower checks what other code lends to a Sharing context.
type Borrower interface {
	// CheckForeign refuses memory that the context's kernels cannot write.
	CheckForeign(start Pointer, size uint64) error
	// CheckStream refuses to queue work on the present stream unless it belongs to the context with the handle.
	CheckStream(handle uintptr) error
	// CheckVisit is CheckStream for one call on the owner's thread. It refuses a stream that records work for replay.
	CheckVisit(handle uintptr) error
	// Mark moves an event to the end of the stream's work so far. It creates the event if that is 0.
	Mark(*Event) error
}

// Do runs f, which may call the driver.
func Do(c Context, f func(Current) error) (err error) {
	current, wasInside, err := c.Enter()
	if err != nil {
		return err
	}
	defer func() {
		if leaving := c.Leave(wasInside); leaving != nil {
			err = errors.Join(err, leaving)
		}
	}()
	return f(current)
}

// Current offers the calls of a context, and queues work on one stream. It is valid during Do.
type Current interface {
	On(Stream) Current
	Memory
	Streams

	// Load prepares a kernel, and Unload frees one that no queued work uses.
	Load(*Code) (Kernel, error)
	Unload(Kernel) error
	// Launch queues a kernel. It copies the arguments before it returns.
	Launch(Kernel, Grid) error
}

// Alignment is the widest load or store of a kernel, in bytes.
const Alignment = 16

// Memory is the part of Current for allocations and copies.
type Memory interface {
	// Alloc allocates size > 0 bytes, at a multiple of Alignment.
	Alloc(size uint64) (Pointer, error)
	// AllocHost allocates size > 0 bytes of pinned host memory.
	AllocHost(size uint64) (unsafe.Pointer, error)
	// Free and FreeHost first wait for all queued work.
	Free(Pointer) error
	FreeHost(unsafe.Pointer) error

	// These queue their work. The host's memory must be pinned.
	Zero(p Pointer, size uint64) error
	QueueToDevice(dst Pointer, src []byte) error
	QueueToHost(dst []byte, src Pointer) error

	// These copy any memory after the stream's work, and wait.
	CopyToDevice(dst Pointer, src []byte) error
	CopyToHost(dst []byte, src Pointer) error
}

// Streams is the part of Current for ordering and waiting.
type Streams interface {
	// NewStream returns a stream that waits for no other.
	NewStream() (Stream, error)
	DestroyStream() error
	// Wait waits for this stream, and WaitForAll for each of the context.
	Wait() error
	WaitForAll() error

	// Record returns a new event that happens when the stream's work so far is done.
	Record() (Event, error)
	// DestroyEvent frees an event, which need not have happened.
	DestroyEvent(Event) error
	// Follow makes the stream's later work wait for an event.
	Follow(Event) error
	HasHappened(Event) (bool, error)
	WaitFor(Event) error
	// Between waits for two events, and returns the time from one to the other.
	Between(start, end Event) (time.Duration, error)
}
