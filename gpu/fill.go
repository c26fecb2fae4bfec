package gpu

import (
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/cuda"
	"github.com/parand-go/parand/internal/handle"
	"github.com/parand-go/parand/internal/kernels"
)

// Fill queues setting dst to the next values of d, and moves g past their words.
// Values and position are exactly those of [parand.Fill]. d must come from package
// dist. On an error, neither g nor dst changes.
//
// The first fill with each kind of distribution has the driver compile a kernel.
func Fill[T dist.Number](g *parand.Generator, dst *Buffer[T], d dist.Distribution[T]) error {
	h := handle.Of(d)
	if h == nil {
		return fmt.Errorf("gpu: fill: %T has no GPU code; use a distribution as a constructor of package dist returns it", d)
	}
	sampler := reflect.ValueOf(h.Sampler).Elem()
	fill, ok := kernels.Find(sampler.Type().Name(), sizeOf[T]())
	if !ok {
		return fmt.Errorf("gpu: fill: no kernel for %s; run go generate", sampler.Type())
	}

	var words uint64
	err := dst.do("fill", func(c cuda.Current) error {
		var overflow uint64
		overflow, words = bits.Mul64(uint64(dst.length), uint64(fill.Words))
		if left := math.MaxUint64 - g.Position(); overflow != 0 || words > left {
			return fmt.Errorf("%w: only %d words are left", parand.ErrExhausted, left)
		}
		if words == 0 {
			return nil
		}
		job, blocks, shifted := fill.Plan(uint64(dst.start), uint64(dst.length), g.Seed(), g.Stream(), g.Position())
		return dst.memory.device.launch(c, kernelKey{fill, shifted}, blocks, &job, sampler)
	})
	if err != nil {
		return err
	}
	return g.Skip(words)
}

type kernelKey struct {
	fill    kernels.Fill
	shifted bool
}

// launch holds the lock until the kernel is queued, so that no other goroutine
// can evict its tables first.
func (d *Device) launch(c cuda.Current, key kernelKey, blocks uint64, job *kernels.Job, sampler reflect.Value) error {
	if blocks > math.MaxInt32 {
		return fmt.Errorf("the buffer needs %d blocks of threads, more than one launch can have", blocks)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	kernel, err := d.kernel(c, key)
	if err != nil {
		return err
	}
	argument, err := d.tables.marshal(c, sampler)
	if err != nil {
		return err
	}
	return c.Launch(kernel, uint32(blocks), kernels.Threads, unsafe.Pointer(job), argument)
}

func (d *Device) kernel(c cuda.Current, key kernelKey) (cuda.Kernel, error) {
	if kernel, loaded := d.kernels[key]; loaded {
		return kernel, nil
	}
	name := key.fill.Name(key.shifted)
	ptx, err := kernels.PTX(name)
	if err != nil {
		return cuda.Kernel{}, err
	}
	kernel, err := c.Load(ptx, name)
	if err == nil {
		d.kernels[key] = kernel
	}
	return kernel, err
}
