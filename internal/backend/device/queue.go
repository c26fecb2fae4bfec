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

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/backend/usercode"
)

// A Queue is a stream, and the scratch memory of its work.
type Queue struct {
	*Resource
	Stream driver.Stream

	mu          sync.Mutex // is held by a Session
	scratch     *Resource
	scratchAt   driver.Pointer
	scratchSize uint64
	flag        flag
	reports     *reports
	blocks      map[*usercode.Kernel]*Block
	needed      []*Resource // by the Session
	tables      []*Resource // that it has acquired since

	// These are kept from one launch to the next, since allocating them takes a tenth of a small fill.
	current   driver.Current
	job       fillcode.Job
	words     []uint64
	arguments [][]byte
	uses      []driver.Pointer

	visits *visits // nil if the stream is its own

	debts debts // is guarded by the device's mu

	// open is for those that wait for the queue, and so lasts until its work is done.
	open *Resource
}

// NewQueue returns a queue with a stream of its own.
func (d *Device) NewQueue() (q *Queue, err error) {
	err = d.Do("make a queue", func(c driver.Current) error {
		stream, err := c.NewStream()
		if err == nil {
			q = d.addQueue(stream, driver.Current.DestroyStream)
		}
		return err
	})
	return q, err
}

// AttachQueue returns a queue on a stream that other code owns.
func (d *Device) AttachQueue(stream driver.Stream) (q *Queue, err error) {
	err = d.Do("attach a stream", func(c driver.Current) error {
		current, err := borrower(c.On(stream))
		if err != nil {
			return err
		}
		if err := current.CheckStream(d.Context()); err != nil {
			return err
		}
		q = d.addQueue(stream, func(driver.Current) error { return nil })
		return nil
	})
	return q, err
}

func (d *Device) addQueue(stream driver.Stream, free func(driver.Current) error) *Queue {
	q := &Queue{Resource: &Resource{Device: d, kind: "queue"}, Stream: stream}
	q.open = d.keep("queue", func(c driver.Current) error { return free(c.On(stream)) })
	d.mu.Lock()
	defer d.mu.Unlock()
	d.queues[q] = struct{}{}
	return q
}

// Close waits for the queue's work. It does nothing to a device's default queue.
func (q *Queue) Close() error {
	if q == nil || q == q.Device.Default || !q.retire() {
		return nil
	}
	d := q.Device
	err := q.Wait(context.Background())
	if errors.Is(err, ErrClosed) {
		return nil
	}
	d.mu.Lock()
	delete(d.queues, q)
	d.mu.Unlock()
	err = errors.Join(err, q.open.Close(), q.scratch.Close(), q.flag.Close())
	if q.reports != nil {
		err = errors.Join(err, q.reports.memory.Close())
	}
	for _, block := range q.blocks {
		err = errors.Join(err, block.memory.Close())
	}
	return err
}

// An Event is a point in the work of a queue.
type Event struct {
	*Resource
	Handle driver.Event
	debts  debts
}

// Record returns an event that happens when the work so far is done.
func (q *Queue) Record() (e Event, err error) {
	if q == nil {
		return e, errNilQueue("record an event")
	}
	err = q.Device.Do("record an event", func(c driver.Current) error {
		owed := q.owed()
		handle, err := c.On(q.Stream).Record()
		if err == nil {
			e = Event{q.Device.keep("event", func(c driver.Current) error { return c.DestroyEvent(handle) }), handle, owed}
		}
		return err
	}, q.open)
	return e, err
}

func errNilQueue(action string) error { return fmt.Errorf("gpu: %s: the queue is nil", action) }

// Wait returns when the event has happened, or ctx is done.
func (e Event) Wait(ctx context.Context) error {
	if ctx.Done() == nil {
		return e.Device.Do("wait", func(c driver.Current) error { return e.debts.settleAfter(c, c.WaitFor(e.Handle)) }, e.Resource)
	}
	// The driver's own wait cannot be interrupted.
	const longestPause = time.Millisecond
	for started, happened := time.Now(), false; ; time.Sleep(min(time.Since(started)/8, longestPause)) {
		err := e.Device.Do("wait", func(c driver.Current) (err error) {
			if happened, err = c.HasHappened(e.Handle); happened {
				return e.debts.settleAfter(c, err)
			}
			return context.Cause(ctx)
		}, e.Resource)
		if happened || err != nil {
			return err
		}
	}
}

// Wait returns when the work so far is done, or ctx is.
func (q *Queue) Wait(ctx context.Context) error {
	if q != nil && ctx.Done() == nil {
		owed := q.owed()
		return q.Device.Do("wait", func(c driver.Current) error { return owed.settleAfter(c, c.On(q.Stream).Wait()) }, q.open)
	}
	e, err := q.Record()
	if err != nil {
		return err
	}
	return cmp.Or(e.Wait(ctx), e.Close())
}

func (d *Device) openQueues() []*Queue {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Keys(d.queues))
}

// Wait waits for each queue, even if work on another has failed.
func (d *Device) Wait(ctx context.Context) error {
	if d == nil {
		return d.Do("wait", nil)
	}
	var problems []error
	for _, q := range d.openQueues() {
		// Closing a queue has waited for it.
		if err := q.Wait(ctx); err != nil && (!errors.Is(err, ErrClosed) || q == d.Default) {
			if problems = append(problems, err); ctx.Err() != nil {
				break
			}
		}
	}
	return errors.Join(problems...)
}
