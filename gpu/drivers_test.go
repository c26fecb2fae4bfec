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
	shared, sources, err2 := kernels.Sources("../internal/kernels", kernels.Fills, kernels.Engines)
	if err := errors.Join(err1, err2); err != nil {
		return "", err
	}
	var source strings.Builder
	fmt.Fprintf(&source, "%s\n%s\n", driver, shared)
	for _, kernel := range sources {
		var arguments []string
		for i, parameter := range kernel.Parameters {
			arguments = append(arguments, fmt.Sprintf("*(%s *)a[%d]", parameter, i))
		}
		fmt.Fprintf(&source, "%s\nvoid host_%s(void **a) { %[2]s(%s); }\n", kernel.Text, kernel.Name(), strings.Join(arguments, ", "))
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
