package device

import (
	"errors"

	"github.com/parand-go/parand/internal/backend/driver"
)

// visits is the state of a queue that has no stream of its own. Each call from C names a stream, and
// may destroy it afterwards, so later work cannot ask that stream how far it has come.
type visits struct {
	lastUse   driver.Event // of the queue's own memory
	isClaimed bool         // the present visit uses that memory
}

// NewVisitor returns a queue for [Queue.Visit].
func (d *Device) NewVisitor() (q *Queue, err error) {
	err = d.Do("make a queue", func(driver.Current) error {
		v := new(visits)
		q = d.addQueue(d.utility, func(c driver.Current) error {
			if v.lastUse == 0 {
				return nil
			}
			return c.DestroyEvent(v.lastUse)
		})
		q.visits = v
		return nil
	})
	return q, err
}

// Visit sends the queue's work to a stream while f runs. The goroutine must be locked to its thread, and have the queue to itself.
func (q *Queue) Visit(stream driver.Stream, f func() error) (err error) {
	const action = "use a stream"
	onStream := func(work func(driver.Borrower) error) error {
		return q.Device.Do(action, func(c driver.Current) error {
			b, err := borrower(c.On(stream))
			if err != nil {
				return err
			}
			return work(b)
		})
	}
	if err := onStream(func(b driver.Borrower) error { return b.CheckVisit(q.Device.Context()) }); err != nil {
		return err
	}
	q.Stream, q.current = stream, nil
	defer func() {
		if q.visits.isClaimed {
			err = errors.Join(err, onStream(func(b driver.Borrower) error { return b.Mark(&q.visits.lastUse) }))
		}
		q.Stream, q.current, q.visits.isClaimed = q.Device.utility, nil, false
	}()
	return f()
}

// claim makes a visit wait for the last one that used the queue's own memory. Other visits never wait for each other.
func (s Session) claim() error {
	v := s.queue.visits
	if v == nil || v.isClaimed {
		return nil
	}
	if v.isClaimed = true; v.lastUse == 0 {
		return nil
	}
	return s.Follow(v.lastUse)
}
