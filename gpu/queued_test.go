package gpu_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/gpu/internal/subject"
	"github.com/parand-go/parand/kernel"
)

func TestQueuedLaunchesRunInOrder(t *testing.T) {
	const n, steps = 300, 2500 // more than a queue has reports for
	laws := []*dist.Poisson[uint64]{must(dist.NewPoisson[uint64](4)), must(dist.NewPoisson[uint64](1e4))}
	want, onCPU := make([]uint64, n), parand.New(1)
	for step := range steps {
		check(t, kernel.Run(onCPU, kernel.Threads(n), func(t *kernel.Thread) { subject.Step(t, want, laws[step/100%2], n) }))
	}
	withKernels(t, func(t *testing.T, d *gpu.Device) {
		g, state := parand.New(1), must(gpu.Alloc[uint64](d, n)).On(must(d.NewQueue()))
		for step := range steps {
			check(t, subject.QueueStep(d, g, kernel.Threads(n), state, laws[step/100%2], n))
		}
		if !slices.Equal(read(t, state), want) || g.Position() != onCPU.Position() {
			t.Error("the state or the position differs from the CPU's")
		}
	})
}

func TestAQueuedErrorArrivesWithTheNextWait(t *testing.T) {
	poisson, threads := must(dist.NewPoisson[uint64](4)), kernel.Threads(100)
	withKernels(t, func(t *testing.T, d *gpu.Device) {
		g, q, other := parand.New(1), must(d.NewQueue()), must(d.NewQueue())
		state := must(gpu.Alloc[uint64](d, 100)).On(q)
		queue := func(times int, first uint64) {
			for range times {
				check(t, subject.QueueStep(d, g, threads, state, poisson, first))
			}
		}
		waits := []func() error{
			func() error { return q.Wait(context.Background()) },
			func() error { return q.Wait(t.Context()) },
			func() error { return d.Wait(t.Context()) },
			func() error { return must(q.Record()).Wait(context.Background()) },
			func() error { return state.CopyTo(make([]uint64, 100)) },
			func() error { return subject.LaunchStep(d, g, threads, state, poisson, 100) },
			func() error { check(t, other.After(must(q.Record()))); return other.Wait(t.Context()) },
			func() error { queue(2100, 100); return q.Wait(t.Context()) },
			q.Close,
		}
		for i, wait := range waits {
			queue(1, 100)
			before, position := must(q.Record()), g.Position()
			queue(1, 70)
			queue(1, 5)
			if err := errors.Join(before.Wait(t.Context()), other.Wait(t.Context())); err != nil || g.Position() != position+8 {
				t.Errorf("wait %d: work that did not fail has error %v, at position %d", i, err, g.Position()-position)
			}
			err := wait()
			if failure, _ := errors.AsType[*kernel.Error](err); failure == nil || !strings.HasPrefix(err.Error(), "kernel Step: thread 70: memory_kernel.go:") {
				t.Errorf("wait %d: error %v", i, err)
			}
			if err := d.Wait(t.Context()); err != nil {
				t.Errorf("wait %d: the error came again: %v", i, err)
			}
		}
		check(t, subject.QueueStep(d, g, threads, state.On(other), poisson, 3))
		if err := d.Close(); !strings.Contains(fmt.Sprint(err), "thread 3") {
			t.Errorf("closing the device: error %v", err)
		}
	})
}

func TestAdditionsToSharedAddresses(t *testing.T) {
	const n = 300_000
	withKernels(t, func(t *testing.T, d *gpu.Device) {
		for i, cells := range []int{1, 3, 40, 5000} {
			gpu.SetGrid(t, []uint64{256, 33}[i%2], 1<<31)
			gpu.SetProcessors(t, d, 1) // so that blocks take several rounds
			wantCounts, wantDose := make([]subject.Counters, cells), must(kernel.NewFixedSums(cells, 0x1p-60))
			counts, dose := must(gpu.Alloc[subject.Counters](d, cells)), must(gpu.Alloc[kernel.FixedSum](d, cells))
			check(t, errors.Join(dose.CopyFrom(wantDose), subject.QueueCrowd(d, parand.New(1), kernel.Threads(n), counts, dose)))
			check(t, kernel.Run(parand.New(1), kernel.Threads(n), func(t *kernel.Thread) { subject.Crowd(t, wantCounts, wantDose) }))
			if !slices.Equal(read(t, counts), wantCounts) || !slices.Equal(read(t, dose), wantDose) {
				t.Errorf("the sums in %d cells differ from the CPU's", cells)
			}
		}
		err := subject.LaunchCrowd(d, parand.New(1), kernel.Threads(9), must(gpu.Alloc[subject.Counters](d, 1)), must(gpu.Alloc[kernel.FixedSum](d, 1)))
		if !strings.Contains(fmt.Sprint(err), "has no resolution") {
			t.Errorf("a buffer of zeros: error %v", err)
		}
	})
}
