package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"time"
	"unsafe"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fault"
	"github.com/parand-go/parand/internal/job/kernelrun"
	"github.com/parand-go/parand/internal/numeric/tables"
	"github.com/parand-go/parand/kernel"
)

// A call is one launch of a user's kernel.
type call struct {
	name      string
	kernel    *checkedKernel // nil on the CPU
	g         *parand.Generator
	threads   kernel.Range
	arguments []any
	waits     bool
}

// A grid is a pr_grid of the kernels.
type grid struct {
	seed, first, threads uint64
	report               driver.Pointer
	tables               [4]driver.Pointer
	rounds               uint64
}

// inSession runs f on the queue of the call's buffers. A call that waits first answers for the launches queued before it.
func (c *call) inSession(d *Device, f func(device.Session) error) error {
	action := "launch " + c.name
	var queue *device.Queue
	needed := make([]*device.Resource, 0, 4)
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
	return cmp.Or(queue, d.core().Default).Do(action, func(q device.Session) error {
		if c.waits {
			if err := q.Settle(); err != nil {
				return err
			}
		}
		return f(q)
	}, needed...)
}

// runOnCPU holds back the error of a queued launch as a GPU does, so that a program behaves alike on both.
func (c *call) runOnCPU(d *Device, bind func([]any) func(*kernel.Thread)) error {
	return c.inSession(d, func(q device.Session) error {
		arguments := make([]any, len(c.arguments))
		for i, argument := range c.arguments {
			if buffer, ok := argument.(anyBuffer); ok {
				argument = buffer.anyValues()
			}
			arguments[i] = argument
		}
		err := kernel.Run(c.g, c.threads, bind(arguments))
		failure, hasFailed := errors.AsType[*kernel.Error](err)
		if !hasFailed {
			return err
		}
		if failure.Kernel = c.name; c.waits {
			return device.Failure{Err: failure}
		}
		return kernelrun.Seeded(c.g, 0, 0, func(uint64) error {
			markFailed := func(report driver.Pointer) error { return q.Zero(report, 8) }
			return q.LaunchAndGoOn(markFailed, func(*device.Report) error { return failure })
		})
	})
}

func (c *call) runOnGPU(d *Device) error {
	return kernelrun.Seeded(c.g, c.threads.Start, c.threads.End, func(seed uint64) error {
		return c.inSession(d, func(q device.Session) error { return c.runGrids(q, d.core(), seed) })
	})
}

func (c *call) runGrids(q device.Session, d *device.Device, seed uint64) (err error) {
	m := mirror{Session: q, kernel: c.kernel.Kernel}
	g := (*grid)(m.room(unsafe.Sizeof(grid{})))
	g.seed, g.first = seed, c.threads.Start
	for i, name := range c.kernel.Shared {
		table := tables.ByName(name)
		if g.tables[i], err = q.Table(table.UnsafePointer(), table.Type().Elem().Size()); err != nil {
			return err
		}
	}
	arguments := append(make([][]byte, 0, 1+len(c.arguments)), device.Bytes(unsafe.Pointer(g), unsafe.Sizeof(*g)))
	for _, argument := range c.arguments {
		arguments = append(arguments, m.add(argument))
	}
	if err := m.copyIn(); err != nil {
		return err
	}
	launch := func(report driver.Pointer) error {
		g.report, g.rounds = report, roundsFor(c.kernel.TakesRounds, g.threads, d.Processors)
		perBlock := g.rounds * blockThreads
		return q.RunUsers(c.kernel.Kernel, uint32((g.threads+perBlock-1)/perBlock), uint32(blockThreads), arguments)
	}
	if c.waits {
		m.block.Forget()
	}
	for p := newPace(d.LongestLaunch); g.first < c.threads.End; g.first += g.threads {
		g.threads = min(c.threads.End-g.first, p.threads)
		started := time.Now()
		if c.waits {
			err = q.LaunchAndWait(launch, c.kernel.explainer(g.first))
		} else if err = q.LaunchAndGoOn(launch, c.kernel.explainer(g.first)); err == nil && d.LongestLaunch != 0 && g.threads < c.threads.End-g.first {
			err = q.Wait() // to time the grid
		}
		if err != nil {
			return err
		}
		p.adjust(time.Since(started))
	}
	if !c.waits {
		return nil
	}
	return m.copyOut()
}

func (k *checkedKernel) explainer(firstThread uint64) device.Explainer {
	return func(r *device.Report) error {
		word := func(i int) uint64 { return r[2*i+1]<<32 | uint64(uint32(r[2*i])) }
		cause := fault.Error{Sites: word(0), Values: [...]uint64{word(1), word(2), word(3)}}
		e := &kernel.Error{Kernel: k.Name, Thread: firstThread + r[0]>>32, Err: cause.Explain(k.Sites)}
		if number := uint32(r[len(r)-1]); number != 0 {
			e.Line = k.lines[number-1]
		}
		return e
	}
}
