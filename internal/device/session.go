package device

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/parand-go/parand/internal/bundle"
	"github.com/parand-go/parand/internal/cuda"
	"github.com/parand-go/parand/internal/kernels"
)

// A Session has a queue to itself, so that no other goroutine can reuse its scratch
// memory. No table that it uses is evicted while it lasts.
type Session struct {
	cuda.Current
	queue *Queue
}

// Do runs f in a Session, unless the queue or a resource that it needs is closed.
func (q *Queue) Do(action string, f func(Session) error, needed ...*Resource) error {
	if q == nil {
		return errNilQueue(action)
	}
	d := q.Device
	return d.Do(action, func(c cuda.Current) error {
		q.mu.Lock()
		defer q.mu.Unlock()
		defer func() {
			d.leave(q.tables...)
			q.tables = q.tables[:0]
		}()
		return f(Session{c.On(q.Stream), q})
	}, append(needed, q.Resource)...)
}

// Run queues a kernel, whose arguments after the first are the given structs.
func (s Session) Run(l kernels.Launch, structs ...reflect.Value) error {
	if l.Blocks*l.Threads() > math.MaxUint32 {
		return fmt.Errorf("the buffer needs %d blocks of threads, more than one launch can have", l.Blocks)
	}
	kernel, arguments, err := s.prepare(l.ID, append(make([]unsafe.Pointer, 0, 4), unsafe.Pointer(&l.Job)), structs)
	if err != nil {
		return err
	}
	return s.Launch(kernel, uint32(l.Blocks), uint32(l.Threads()), arguments...)
}

func (s Session) prepare(id kernels.ID, arguments []unsafe.Pointer, structs []reflect.Value) (cuda.Kernel, []unsafe.Pointer, error) {
	for _, v := range structs {
		argument, err := s.marshal(v)
		if err != nil {
			return cuda.Kernel{}, nil, err
		}
		arguments = append(arguments, argument)
	}
	d := s.queue.Device
	d.loading.Lock()
	defer d.loading.Unlock()
	if kernel, loaded := d.kernels[id]; loaded {
		return kernel, arguments, nil
	}
	ptx, err := kernels.PTX(id)
	if err != nil {
		return cuda.Kernel{}, nil, err
	}
	kernel, err := s.load(ptx, id.Name())
	if err != nil {
		return kernel, nil, err
	}
	d.kernels[id] = kernel
	if id.Skeleton == "segments" { // it would leave no cache for a sampler's table
		err = s.KeepCache(kernel)
	}
	return kernel, arguments, err
}

func (s Session) load(ptx, entry string) (cuda.Kernel, error) {
	kernel, err := s.Load(ptx, entry)
	if err == nil {
		s.queue.Device.keep("kernel", func(c cuda.Current) error { return c.Unload(kernel) })
	}
	return kernel, err
}

// UserKernel loads a kernel on first use.
func (s Session) UserKernel(k *bundle.Kernel) (kernel cuda.Kernel, err error) {
	d := s.queue.Device
	d.loading.Lock()
	defer d.loading.Unlock()
	kernel, loaded := d.userKernels[k]
	if !loaded {
		if kernel, err = s.load(k.PTX, k.Entry); err == nil {
			d.userKernels[k] = kernel
		}
	}
	return kernel, err
}

// Scratch returns device memory that is good until the queue's next call of it.
func (s Session) Scratch(size uint64) (_ cuda.Pointer, err error) {
	q := s.queue
	if size <= q.scratchSize {
		return q.scratchAt, nil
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

// After makes the queue's later work wait for what another queue has so far. One
// that is closed has no work left.
func (s Session) After(other *Queue) error {
	if d := s.queue.Device; other == nil || other == s.queue || d.acquire(other.open) != nil {
		return nil
	}
	defer other.Device.leave(other.open)
	e, err := s.On(other.Stream).Record()
	if err != nil {
		return err
	}
	return errors.Join(s.Follow(e), s.DestroyEvent(e))
}
