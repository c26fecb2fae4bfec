package device

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/backend/usercode"
)

// A Session has a queue to itself, so that no other goroutine can reuse its scratch
// memory. No table that it uses is evicted while it lasts.
type Session struct {
	driver.Current
	queue *Queue
}

// Do runs f in a Session, unless the queue or a resource that it needs is closed.
func (q *Queue) Do(action string, f func(Session) error, needed ...*Resource) error {
	if q == nil {
		return errNilQueue(action)
	}
	d := q.Device
	return d.Do(action, func(c driver.Current) error {
		q.mu.Lock()
		defer q.mu.Unlock()
		defer func() {
			d.leave(q.tables...)
			q.tables = q.tables[:0]
		}()
		q.needed = append(q.needed[:0], needed...)
		if q.current == nil {
			q.current = c.On(q.Stream)
		}
		return f(Session{q.current, q})
	}, with(make([]*Resource, 0, few), needed, q.Resource)...)
}

// Stagers says how the device runs kernels that copy a table to shared memory.
func (s Session) Stagers() fillcode.Stagers { return s.queue.Device.Stagers }

// IsHost returns the field of that name of the device.
func (s Session) IsHost() bool { return s.queue.Device.IsHost }

// Part returns how many of n items, each of so many values, the next launch may take.
func (s Session) Part(n, values uint64) uint64 {
	if longest := s.queue.Device.LongestLaunch; longest != 0 {
		return min(n, max(longest/values, 1))
	}
	return n
}

// Run queues a kernel, whose arguments after the first are the given structs.
func (s Session) Run(l fillcode.Launch, structs ...reflect.Value) error {
	if l.Blocks*l.Threads() > math.MaxUint32 {
		return fmt.Errorf("the buffer needs %d blocks of threads, more than one launch can have", l.Blocks)
	}
	q := s.queue
	q.job, q.words = l.Job, q.words[:0]
	q.arguments = append(q.arguments[:0], Bytes(unsafe.Pointer(&q.job), unsafe.Sizeof(q.job)))
	for _, v := range structs {
		argument, err := s.marshal(v)
		if err != nil {
			return err
		}
		q.arguments = append(q.arguments, argument)
	}
	kernel, err := load(s, s.queue.Device.kernels, l.ID, fillcode.Code)
	if err != nil {
		return err
	}
	return s.launch(kernel, driver.Grid{Blocks: uint32(l.Blocks), Threads: uint32(l.Threads()), SharedBytes: l.SharedBytes, Arguments: q.arguments, Subnormals: l.Subnormals})
}

// RunUsers queues a user's kernel, which may use one of the queue's reports and its own Block.
func (s Session) RunUsers(k *usercode.Kernel, blocks, threads uint32, arguments [][]byte) error {
	q := s.queue
	if q.needed = append(q.needed, q.reports.memory); q.blocks[k] != nil {
		q.needed = append(q.needed, q.blocks[k].memory)
	}
	kernel, err := load(s, s.queue.Device.userKernels, k, (*usercode.Kernel).Code)
	if err != nil {
		return err
	}
	return s.launch(kernel, driver.Grid{Blocks: blocks, Threads: threads, Arguments: arguments})
}

func (s Session) launch(kernel driver.Kernel, grid driver.Grid) error {
	q := s.queue
	grid.Uses = q.uses[:0]
	for _, list := range [...][]*Resource{q.needed, q.tables, {q.scratch, q.flag.Resource}} {
		for _, r := range list {
			if r != nil && r.address != 0 {
				grid.Uses = append(grid.Uses, r.address)
			}
		}
	}
	q.uses = grid.Uses
	return s.Launch(kernel, grid)
}

// load loads a kernel on first use.
func load[Key comparable](s Session, loaded map[Key]driver.Kernel, key Key, code func(Key) *driver.Code) (driver.Kernel, error) {
	d := s.queue.Device
	d.loading.Lock()
	defer d.loading.Unlock()
	if kernel, ok := loaded[key]; ok {
		return kernel, nil
	}
	kernel, err := s.Load(code(key))
	if err == nil {
		loaded[key] = kernel
		d.keep("kernel", func(c driver.Current) error { return c.Unload(kernel) })
	}
	return kernel, err
}

// Scratch returns device memory that is valid until the next call of Scratch on this queue.
func (s Session) Scratch(size uint64) (_ driver.Pointer, err error) {
	q := s.queue
	if err := s.claim(); err != nil || size <= q.scratchSize {
		return q.scratchAt, err
	}
	if old := q.scratch; old != nil {
		q.scratch, q.scratchSize = nil, 0
		if err := old.release(s.Current); err != nil {
			return 0, err
		}
	}
	if q.scratch, q.scratchAt, err = q.Device.alloc(s.Current, size); err == nil {
		q.scratchSize = size
	}
	return q.scratchAt, err
}

// AfterEvent makes the queue's later work wait for an event.
func (s Session) AfterEvent(e Event) error {
	err := s.Follow(e.Handle)
	if err == nil {
		s.queue.takeOn(e.debts)
	}
	return err
}

// After makes the queue's later work wait for the work that another queue has so far. A closed
// queue has no work to wait for.
func (s Session) After(other *Queue) error {
	if other == s.queue {
		return s.claim()
	}
	if other == nil || s.queue.Device.acquire(other.open) != nil {
		return nil
	}
	defer other.Device.leave(other.open)
	owed := other.owed()
	e, err := s.On(other.Stream).Record()
	if err != nil {
		return err
	}
	return errors.Join(s.AfterEvent(Event{Handle: e, debts: owed}), s.DestroyEvent(e))
}
