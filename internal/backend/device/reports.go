package device

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fault"
)

// A Failure is an error of a user's kernel, which says by itself where it happened.
type Failure struct{ Err error }

func (f Failure) Error() string { return f.Err.Error() }
func (f Failure) Unwrap() error { return f.Err }

// A Report is where a launch's failing threads write. It has a slot for each 32 bits of an error, and one for its
// line. The high half of each is the thread's number in the grid, and threads take the minimum, so
// all slots end up with the first thread's. Without a failure all its bits stay set.
type Report [2*(1+fault.MaxValues) + 1]uint64

func (r *Report) hasFailure() bool { return r[0] != math.MaxUint64 }

// An Explainer turns a Report with a failure into an error.
type Explainer func(*Report) error

// ringLength launches can be queued before the host has to read their reports.
const ringLength = 1024

// reports are those of one queue: a ring for queued launches, and after it one for a launch that waits.
type reports struct {
	memory *Resource

	mu           sync.Mutex
	queued, read uint64 // counts of launches
	explainers   [ringLength]Explainer
	failures     []failedLaunch // that no wait has returned
}

type failedLaunch struct {
	number uint64
	err    error
}

func (r *reports) address(slot uint64) driver.Pointer {
	return r.memory.address + driver.Pointer(slot*uint64(unsafe.Sizeof(Report{})))
}

func (r *reports) clear(c driver.Current, slot, n uint64) error {
	return c.CopyToDevice(r.address(slot), bytes.Repeat([]byte{0xff}, int(n)*int(unsafe.Sizeof(Report{}))))
}

func (s Session) ownReports() (*reports, error) {
	q := s.queue
	if q.reports != nil {
		return q.reports, nil
	}
	memory, _, err := q.Device.alloc(s.Current, (ringLength+1)*uint64(unsafe.Sizeof(Report{})))
	if err != nil {
		return nil, err
	}
	r := &reports{memory: memory}
	if err := r.clear(s.On(q.Device.utility), 0, ringLength+1); err != nil {
		return nil, errors.Join(err, memory.release(s.Current))
	}
	q.reports = r
	return r, nil
}

// LaunchAndWait gives launch a clean report, and waits. A failure is returned as a [Failure].
func (s Session) LaunchAndWait(launch func(report driver.Pointer) error, explain Explainer) error {
	r, err := s.ownReports()
	if err == nil {
		err = launch(r.address(ringLength))
	}
	if err != nil {
		return err
	}
	got := make([]Report, 1)
	if err := s.CopyToHost(BytesOf(got), r.address(ringLength)); err != nil || !got[0].hasFailure() {
		return err
	}
	return cmp.Or(r.clear(s.Current, ringLength, 1), error(Failure{explain(&got[0])}))
}

// LaunchAndGoOn gives launch a clean report, which a later wait reads.
func (s Session) LaunchAndGoOn(launch func(report driver.Pointer) error, explain Explainer) error {
	r, err := s.ownReports()
	if err != nil {
		return err
	}
	if r.isFull() {
		if err := s.Wait(); err != nil {
			return err
		}
		if err := r.readUpTo(s.Current, r.queued); err != nil {
			return err
		}
	}
	slot := r.queued % ringLength // only a Session changes the count
	if err := launch(r.address(slot)); err != nil {
		return err
	}
	r.mu.Lock()
	r.explainers[slot], r.queued = explain, r.queued+1
	r.mu.Unlock()
	s.queue.owe(r, r.queued)
	return nil
}

func (r *reports) isFull() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.queued-r.read == ringLength
}

// readUpTo reads the reports of launches that have finished. It keeps the first failure, of which the others may be effects.
func (r *reports) readUpTo(c driver.Current, end uint64) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	c = c.On(r.memory.Device.utility)
	for known := len(r.failures); r.read < end; {
		first := r.read % ringLength
		got := make([]Report, min(end-r.read, ringLength-first))
		if err := c.CopyToHost(BytesOf(got), r.address(first)); err != nil {
			return err
		}
		if i := slices.IndexFunc(got, func(report Report) bool { return report.hasFailure() }); i >= 0 {
			if err := r.clear(c, first, uint64(len(got))); err != nil {
				return err
			}
			if len(r.failures) == known {
				r.failures = append(r.failures, failedLaunch{r.read + uint64(i), r.explainers[first+uint64(i)](&got[i])})
			}
		}
		clear(r.explainers[first:][:len(got)])
		r.read += uint64(len(got))
	}
	return nil
}

// takeFailure returns the first failure of the launches up to end, and forgets them all.
func (r *reports) takeFailure(end uint64) (first error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for ; len(r.failures) > 0 && r.failures[0].number < end; r.failures = r.failures[1:] {
		first = cmp.Or(first, r.failures[0].err)
	}
	return first
}

// debts are the queued launches that a wait answers for: so many of each queue's. A queue that
// follows an event takes on its debts, so that nobody uses the results of a failed kernel unawares.
type debts map[*reports]uint64

func (q *Queue) owed() debts {
	q.Device.mu.Lock()
	defer q.Device.mu.Unlock()
	return maps.Clone(q.debts)
}

func (q *Queue) owe(r *reports, launches uint64) {
	q.Device.mu.Lock()
	defer q.Device.mu.Unlock()
	if q.debts == nil {
		q.debts = debts{}
	}
	q.debts[r] = max(q.debts[r], launches)
}

// takeOn first drops the debts that are paid, or a queue that follows many short-lived ones would hold them all.
func (q *Queue) takeOn(more debts) {
	for r, launches := range q.owed() {
		if r.isPaid(launches) {
			q.Device.mu.Lock()
			delete(q.debts, r)
			q.Device.mu.Unlock()
		}
	}
	for r, launches := range more {
		q.owe(r, launches)
	}
}

func (r *reports) isPaid(launches uint64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.read >= launches && (len(r.failures) == 0 || r.failures[0].number >= launches)
}

// settle returns the failures of launches that have finished.
func (owed debts) settle(c driver.Current) error {
	var failures []error
	for r, launches := range owed {
		if err := r.readUpTo(c, launches); err != nil {
			return err
		}
		if failure := r.takeFailure(launches); failure != nil {
			failures = append(failures, failure)
		}
	}
	switch len(failures) {
	case 0:
		return nil
	case 1:
		return Failure{failures[0]}
	}
	return Failure{errors.Join(failures...)}
}

// settleAfter takes the result of a wait.
func (owed debts) settleAfter(c driver.Current, waiting error) error {
	if waiting != nil {
		return waiting
	}
	return owed.settle(c)
}

// Settle waits for any launches that nothing has answered for yet, and returns their failure.
func (s Session) Settle() error {
	owed := s.queue.owed()
	if maps.DeleteFunc(owed, (*reports).isPaid); len(owed) == 0 {
		return nil
	}
	return owed.settleAfter(s.Current, s.Wait())
}
