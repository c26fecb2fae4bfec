package cuda

import (
	"errors"
	"time"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
)

// perThread is the default stream of whichever OS thread uses it.
const perThread driver.Stream = 2

// On returns c for another stream.
func (c Current) On(s driver.Stream) driver.Current { return Current{c.d, s} }

// NewStream returns a stream that does not wait for the default one.
func (c Current) NewStream() (driver.Stream, error) {
	const nonBlocking = 1
	var s driver.Stream
	err := c.d.check("cuStreamCreate", c.d.createStream.Call(uintptr(unsafe.Pointer(&s)), nonBlocking))
	return s, err
}

// DestroyStream frees the stream.
func (c Current) DestroyStream() error {
	return c.d.check("cuStreamDestroy", c.d.destroyStream.Call(uintptr(c.stream)))
}

// CheckStream implements [driver.Borrower].
func (c Current) CheckStream(context uintptr) error {
	if c.stream == perThread {
		return errors.New("goroutines move between threads, and so cannot use a thread's default stream")
	}
	return c.checkOwner(context)
}

// CheckVisit implements [driver.Borrower].
func (c Current) CheckVisit(context uintptr) error {
	var capture int32
	if err := c.d.check("cuStreamIsCapturing", c.d.isCapturing.Call(uintptr(c.stream), uintptr(unsafe.Pointer(&capture)))); err != nil {
		return err
	}
	if capture != 0 {
		return errors.New("it is capturing a graph, whose every replay would give the same numbers")
	}
	return c.checkOwner(context)
}

// Mark implements [driver.Borrower].
func (c Current) Mark(e *driver.Event) error {
	const untimed = 2
	if *e == 0 {
		if err := c.d.check("cuEventCreate", c.d.createEvent.Call(uintptr(unsafe.Pointer(e)), untimed)); err != nil {
			return err
		}
	}
	return c.d.check("cuEventRecord", c.d.recordEvent.Call(uintptr(*e), uintptr(c.stream)))
}

func (c Current) checkOwner(context uintptr) error {
	if c.stream <= perThread { // a default stream is that of whichever context is current
		return nil
	}
	var owner uintptr
	err := c.d.check("cuStreamGetCtx", c.d.streamContext.Call(uintptr(c.stream), uintptr(unsafe.Pointer(&owner))))
	if err != nil || owner != context {
		return errors.Join(errors.New("it belongs to another context"), err)
	}
	return nil
}

// Wait waits for the stream's work.
func (c Current) Wait() error {
	return c.d.check("cuStreamSynchronize", c.d.waitStream.Call(uintptr(c.stream)))
}

// Record returns a new event that happens when the stream's work so far is done.
func (c Current) Record() (driver.Event, error) {
	var e driver.Event
	if err := c.d.check("cuEventCreate", c.d.createEvent.Call(uintptr(unsafe.Pointer(&e)), 0)); err != nil {
		return 0, err
	}
	if err := c.d.check("cuEventRecord", c.d.recordEvent.Call(uintptr(e), uintptr(c.stream))); err != nil {
		return 0, errors.Join(err, c.DestroyEvent(e))
	}
	return e, nil
}

// DestroyEvent frees an event, which need not have happened.
func (c Current) DestroyEvent(e driver.Event) error {
	return c.d.check("cuEventDestroy", c.d.destroyEvent.Call(uintptr(e)))
}

// Follow makes the stream's later work wait for an event.
func (c Current) Follow(e driver.Event) error {
	return c.d.check("cuStreamWaitEvent", c.d.followEvent.Call(uintptr(c.stream), uintptr(e), 0))
}

// HasHappened reports whether an event has happened, without waiting.
func (c Current) HasHappened(e driver.Event) (bool, error) {
	result := c.d.queryEvent.Call(uintptr(e))
	if result == errorNotReady {
		return false, nil
	}
	return true, c.d.check("cuEventQuery", result)
}

// WaitFor waits for an event.
func (c Current) WaitFor(e driver.Event) error {
	return c.d.check("cuEventSynchronize", c.d.waitEvent.Call(uintptr(e)))
}

// Between waits for two events, and returns the time from one to the other.
func (c Current) Between(start, end driver.Event) (time.Duration, error) {
	if err := errors.Join(c.WaitFor(start), c.WaitFor(end)); err != nil {
		return 0, err
	}
	var milliseconds float32
	err := c.d.check("cuEventElapsedTime", c.d.eventGap.Call(uintptr(unsafe.Pointer(&milliseconds)), uintptr(start), uintptr(end)))
	return time.Duration(float64(milliseconds) * float64(time.Millisecond)), err
}
