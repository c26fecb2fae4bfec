package gpu_test

import (
	"errors"
	"os"
	"sync"
	"testing"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/cuda"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/internal/testing/hostcc"
)

// hostLibrary builds the stand-in for the driver with every kernel.
var hostLibrary = sync.OnceValues(func() (string, error) {
	shared, sources, err1 := fillcode.Sources(os.DirFS("../internal/backend/fillcode"), fillcode.Fills, fillcode.Engines, nil)
	code, err2 := subjectCode()
	units, err3 := gputest.Units(code)
	if err := errors.Join(err1, err2, err3); err != nil {
		return "", err
	}
	fills := []gputest.Unit{{C: shared}, {C: shared}} // for two compilers at once
	for i, kernel := range sources {
		fills[i%2].Add(kernel.Text, kernel.Name(), kernel.Parameters)
	}
	return gputest.Driver(scratchDir, append(fills, units...))
})

var hostDriver = sync.OnceValues(func() (*cuda.Driver, error) {
	path, err := hostLibrary()
	if err != nil {
		return nil, err
	}
	return cuda.Load(path)
})

var scratchDir string

func TestMain(m *testing.M) {
	var err error
	if scratchDir, err = os.MkdirTemp("", "parand-gpu-test"); err != nil {
		panic(err)
	}
	code := m.Run()
	if err := os.RemoveAll(scratchDir); err != nil {
		panic(err)
	}
	os.Exit(code)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openHost(t *testing.T) *gpu.Device { return openHostNamed(t, "cuda") }

func openHostNamed(t *testing.T, name string) *gpu.Device {
	t.Helper()
	hostcc.Require(t)
	device, err := gpu.OpenWith(hostDriver, name)
	check(t, err)
	t.Cleanup(func() { check(t, device.Close()) })
	return device
}

// onCUDA runs a test on the host's stand-in and on a real card.
func onCUDA(t *testing.T, test func(*testing.T, *gpu.Device)) {
	t.Helper()
	t.Run("host", func(t *testing.T) { test(t, openHost(t)) })
	t.Run("cuda", func(t *testing.T) { test(t, gputest.Card(t)) })
}

func onEachDevice(t *testing.T, test func(*testing.T, *gpu.Device)) {
	t.Helper()
	t.Run("cpu", func(t *testing.T) { test(t, gputest.CPU(t)) })
	onCUDA(t, test)
	t.Run("opencl", func(t *testing.T) {
		extent.OnlyFull(t) // it compiles each kernel, in a second or more
		test(t, gputest.OpenCL(t))
	})
}
