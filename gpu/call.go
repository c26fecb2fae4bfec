package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fault"
	"github.com/parand-go/parand/internal/numeric/tables"
	"github.com/parand-go/parand/kernel"
)

// A call is one launch of a user's kernel.
type call struct {
	kernel    *checkedKernel
	arguments []any
}

// A grid is a pr_grid of the kernels.
type grid struct {
	seed, first, threads uint64
	report               driver.Pointer
	tables               [4]driver.Pointer
}

// A report has a slot for each 32 bits of an error, and one for its line. The high
// half of each is the thread's number in the grid, and threads take the minimum, so
// all slots end up with the first thread's.
type report [2*(1+fault.MaxValues) + 1]uint64

func (c *call) run(d *Device, seed uint64, threads kernel.Range) error {
	action := "launch " + c.kernel.Name
	var queue *device.Queue
	var needed []*device.Resource
	for _, argument := range c.arguments {
		if buffer, ok := argument.(anyBuffer); ok {
			r := buffer.region()
			if r.Memory == nil {
				return r.Do(action, nil) // says why
			}
			if queue != nil && r.Queue != queue {
				return fmt.Errorf("gpu: %s: its buffers are on different queues", action)
			}
			queue, needed = r.Queue, append(needed, r.Memory)
		}
	}
	if d.core() == nil {
		return fmt.Errorf("gpu: %s: the device is nil", action)
	}
	if queue != nil && queue.Device != d.core() {
		return d.core().Explain(action, errors.New("a buffer belongs to another Device"))
	}
	var failure *kernel.Error
	err := cmp.Or(queue, d.core().Default).Do(action, func(q device.Session) (err error) {
		failure, err = c.runOn(q, grid{seed: seed, first: threads.Start}, threads.End, newPace(d.core().LongestLaunch))
		return err
	}, needed...)
	if failure != nil {
		return failure
	}
	return err
}

func (c *call) runOn(q device.Session, g grid, end uint64, p pace) (_ *kernel.Error, err error) {
	for i, name := range c.kernel.Shared {
		table := tables.ByName(name)
		if g.tables[i], err = q.Table(table.UnsafePointer(), table.Type().Elem().Size()); err != nil {
			return nil, err
		}
	}

	// The report travels like an argument.
	r := (*report)(slices.Repeat([]uint64{math.MaxUint64}, len(report{})))
	m := mirror{Session: q, kernel: c.kernel.Kernel}
	arguments := [][]byte{device.Bytes(unsafe.Pointer(&g), unsafe.Sizeof(g))}
	for _, argument := range append([]any{r}, c.arguments...) {
		arguments = append(arguments, m.add(argument))
	}
	if err := m.copyIn(); err != nil {
		return nil, err
	}
	g.report = *(*driver.Pointer)(unsafe.Pointer(&arguments[1][0]))
	arguments = slices.Delete(arguments, 1, 2)

	for ; g.first < end; g.first += g.threads {
		g.threads = min(end-g.first, p.threads)
		started := time.Now()
		if err := q.RunUsers(c.kernel.Kernel, uint32((g.threads+blockThreads-1)/blockThreads), uint32(blockThreads), arguments); err != nil {
			return nil, err
		}
		if err := q.CopyToHost(device.Bytes(unsafe.Pointer(r), unsafe.Sizeof(*r)), g.report); err != nil {
			return nil, err
		}
		if r[0] != math.MaxUint64 {
			return c.explain(r, g.first), nil
		}
		p.adjust(time.Since(started))
	}
	return nil, m.copyOut()
}

func (c *call) explain(r *report, firstThread uint64) *kernel.Error {
	word := func(i int) uint64 { return r[2*i+1]<<32 | uint64(uint32(r[2*i])) }
	cause := fault.Error{Sites: word(0), Values: [...]uint64{word(1), word(2), word(3)}}
	e := &kernel.Error{Kernel: c.kernel.Name, Thread: firstThread + r[0]>>32, Err: cause.Explain(c.kernel.Sites)}
	if number := uint32(r[len(r)-1]); number != 0 {
		e.Line = c.kernel.lines[number-1]
	}
	return e
}
