package gpu_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sync/errgroup"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/dynlib"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/gputest"
)

func TestEventsOrderQueues(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		const n = 1 << 21
		normal, want := normals(n)
		filling, copying := must(device.NewQueue()), must(device.NewQueue())
		buffer, pinned := must(gpu.Alloc[float32](device, n)), must(gpu.AllocPinned[float32](device, n+1))
		start := must(filling.Record())
		for seed := range uint64(8) { // the copy would overtake these
			check(t, gpu.Fill(parand.New(8-seed), buffer.On(filling), normal))
		}
		filled := must(filling.Record())
		check(t, errors.Join(copying.After(filled), buffer.On(copying).QueueCopyTo(pinned.Slice(1, n+1)), copying.Wait(t.Context())))
		if !slices.Equal(pinned.Values()[1:], want) || pinned.Values()[0] != 0 {
			t.Error("the values differ from the CPU's")
		}
		if elapsed := must(filled.Since(start)); elapsed <= 0 || elapsed > time.Minute {
			t.Errorf("the fills took %v", elapsed)
		}
		check(t, buffer.On(copying).QueueCopyFrom(pinned.Slice(0, n)))
		check(t, errors.Join(copying.Close(), copying.Close(), pinned.Close(), filled.Wait(context.Background()), filled.Close(), device.DefaultQueue().Close()))
		if got := read(t, buffer); !slices.Equal(got[1:], want[:n-1]) {
			t.Error("the copy back differs")
		}
		for _, err := range []error{buffer.On(copying).Zero(), copying.Wait(t.Context()), buffer.QueueCopyTo(pinned.Slice(0, n)), filled.Wait(t.Context())} {
			if !errors.Is(err, gpu.ErrClosed) {
				t.Errorf("error %v, want ErrClosed", err)
			}
		}
	})
}

func standInFunction(t *testing.T, name string) dynlib.Func {
	t.Helper()
	return function(t, must(dynlib.Open(must(hostLibrary()))), name)
}

func TestAWaitEndsWithItsContext(t *testing.T) {
	test := func(t *testing.T, device *gpu.Device, queue *gpu.Queue, release func()) {
		event := must(queue.Record())
		for _, wait := range []func(context.Context) error{queue.Wait, event.Wait, device.Wait} {
			ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
			if err := wait(ctx); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("error %v, want the context's", err)
			}
			cancel()
		}
		release()
		check(t, device.Wait(t.Context()))
	}
	t.Run("host", func(t *testing.T) {
		device, stall := openHost(t), standInFunction(t, "hostStall")
		stall.Call(1)
		test(t, device, must(device.NewQueue()), func() { stall.Call(0) })
	})
	t.Run("cuda", func(t *testing.T) {
		device := gputest.Card(t)
		queue, zipf := must(device.NewQueue()), must(dist.NewZipf[int64](1e18, 0.99, 0))
		buffer := must(gpu.Alloc[int64](device, 1<<28)).On(queue)
		for range 200 {
			check(t, gpu.Fill(parand.New(1), buffer, zipf))
		}
		test(t, device, queue, func() {})
	})
}

func TestSlicesAndSeveralDevices(t *testing.T) {
	test := func(t *testing.T, devices ...*gpu.Device) {
		poisson := must(dist.NewPoisson[uint16](30))
		for _, engine := range []parand.Engine{parand.Philox, parand.MRG32k3a} {
			onCPU, g := must(engine.New(1)), must(engine.New(1))
			for _, n := range []int{0, 3, 7_000_001} {
				got, want := make([]uint16, 2*n), make([]uint16, 2*n)
				check(t, errors.Join(parand.Fill(onCPU, want, poisson), gpu.FillSlice(g, got[:n], poisson, devices...)))
				first, second := must(gpu.Alloc[uint16](devices[0], n/3)), must(gpu.Alloc[uint16](devices[1], n-n/3))
				check(t, errors.Join(gpu.Fill(g, first, poisson), gpu.Fill(g, second, poisson), first.CopyTo(got[n:][:n/3]), second.CopyTo(got[n+n/3:])))
				if !slices.Equal(got, want) || g.Position() != onCPU.Position() {
					t.Fatalf("%s, %d values: they or the position differ from the CPU's", engine, n)
				}
			}
		}
		g, few := parand.New(1), make([]uint16, 9)
		check(t, devices[1].Close())
		if err := gpu.FillSlice(g, few, poisson, devices[1]); !errors.Is(err, gpu.ErrClosed) || gpu.FillSlice(g, few, poisson) == nil || g.Position() != 0 {
			t.Errorf("error %v at position %d", err, g.Position())
		}
		g.Seek(1<<64 - 9)
		if err := gpu.FillSlice(g, few, poisson, devices[0]); !errors.Is(err, parand.ErrExhausted) {
			t.Errorf("error %v, want ErrExhausted", err)
		}
	}
	t.Run("host", func(t *testing.T) { test(t, openHost(t), openHostNamed(t, "cuda:1")) })
	t.Run("cuda", func(t *testing.T) { test(t, gputest.Card(t), gputest.Card(t)) })
	t.Run("opencl", func(t *testing.T) {
		extent.OnlyFull(t)
		test(t, gputest.OpenCL(t), gputest.OpenCL(t))
	})
}

