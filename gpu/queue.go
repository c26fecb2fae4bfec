package gpu

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/parand-go/parand/internal/bundle"
	"github.com/parand-go/parand/internal/cuda"
	"github.com/parand-go/parand/internal/kernels"
)

// A queue launches kernels. It holds the device's lock, so that no other goroutine
// can evict their tables or reuse their scratch memory first.
type queue struct {
	cuda.Current
	device *Device
}

func (d *Device) queue(action string, f func(queue) error) error {
	return d.do(action, func(c cuda.Current) error {
		d.mu.Lock()
		defer d.mu.Unlock()
		return f(queue{c, d})
	})
}

func (b *Buffer[T]) queue(f func(queue) error) error {
	m := b.view().memory
	if err := m.hold("fill"); err != nil {
		return err
	}
	defer m.closing.RUnlock()
	return m.device.queue("fill", f)
}

// launch queues a kernel, whose arguments after the first are the given structs.
func (q queue) launch(l kernels.Launch, structs ...reflect.Value) error {
	if l.Blocks*l.Threads() > math.MaxUint32 {
		return fmt.Errorf("the buffer needs %d blocks of threads, more than one launch can have", l.Blocks)
	}
	kernel, err := q.kernel(l.ID)
	if err != nil {
		return err
	}
	if err := q.device.tables.trim(q.Current, maxTables); err != nil {
		return err
	}
	arguments := append(make([]unsafe.Pointer, 0, 3), unsafe.Pointer(&l.Job))
	for _, s := range structs {
		argument, err := q.device.tables.marshal(q.Current, s)
		if err != nil {
			return err
		}
		arguments = append(arguments, argument)
	}
	return q.Launch(kernel, uint32(l.Blocks), uint32(l.Threads()), arguments...)
}

func (q queue) kernel(id kernels.ID) (cuda.Kernel, error) {
	if kernel, loaded := q.device.kernels[id]; loaded {
		return kernel, nil
	}
	ptx, err := kernels.PTX(id)
	if err != nil {
		return cuda.Kernel{}, err
	}
	kernel, err := q.Load(ptx, id.Name())
	if err != nil {
		return kernel, err
	}
	q.device.kernels[id] = kernel
	if id.Skeleton == "segments" { // it would leave no cache for a sampler's table
		err = q.KeepCache(kernel)
	}
	return kernel, err
}

func (q queue) userKernel(k *bundle.Kernel) (kernel cuda.Kernel, err error) {
	kernel, loaded := q.device.userKernels[k]
	if !loaded {
		if kernel, err = q.Load(k.PTX, k.Entry); err == nil {
			q.device.userKernels[k] = kernel
		}
	}
	return kernel, err
}

// scratch returns device memory that is good until the next call.
func (q queue) scratch(size uint64) (cuda.Pointer, error) {
	d := q.device
	if size <= d.scratchSize {
		return d.scratch, nil
	}
	if d.scratchSize > 0 {
		delete(d.allocations, d.scratch)
		d.scratchSize = 0
		if err := q.Free(d.scratch); err != nil {
			return 0, err
		}
	}
	p, err := q.Alloc(size)
	if err == nil {
		d.scratch, d.scratchSize, d.allocations[p] = p, size, struct{}{}
	}
	return p, err
}
