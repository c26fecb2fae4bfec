package gpu

import (
	"context"
	"errors"
	"time"

	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/core/hidden"
)

// A Queue is a CUDA stream or an OpenCL command queue: its work runs in order, and at the same time as that of
// others. [Buffer.On] sends work to it.
type Queue struct{ queueSlot }

type queueSlot = hidden.Part[*device.Queue]

func (q *Queue) core() *device.Queue { return hidden.In(q) }

func queueOf(core *device.Queue, err error) (*Queue, error) {
	if err != nil {
		return nil, err
	}
	return &Queue{hidden.New(core)}, nil
}

// DefaultQueue returns the queue of a new buffer, which is the context's default stream.
func (d *Device) DefaultQueue() *Queue {
	if d.core() == nil {
		return nil
	}
	return &Queue{hidden.New(d.core().Default)}
}

// NewQueue returns a queue that waits for no other, not even the default one.
func (d *Device) NewQueue() (*Queue, error) { return queueOf(d.core().NewQueue()) }

// AttachQueue returns a queue on a CUstream or cudaStream_t of the device's context that other code
// owns. Close the queue before the stream is destroyed. Closing the queue does not destroy the
// stream.
func (d *Device) AttachQueue(stream uintptr) (*Queue, error) {
	return queueOf(d.core().AttachQueue(driver.Stream(stream)))
}

// CUDAStream returns the CUstream, for other CUDA code. It is valid until Close, and 0 for other devices.
func (q *Queue) CUDAStream() uintptr {
	if q.core() == nil || q.core().Device.Context() == 0 {
		return 0
	}
	return uintptr(q.core().Stream)
}

// Wait returns when the work queued so far is done. If ctx is done first, Wait returns the cause of
// ctx. The work then continues, since a GPU cannot be stopped.
//
// If a thread of a queued kernel has failed, Wait returns its [*kernel.Error], once. So do the other waits for that kernel.
func (q *Queue) Wait(ctx context.Context) error { return q.core().Wait(ctx) }

// Close waits for the queue's work and frees the queue. It does nothing to the default queue, or if
// the queue or its device is already closed.
func (q *Queue) Close() error { return q.core().Close() }

// An Event is a point in the work of a queue. Close it, or its device.
type Event struct{ core *device.Event }

var errNoEvent = errors.New("gpu: the event did not come from Record")

func (e *Event) isRecorded() bool { return e != nil && e.core != nil }

// Record returns an event that happens when the work queued so far is done.
func (q *Queue) Record() (*Event, error) {
	e, err := q.core().Record()
	if err != nil {
		return nil, err
	}
	return &Event{&e}, nil
}

// After makes the queue's later work wait for an event of the same device. The caller
// does not wait, and may close the event at once.
func (q *Queue) After(e *Event) error {
	if !e.isRecorded() {
		return errNoEvent
	}
	return q.core().Do("follow an event", func(s device.Session) error { return s.AfterEvent(*e.core) }, e.core.Resource)
}

// Wait is [Queue.Wait] for the work before the event.
func (e *Event) Wait(ctx context.Context) error {
	if !e.isRecorded() {
		return errNoEvent
	}
	return e.core.Wait(ctx)
}

// Since waits for both events, and returns the time on the device from start to e.
func (e *Event) Since(start *Event) (elapsed time.Duration, err error) {
	if !e.isRecorded() || !start.isRecorded() {
		return 0, errNoEvent
	}
	err = e.core.Device.Do("time events", func(c driver.Current) (err error) {
		elapsed, err = c.Between(start.core.Handle, e.core.Handle)
		return err
	}, e.core.Resource, start.core.Resource)
	return elapsed, err
}

// Close frees the event. It does nothing if the event or its device is already closed.
func (e *Event) Close() error {
	if !e.isRecorded() {
		return nil
	}
	return e.core.Close()
}