// cycle uses one of everything, and leaves it to the caller or the device to close.
func cycle(device *gpu.Device, round int) (opened []interface{ Close() error }, err error) {
	queue, buffer, pinned := must(device.NewQueue()), must(gpu.Alloc[uint32](device, 5000)), must(gpu.AllocPinned[uint32](device, 5000))
	poisson, want := must(dist.NewPoisson[uint32](float64(round%200))), make([]uint32, 5000)
	g := must([]parand.Engine{parand.Philox, parand.Threefry2x32}[round%2].New(uint64(round)))
	if err := errors.Join(parand.Fill(new(*g), want, poisson), gpu.Fill(g, buffer.On(queue), poisson), buffer.On(queue).QueueCopyTo(pinned)); err != nil {
		return nil, err
	}
	runtime.Gosched()
	done := must(queue.Record())
	if err = done.Wait(context.Background()); err == nil && !slices.Equal(pinned.Values(), want) {
		err = errors.New("the values differ from the CPU's")
	}
	return []interface{ Close() error }{done, pinned, buffer, queue}, err
}

func TestGoroutinesWithQueuesOfTheirOwn(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		var group errgroup.Group
		for worker := range 64 {
			group.Go(func() error {
				for round := range 10 {
					opened, err := cycle(device, 10*worker+round)
					for _, thing := range opened {
						err = errors.Join(err, thing.Close())
					}
					if err != nil {
						return err
					}
				}
				return nil
			})
		}
		check(t, group.Wait())
	})
}

// The driver tells only the whole card's use of memory, so no other process may use the card meanwhile.
func TestOpeningAndClosingLeaksNothing(t *testing.T) {
	extent.OnlyFull(t)
	test := func(t *testing.T, open func() (*gpu.Device, error), used func() uint64) {
		var before uint64
		for round := range 10_000 {
			if round == 10 {
				before = used()
			}
			device := must(open())
			_, err := cycle(device, round)
			check(t, errors.Join(err, device.Close()))
		}
		if after := used(); after != before {
			t.Errorf("%d in use, and %d before", after, before)
		}
	}
	t.Run("host", func(t *testing.T) {
		openHost(t)
		held := standInFunction(t, "hostHeld")
		test(t, func() (*gpu.Device, error) { return gpu.OpenWith(hostDriver, "cuda") }, func() uint64 { return uint64(held.Call()) })
	})
	t.Run("cuda", func(t *testing.T) {
		// This keeps the context alive, so that its end cannot hide a leak.
		keeper, driver := gputest.Card(t), must(dynlib.Open("libcuda.so.1"))
		test(t, func() (*gpu.Device, error) { return gpu.Open("cuda") }, func() uint64 {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			var free, total, popped uint64
			function(t, driver, "cuCtxPushCurrent_v2").Call(keeper.CUDAContext())
			function(t, driver, "cuMemGetInfo_v2").Call(uintptr(unsafe.Pointer(&free)), uintptr(unsafe.Pointer(&total)))
			if function(t, driver, "cuCtxPopCurrent_v2").Call(uintptr(unsafe.Pointer(&popped))); total == 0 {
				t.Fatal("cuMemGetInfo failed")
			}
			return total - free
		})
	})
}

// The stand-in's stream synchronises at once, so a session that does not end stands for long work.
func TestClosingOneThingHoldsUpNoOther(t *testing.T) {
	d := openHost(t)
	busy, idle := must(gpu.Alloc[int32](d, 1)).On(must(d.NewQueue())), must(gpu.Alloc[int32](d, 1))
	entered, release, closed := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		closed <- hidden.In(busy).Do("hold", func(device.Session) error { close(entered); <-release; return nil })
	}()
	<-entered
	go func() { closed <- busy.Close() }()
	check(t, errors.Join(must(d.DefaultQueue().Record()).Close(), idle.Zero(), idle.Close(), d.Wait(t.Context())))
	select {
	case err := <-closed:
		t.Fatal("a buffer was closed during its use, with", err)
	default:
	}
	close(release)
	check(t, errors.Join(<-closed, <-closed))
}
