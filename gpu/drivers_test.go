package gpu_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/cuda"
	"github.com/parand-go/parand/internal/hostcc"
	"github.com/parand-go/parand/internal/kernels"
)

var requireGPU = flag.Bool("require-gpu", false, "fail, rather than skip, without a GPU")

// hostLibrary builds testdata/hostdriver.c with every kernel.
var hostLibrary = sync.OnceValues(func() (string, error) {
	driver, err1 := os.ReadFile("testdata/hostdriver.c")
	samplers, err2 := os.ReadFile("../internal/kernels/samplers.h")
	skeleton, err3 := os.ReadFile("../internal/kernels/fill.h")
	if err := errors.Join(err1, err2, err3); err != nil {
		return "", err
	}
	var source strings.Builder
	fmt.Fprintf(&source, "%s\n%s\n", driver, samplers)
	for _, fill := range kernels.Fills {
		for _, shifted := range []bool{false, true} {
			fmt.Fprintf(&source, "%s\nHOST_ENTRY(%s, %s)\n", fill.Instance(string(skeleton), shifted), fill.Name(shifted), fill.Struct)
		}
	}
	return hostcc.Library(scratchDir, source.String())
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

func openHost(t *testing.T) *gpu.Device {
	t.Helper()
	hostcc.Require(t)
	device, err := gpu.OpenWith(hostDriver, "cuda")
	check(t, err)
	t.Cleanup(func() { check(t, device.Close()) })
	return device
}

func openCard(t *testing.T) *gpu.Device {
	t.Helper()
	device, err := gpu.Open("cuda:0")
	if !*requireGPU && (errors.Is(err, gpu.ErrNoDriver) || errors.Is(err, gpu.ErrNoDevice)) {
		t.Skipf("needs a GPU: %v", err)
	}
	check(t, err)
	t.Cleanup(func() { check(t, device.Close()) })
	return device
}

// onEachDevice runs a test on the host's stand-in and on a real card.
func onEachDevice(t *testing.T, test func(*testing.T, *gpu.Device)) {
	t.Helper()
	t.Run("host", func(t *testing.T) { test(t, openHost(t)) })
	t.Run("cuda", func(t *testing.T) { test(t, openCard(t)) })
}
