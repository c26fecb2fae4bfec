package kernel

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/job/kernelrun"
)

// InParts runs a long range of threads in parts, with the result of one launch. It calls launch for each
// part, and each time g is back where it started. launch passes g and the part to [Run] or to a launcher, on any device.
// In the end g is where one launch would have left it.
//
// A part has size threads. With a size of 0, parts grow until they take about a second.
//
// After each part it calls done, unless that is nil, with the threads that are left. To make a checkpoint, save g, those
// threads and the results there. To resume, load them and call InParts with those threads.
//
// It stops between parts if ctx is done, or if launch or done returns an error. It returns that error, and g does not move.
func InParts(ctx context.Context, g *parand.Generator, threads Range, size uint64, launch func(part Range) error, done func(left Range) error) error {
	if launch == nil {
		return errors.New("kernel: the function is nil")
	}
	if err := kernelrun.CheckRange(threads.Start, threads.End); err != nil {
		return err
	}
	return kernelrun.OrUndo(g, func() error {
		start, _ := g.MarshalBinary() // neither can fail
		rewind := func() { _ = g.UnmarshalBinary(start) }
		for sizes, left := newPartSizes(size), threads; ; {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			part, began := Range{left.Start, left.Start + min(sizes.next, left.End-left.Start)}, time.Now()
			rewind()
			if err := launch(part); err != nil {
				return err
			}
			sizes.adjust(time.Since(began))
			end, _ := g.MarshalBinary()
			if left.Start = part.End; done != nil {
				rewind()
				if err := done(left); err != nil {
					return err
				}
			}
			if left.Start == left.End {
				return g.UnmarshalBinary(end)
			}
		}
	})
}

// partSizes doubles the parts while they are short. It also does so while that
// makes them little longer, since a GPU takes as long for one thread as for thousands.
type partSizes struct {
	next    uint64
	isFixed bool
	last    time.Duration // of the part of half this size
}

func newPartSizes(size uint64) partSizes {
	if size == 0 {
		return partSizes{next: uint64(runtime.GOMAXPROCS(0))}
	}
	return partSizes{next: size, isFixed: true}
}

func (p *partSizes) adjust(took time.Duration) {
	const short = 700 * time.Millisecond
	if !p.isFixed && p.next < 1<<63 && (took < short || p.last == 0 || took < p.last*3/2) {
		p.next, p.last = 2*p.next, took
	}
}
