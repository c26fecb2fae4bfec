package gpu_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/gpu/internal/subject"
	"github.com/parand-go/parand/internal/gputest"
	"github.com/parand-go/parand/internal/opencl"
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
	for lacking, reason := range map[opencl.Features]string{
		opencl.Float64: "", opencl.ExactDivision: "division", opencl.Subnormals: "subnormal", opencl.Atomics64: "atomics",
	} {
		g, xs := parand.New(1), []float32{1, 3, 3e38}
		err := subject.LaunchReciprocals(openLacking(t, lacking), g, kernel.Threads(3), &subject.Floats{Values: xs})
		if reason == "" && (err != nil || xs[1] != float32(1.0/3) || xs[2] != 1/float32(3e38)) {
			t.Errorf("without float64: %v, %v", xs, err)
		}
		if reason != "" && (!errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), reason) || g.Position() != 0) {
			t.Errorf("without %s: error %v at position %d", reason, err, g.Position())
		}
	}
}

func TestCompiledProgramsAreCached(t *testing.T) {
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
