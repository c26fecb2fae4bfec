package opencl

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/dynlib"
)

// A context has one device.
type context struct {
	*Driver
	device Device
	handle uintptr
	first  driver.Stream // which stands for stream 0

	// service guards a queue, a kernel and its result, which never wait for the user's work.
	service             sync.Mutex
	serviceQueue        uintptr
	locator             program
	located, movedFlags uintptr // buffers of one number

	mu      sync.RWMutex
	buffers []buffer // by address
	pinned  map[unsafe.Pointer]uintptr
	queues  map[driver.Stream]struct{}
}

// Open implements [driver.Driver].
func (d *Driver) Open(ordinal int) (driver.Context, error) {
	const platformProperty = 0x1084
	defer dynlib.GuardSignals()() // Intel's runtime starts its compiler with the first context
	c := &context{Driver: d, device: d.devices[ordinal], pinned: map[unsafe.Pointer]uintptr{}, queues: map[driver.Stream]struct{}{}}
	if c.device.unfit != "" {
		return nil, fmt.Errorf("%w: %s lacks %s", errors.ErrUnsupported, c.device.Model, c.device.unfit)
	}
	properties := [...]uintptr{platformProperty, c.device.platform, 0}
	var err error
	if c.handle, err = create("clCreateContext", d.createContext, uintptr(unsafe.Pointer(&properties)), 1, uintptr(unsafe.Pointer(&c.device.id)), 0, 0); err != nil {
		return nil, err
	}
	var problems [5]error
	c.first, problems[0] = c.NewStream()
	c.serviceQueue, problems[1] = create("clCreateCommandQueue", d.createQueue, c.handle, c.device.id, 0)
	c.located, problems[2] = c.bufferOf(make([]byte, 8))
	c.movedFlags, problems[3] = c.bufferOf(make([]byte, 8))
	c.locator, problems[4] = c.compile(locatorSource, "", false)
	if err := errors.Join(problems[:]...); err != nil {
		return nil, errors.Join(err, c.Release())
	}
	return c, nil
}

func (c *context) Enter() (driver.Current, bool, error) {
	return current{c, uintptr(c.first)}, false, nil
}

func (*context) Leave(bool) error { return nil }

func (c *context) Traits() (driver.Traits, error) { return c.device.traits, nil }

// Release also takes a context that is only partly made.
func (c *context) Release() error {
	return errors.Join(c.free(c.locator), release("clReleaseMemObject", c.releaseBuffer, c.located, c.movedFlags),
		release("clReleaseCommandQueue", c.releaseQueue, c.serviceQueue, uintptr(c.first)), release("clReleaseContext", c.releaseContext, c.handle))
}

// A current queues work on one command queue. Each call flushes that, since nothing need start before.
type current struct {
	*context
	queue uintptr
}

func (c current) On(s driver.Stream) driver.Current {
	if s == 0 {
		s = c.first
	}
	return current{c.context, uintptr(s)}
}

func (c current) queued(call string, result int32) error {
	if result != success {
		return check(call, result)
	}
	return check("clFlush", c.flush.Call(c.queue))
}

func (c *context) NewStream() (driver.Stream, error) {
	const profiling = 1 << 1
	queue, err := create("clCreateCommandQueue", c.createQueue, c.handle, c.device.id, profiling)
	if err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.queues[driver.Stream(queue)] = struct{}{}
	}
	return driver.Stream(queue), err
}

func (c current) DestroyStream() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.queues, driver.Stream(c.queue))
	return release("clReleaseCommandQueue", c.releaseQueue, c.queue)
}

func (c current) Wait() error { return c.waited("clFinish", c.finish.Call(c.queue)) }

// WaitForAll waits for events, since another goroutine may destroy a queue meanwhile.
func (c current) WaitForAll() (err error) {
	var events []driver.Event
	c.mu.RLock()
	for _, queue := range slices.Collect(maps.Keys(c.queues)) {
		e, problem := c.On(queue).Record()
		if err = errors.Join(err, problem); problem == nil {
			events = append(events, e)
		}
	}
	c.mu.RUnlock()
	for _, e := range events {
		err = errors.Join(err, check("clWaitForEvents", c.waitEvents.Call(1, uintptr(unsafe.Pointer(&e)))), c.DestroyEvent(e))
	}
	if err != nil {
		return err
	}
	return c.checkMoves()
}

func (c current) Record() (e driver.Event, err error) {
	err = c.queued("clEnqueueMarkerWithWaitList", c.marker.Call(c.queue, 0, 0, uintptr(unsafe.Pointer(&e))))
	if err != nil {
		return 0, errors.Join(err, c.DestroyEvent(e))
	}
	return e, nil
}

func (c current) DestroyEvent(e driver.Event) error {
	return release("clReleaseEvent", c.releaseEvent, uintptr(e))
}

func (c current) Follow(e driver.Event) error {
	return c.queued("clEnqueueBarrierWithWaitList", c.barrier.Call(c.queue, 1, uintptr(unsafe.Pointer(&e)), 0))
}

func (c current) HasHappened(e driver.Event) (bool, error) {
	const executionStatus = 0x11D3
	var status int32 // positive until then, and negative for a failure
	if err := check("clGetEventInfo", c.eventInfo.Call(uintptr(e), executionStatus, 4, uintptr(unsafe.Pointer(&status)), 0)); err != nil {
		return true, err
	}
	if status > 0 {
		return false, nil
	}
	return true, c.waited("queued work", status)
}

func (c current) WaitFor(e driver.Event) error {
	return c.waited("clWaitForEvents", c.waitEvents.Call(1, uintptr(unsafe.Pointer(&e))))
}

func (c current) Between(start, end driver.Event) (time.Duration, error) {
	const commandEnd = 0x1283
	var times [2]int64
	for i, e := range []driver.Event{start, end} {
		if err := c.WaitFor(e); err != nil {
			return 0, err
		}
		if err := check("clGetEventProfilingInfo", c.eventTime.Call(uintptr(e), commandEnd, 8, uintptr(unsafe.Pointer(&times[i])), 0)); err != nil {
			return 0, err
		}
	}
	return time.Duration(times[1] - times[0]), nil
}
