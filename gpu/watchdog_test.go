package gpu_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/gpu/internal/subject"
	"github.com/parand-go/parand/internal/backend/dynlib"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
	"github.com/parand-go/parand/sample"
)

// longWork is each kind of launch, for n values. Each compares them with the CPU's.
var longWork = map[string]func(t *testing.T, d *gpu.Device, n int){
	"tuned":   func(t *testing.T, d *gpu.Device, n int) { check(t, compare(d, build("f32 normal"), 3, 1, n)) },
	"general": func(t *testing.T, d *gpu.Device, n int) { check(t, compare(d, build("f32 t df=5"), 3, 1, n)) },
	"vectors": func(t *testing.T, d *gpu.Device, n int) {
		check(t, compare(d, build("f64 dirichlet alpha=1,2,3"), 3, 1, n/3))
	},
	"fused": func(t *testing.T, d *gpu.Device, n int) {
		compareSources(t, d, sequences.Settings{Engine: "xorwow", Seed: 1, Dims: 1}, build("f32 normal"), 3, n)
	},
	"stored": func(t *testing.T, d *gpu.Device, n int) {
		compareSources(t, d, sequences.Settings{Engine: "threefry4x32-20", Seed: 1, Dims: 1}, build("f32 cauchy"), 3, n)
	},
	"sobol":                  longSobol("f64 normal", false),
	"sobol by dimension":     longSobol("f64 normal", true),
	"quantiles":              longSobol("f32 gumbel", false),
	"quantiles by dimension": longSobol("f32 gumbel", true),
	"each element": func(t *testing.T, d *gpu.Device, n int) {
		want, means := make([]float32, n), make([]float32, n)
		check(t, parand.Fill(parand.New(2), means, must(dist.NewUniform[float32](1, 2))))
		buffer := must(gpu.Alloc[float32](d, n))
		check(t, errors.Join(buffer.CopyFrom(means), gpu.FillNormal(parand.New(1), buffer, buffer, buffer), parand.FillNormal(parand.New(1), want, means, means)))
		same(t, read(t, buffer), want)
	},
	"permutation": func(t *testing.T, d *gpu.Device, n int) {
		want, buffer := make([]uint32, n), must(gpu.Alloc[uint32](d, n))
		check(t, errors.Join(gpu.Choose(parand.New(1), buffer, 1<<30), sample.Choose(parand.New(1), want, 1<<30)))
		same(t, read(t, buffer), want)
	},
	"kernel": func(t *testing.T, d *gpu.Device, n int) {
		var got, want [256][3]uint64
		check(t, subject.LaunchCount(needKernels(t, d), parand.New(1), kernel.Threads(uint64(n)), &got))
		check(t, kernel.Run(parand.New(1), kernel.Threads(uint64(n)), func(t *kernel.Thread) { subject.Count(t, &want) }))
		same(t, got[:], want[:])
	},
}

func longSobol(call string, byDimension bool) func(*testing.T, *gpu.Device, int) {
	return func(t *testing.T, device *gpu.Device, n int) {
		d, start := build(call), func() *qmc.Sobol { return must(qmc.NewSobol32(3, 7, qmc.WithScramble(qmc.LMS))) }
		check(t, compareWith(device, d, n/3*3,
			func(v dtype.Values) error { return d.FillSobol(start(), v, byDimension) },
			func(b catalog.Buffer) error { return d.FillSobolBuffer(start(), b, byDimension) }))
	}
}

func same[T comparable](t *testing.T, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Error("the values differ from the CPU's")
	}
}

// The stand-in's second GPU has a watchdog, and one multiprocessor.
func TestOnlyAWatchdogCutsLaunches(t *testing.T) {
	free, watched := openHost(t), openHostNamed(t, "cuda:1")
	counter := function(t, must(dynlib.Open(must(hostLibrary()))), "hostLaunches")
	for name, work := range longWork {
		t.Run(name, func(t *testing.T) {
			launches := func(d *gpu.Device) int32 {
				before := counter.Call()
				work(t, d, 3<<18+5000)
				return counter.Call() - before
			}
			if whole, cut := launches(free), launches(watched); whole > 3 || cut < 4*whole {
				t.Errorf("%d launches, and %d under a watchdog", whole, cut)
			}
		})
	}
}

func TestCutLaunchesGiveTheSameValues(t *testing.T) {
	onEachDevice(t, func(t *testing.T, d *gpu.Device) {
		hidden.In(d).LongestLaunch = 10_007
		for name, work := range longWork {
			t.Run(name, func(t *testing.T) { work(t, d, 50_000) })
		}
	})
}

func TestGridsFollowTheTimeOfThreads(t *testing.T) {
	const longestLaunch = 1 << 24
	for _, each := range []time.Duration{1, 50, 900} {
		times := gpu.GridTimes(longestLaunch, each, 12)
		if slices.Max(times) > 101*time.Millisecond || times[len(times)-1] < 99*time.Millisecond {
			t.Errorf("threads of %v give grids of %v, want up to 0.1 s", each, times)
		}
	}
}
