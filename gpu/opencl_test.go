package gpu_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/gpu/internal/subject"
	"github.com/parand-go/parand/internal/backend/opencl"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/kernel"
)

func openLacking(t *testing.T, lacking opencl.Features) *gpu.Device {
	t.Helper()
	gputest.OpenCL(t)
	device := must(gpu.OpenWith(func() (*opencl.Driver, error) { return must(opencl.System()).Restricted(lacking), nil }, "opencl"))
	t.Cleanup(func() { check(t, device.Close()) })
	return device
}

func TestOnlyWorkThatNeedsAFeatureIsRefused(t *testing.T) {
	extent.OnlyFull(t)
	for _, tt := range []struct {
		lacking        opencl.Features
		reason         string
		works, refused []string
	}{
		{
			opencl.Float64, "float64",
			[]string{"u64 bits", "f32 normal", "f32 lognormal", "u32 poisson lambda=4"}, []string{"f64 uniform", "f32 cauchy", "i64 zipf n=9 s=1"},
		},
		{
			opencl.Subnormals, "subnormal",
			[]string{"f32 uniform", "f32 uniform low=-1 high=3", "f32 normal sd=1e-12", "f32 exponential", "f64 normal sd=1e-310", "f64 cauchy"},
			[]string{"f32 normal sd=1e-38", "f32 uniform high=1e-36", "f32 lognormal mu=-90", "f32 cauchy scale=1e-40"},
		},
		{opencl.ExactDivision | opencl.Atomics64, "", []string{"f32 normal", "f64 cauchy"}, nil},
	} {
		device := openLacking(t, tt.lacking)
		for _, call := range tt.works {
			if err := compare(device, build(call), 0, 0, 50_000); err != nil {
				t.Errorf("%s without %s: %v", call, tt.reason, err)
			}
		}
		for _, call := range tt.refused {
			if err := compare(device, build(call), 0, 0, 10); !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), tt.reason) {
				t.Errorf("%s without %s: error %v", call, tt.reason, err)
			}
		}
	}
}

func TestKernelsAreRefusedForWhatTheyUse(t *testing.T) {
	extent.OnlyFull(t)
	for lacking, reason := range map[opencl.Features]string{
		opencl.Float64 | opencl.ExactDivision: "division", opencl.Subnormals: "subnormal", opencl.Atomics64: "atomics",
	} {
		g := parand.New(1)
		err := subject.LaunchReciprocals(needKernels(t, openLacking(t, lacking)), g, kernel.Threads(1), &subject.Floats{Values: []float32{3}})
		if !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), reason) || g.Position() != 0 {
			t.Errorf("without %s: error %v at position %d", reason, err, g.Position())
		}
	}
}

func TestFloat32DivisionNeedsOnlyOneOfTwoFeatures(t *testing.T) {
	extent.OnlyFull(t)
	bits := make([]uint32, 100_000)
	check(t, parand.Fill(parand.New(1), bits, dist.NewBits[uint32]()))
	for _, lacking := range []opencl.Features{opencl.Float64, opencl.ExactDivision} {
		xs := []float32{1, 3, 3e38}
		for _, b := range bits {
			xs = append(xs, math.Float32frombits(b%0x7f800000))
		}
		want := slices.Clone(xs)
		check(t, subject.LaunchReciprocals(needKernels(t, openLacking(t, lacking)), parand.New(1), kernel.Threads(uint64(len(xs))), &subject.Floats{Values: xs}))
		for i, x := range want {
			if xs[i] != 1/x {
				t.Fatalf("without feature %d: 1/%g = %g, want %g", lacking, x, xs[i], 1/x)
			}
		}
	}
	d := openLacking(t, opencl.ExactDivision)
	sameRows(t, d, 3000, subject.DrawFree, func(g *parand.Generator, r kernel.Range, rows rowBuffer) error {
		return subject.LaunchDrawFree(needKernels(t, d), g, r, rows)
	})
}

func TestCompiledProgramsAreCached(t *testing.T) {
	extent.OnlyFull(t)
	dir := t.TempDir()
	t.Setenv("PARAND_CACHE", dir)
	fill := func() map[string]os.FileInfo {
		check(t, compare(gputest.OpenCL(t), build("f32 normal"), 0, 0, 5000))
		files := map[string]os.FileInfo{}
		for _, path := range must(filepath.Glob(filepath.Join(dir, "opencl", "*"))) {
			files[path] = must(os.Stat(path))
		}
		return files
	}
	first, second := fill(), fill()
	if len(first) != 2 || len(second) != 2 {
		t.Fatalf("the cache has %d files and then %d, want the fill and the kernel that finds buffers", len(first), len(second))
	}
	for path := range first {
		if !os.SameFile(first[path], second[path]) {
			t.Errorf("%s was compiled again", path)
		}
		check(t, os.Truncate(path, first[path].Size()/2))
	}
	for path, file := range fill() {
		if file.Size() <= first[path].Size()/2 {
			t.Errorf("the damaged %s was kept", path)
		}
	}
}

func TestSharingIsOnlyForCUDA(t *testing.T) {
	device := gputest.OpenCL(t)
	_, wrap := gpu.Wrap[byte](device, must(gpu.Alloc[byte](device, 8)).Pointer(), 8)
	_, attach := device.AttachQueue(1)
	if !errors.Is(wrap, errors.ErrUnsupported) || !errors.Is(attach, errors.ErrUnsupported) || device.CUDAContext() != 0 {
		t.Errorf("errors %v and %v, context %#x", wrap, attach, device.CUDAContext())
	}
	check(t, device.Wait(context.Background()))
}

// This is what OpenCL runs without the tag full: one kernel of each main skeleton.
func TestASampleThroughOpenCL(t *testing.T) {
	device := gputest.OpenCL(t)
	for _, call := range []string{"f32 normal", "f64 cauchy"} {
		check(t, compare(device, build(call), 3, 1, 9001))
	}
	for _, engine := range []string{"xorwow", "sobol32"} {
		compareSources(t, device, sequences.Settings{Engine: engine, Seed: 1, Dims: 1}, build("u32 bits"), 3, 9001)
	}
}
