package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
)

// FillSlice does what [parand.Fill] does, but computes the values on one or more devices. The
// devices compute and transfer parts of dst while goroutines copy earlier parts into place. Each
// device keeps up to 32 MiB of device memory and 32 MiB of pinned memory for this, plus the scratch
// memory of [Fill] for eight queues.
//
// On an error g does not move, but dst may have changed.
func FillSlice[T dist.Number](g *parand.Generator, dst []T, d dist.Distribution[T], devices ...*Device) error {
	s, err := samplerOf(d, sizeOf[T]())
	if err != nil {
		return err
	}
	if len(devices) == 0 || slices.ContainsFunc(devices, func(d *Device) bool { return d.core() == nil }) {
		return errors.New("gpu: fill: want one or more devices, none of them nil")
	}
	if err := checkWordsLeft(g, uint64(len(dst)), s.Words); err != nil {
		return fmt.Errorf("gpu: fill: %w", err)
	}

	if !slices.ContainsFunc(devices, func(d *Device) bool { return !d.core().IsHost }) {
		return devices[0].core().Do("fill", func(driver.Current) error { return parand.Fill(g, dst, d) })
	}

	part := stageBytes / sizeOf[T]()
	workers := min((len(dst)+part-1)/part, max(min(stagesPerDevice*len(devices), runtime.GOMAXPROCS(0)), 2*len(devices)))
	problems := make([]error, workers)
	var taken atomic.Int64
	var group sync.WaitGroup
	for i := range workers {
		own := *g
		group.Go(func() {
			problems[i] = devices[i%len(devices)].withStage(func(st *stage) error {
				for {
					start := taken.Add(int64(part)) - int64(part)
					if start >= int64(len(dst)) {
						return nil
					}
					own.Seek(g.Position() + uint64(start)*uint64(s.Words))
					if err := fillThrough(st, &own, dst[start:][:min(part, len(dst)-int(start))], d); err != nil {
						return err
					}
				}
			})
		})
	}
	if group.Wait(); errors.Join(problems...) != nil {
		return cmp.Or(problems...)
	}
	return g.Skip(uint64(len(dst)) * uint64(s.Words))
}

// One goroutine cannot copy as fast as a device sends.
const stageBytes, stagesPerDevice = 4 << 20, 8

// A stage carries one part at a time.
type stage struct {
	buffer *Buffer[byte] // on a queue of its own
	pinned *Pinned[byte]
}

func fillThrough[T dist.Number](st *stage, g *parand.Generator, dst []T, d dist.Distribution[T]) error {
	r := st.buffer.region()
	r.Length, r.Size = len(dst), sizeOf[T]()
	buffer, pinned := bufferOf[T](r), unsafe.Slice((*T)(unsafe.Pointer(&st.pinned.values[0])), len(dst))
	if err := Fill(g, buffer, d); err != nil {
		return err
	}
	// The device cannot be closed, and the pinned memory freed, in the middle of this.
	return buffer.copy(pinned, waits, func(s device.Session, at driver.Pointer, host []byte) error {
		err := s.CopyToHost(host, at)
		copy(dst, pinned)
		return err
	})
}

// A stagingPool keeps a device's stages, since pinning memory is slow.
type stagingPool struct {
	once sync.Once
	free chan *stage // nil for one that is still to be made
}

func (d *Device) withStage(f func(*stage) error) (err error) {
	pool := &d.staging
	pool.once.Do(func() {
		pool.free = make(chan *stage, stagesPerDevice)
		for range stagesPerDevice {
			pool.free <- nil
		}
	})
	st := <-pool.free
	defer func() { pool.free <- st }()
	if st == nil {
		queue, err1 := d.NewQueue()
		buffer, err2 := Alloc[byte](d, stageBytes)
		pinned, err3 := AllocPinned[byte](d, stageBytes)
		if err := cmp.Or(err1, err2, err3); err != nil {
			return errors.Join(err, queue.Close(), buffer.Close(), pinned.Close())
		}
		st = &stage{buffer.On(queue), pinned}
	}
	return f(st)
}
