package device

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/parand-go/parand/internal/cuda"
)

// A Queue is a stream, and the scratch memory of its work.
type Queue struct {
	*Resource
	Stream cuda.Stream

	mu          sync.Mutex // is held by a Session
	scratch     *Resource
	scratchAt   cuda.Pointer
	scratchSize uint64
}

// NewQueue returns a queue with a stream of its own.
func (d *Device) NewQueue() (q *Queue, err error) {
	err = d.Do("make a queue", func(c cuda.Current) error {
		stream, err := c.NewStream()
		if err == nil {
			q = d.addQueue(stream, cuda.Current.DestroyStream)
		}
		return err
	})
	return q, err
}

// AttachQueue returns a queue on a stream that other code owns.
func (d *Device) AttachQueue(stream cuda.Stream) (q *Queue, err error) {
	err = d.Do("attach a stream", func(c cuda.Current) error {
		if stream == cuda.PerThread {
			return errors.New("goroutines move between threads, and so cannot use a thread's default stream")
		}
		if owner, err := c.On(stream).StreamContext(); err != nil || owner != d.handle {
			return errors.Join(errors.New("it belongs to another context"), err)
		}
		q = d.addQueue(stream, keepNothing)
		return nil
	})
	return q, err
}

func (d *Device) addQueue(stream cuda.Stream, free func(cuda.Current) error) *Queue {
	d.mu.Lock()
	defer d.mu.Unlock()
	q := &Queue{Stream: stream}
	q.Resource = d.keepLocked("queue", func(c cuda.Current) error { return free(c.On(stream)) })
	d.queues[q] = struct{}{}
	return q
}

// Close waits for the queue's work. It does nothing to a device's default queue.
func (q *Queue) Close() error {
	if q == nil || q == q.Device.Default {
		return nil
	}
	d := q.Device
	d.mu.Lock()
	delete(d.queues, q)
	d.mu.Unlock()
	err := q.Do("close", func(s Session) error { return s.Wait() })
	if errors.Is(err, ErrClosed) {
		return nil
	}
	err = errors.Join(err, q.Resource.Close())
	return errors.Join(err, q.scratch.Close())
}

// An Event is a point in the work of a queue.
type Event struct {
	*Resource
	Handle cuda.Event
}

// Record returns an event that happens when the work so far is done.
func (q *Queue) Record() (e Event, err error) {
	if q == nil {
		return e, errNilQueue("record an event")
	}
	err = q.Device.Do("record an event", func(c cuda.Current) (err error) {
		e, err = q.record(c)
		return err
	}, q.Resource)
	return e, err
}

func errNilQueue(action string) error { return fmt.Errorf("gpu: %s: the queue is nil", action) }

func (q *Queue) record(c cuda.Current) (Event, error) {
	handle, err := c.On(q.Stream).Record()
	if err != nil {
		return Event{}, err
	}
	return Event{q.Device.keep("event", func(c cuda.Current) error { return c.DestroyEvent(handle) }), handle}, nil
}

// poll runs f until it reports that it is done, or ctx is. It never waits for a lock,
// since closing something may be waiting for the device.
func (d *Device) poll(ctx context.Context, f func(cuda.Current) (bool, error), needed ...*Resource) error {
	const longestPause = time.Millisecond
	for started := time.Now(); ; time.Sleep(min(time.Since(started)/8, longestPause)) {
		if d.use.TryRLock() {
			done := false
			err := d.doLocked("wait", func(c cuda.Current) (err error) {
				done, err = f(c)
				return err
			}, needed...)
			if d.use.RUnlock(); done || err != nil {
				return err
			}
		}
		if ctx.Err() != nil {
			return d.Explain("wait", context.Cause(ctx))
		}
	}
}

// Wait returns when the event has happened, or ctx is done.
func (e Event) Wait(ctx context.Context) error {
	if ctx.Done() == nil {
		return e.Device.Do("wait", func(c cuda.Current) error { return c.WaitFor(e.Handle) }, e.Resource)
	}
	return e.Device.poll(ctx, func(c cuda.Current) (bool, error) { return c.HasHappened(e.Handle) }, e.Resource)
}

// Wait returns when the work so far is done, or ctx is.
func (q *Queue) Wait(ctx context.Context) error {
	if q == nil {
		return errNilQueue("wait")
	}
	d := q.Device
	if ctx.Done() == nil {
		return d.Do("wait", func(c cuda.Current) error { return c.On(q.Stream).Wait() }, q.Resource)
	}
	var e Event
	if err := d.poll(ctx, func(c cuda.Current) (_ bool, err error) {
		e, err = q.record(c)
		return true, err
	}, q.Resource); err != nil {
		return err
	}
	// If the lock is not to be had, the event stays until the device is closed.
	err := e.Wait(ctx)
	return cmp.Or(err, d.poll(ctx, func(c cuda.Current) (bool, error) { return true, e.release(c) }))
}

// Wait waits for each queue.
func (d *Device) Wait(ctx context.Context) error {
	if d == nil {
		return d.Do("wait", nil)
	}
	d.mu.Lock()
	queues := slices.Collect(maps.Keys(d.queues))
	d.mu.Unlock()
	for _, q := range queues {
		// Closing a queue has waited for it.
		if err := q.Wait(ctx); err != nil && (!errors.Is(err, ErrClosed) || errors.Is(err, errDeviceClosed)) {
			return err
		}
	}
	return nil
}
