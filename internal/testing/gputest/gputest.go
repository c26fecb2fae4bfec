// Package gputest gives tests their devices: a card and OpenCL, if they are there, and a stand-in
// for the CUDA driver that runs the kernels' C on the host.
package gputest

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/cuda"
	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/hostcc"
)

var requireGPU = flag.Bool("require-gpu", false, "fail, rather than skip, without a GPU")

//go:embed driver.h
var driver string

const beforeKernels = `
extern _Thread_local unsigned hostBlock, hostBlockThreads, hostThread;
#define PR_KERNEL(threads) static void
#define PR_BLOCK hostBlock
#define PR_BLOCK_THREADS hostBlockThreads
#define PR_THREAD hostThread
`

// A Unit is C that is compiled by itself.
type Unit struct{ C string }

// Add appends a kernel, given the C types of its parameters.
func (u *Unit) Add(text, entry string, parameters []string) {
	var arguments []string
	for i, parameter := range parameters {
		arguments = append(arguments, fmt.Sprintf("*(%s *)a[%d]", parameter, i))
	}
	u.C += fmt.Sprintf("%s\nvoid host_%s(void **a) { %[2]s(%s); }\n", text, entry, strings.Join(arguments, ", "))
}

// UnitsIn returns the kernels that parand-compile wrote in a folder.
func UnitsIn(dir string) ([]Unit, error) {
	code, err := os.ReadFile(filepath.Join(dir, usercode.CodeFile))
	if err != nil {
		return nil, err
	}
	return Units(string(code))
}

// Units returns the kernels in the text of such a file.
func Units(code string) ([]Unit, error) {
	b, err := usercode.Decode(code)
	if err != nil {
		return nil, err
	}
	units := make([]Unit, len(b.Kernels))
	for i, k := range b.Kernels {
		source, _ := k.Code().C()
		units[i].Add(source.Text, k.Entry, source.Parameters)
	}
	return units, nil
}

var entryName = regexp.MustCompile(`PR_KERNEL\(256\) (\w+)`)

// EntryOnly stands in for NVRTC. It gives as much PTX as the stand-in for the driver reads.
func EntryOnly(_, source string) (string, error) {
	return ".entry " + entryName.FindStringSubmatch(source)[1] + "(", nil
}

// HasCard reports whether there is a GPU for CUDA.
func HasCard() bool {
	system, err := cuda.System()
	return err == nil && system.Count() > 0
}

// Driver builds the stand-in in dir, under the name that programs look for.
func Driver(dir string, units []Unit, flags ...string) (path string, err error) {
	sources := []string{driver}
	for _, unit := range units {
		sources = append(sources, beforeKernels+unit.C)
	}
	path = filepath.Join(dir, "libcuda.so.1")
	return path, hostcc.Build(path, sources, flags...)
}

// CPU opens the device of that name.
func CPU(t *testing.T) *gpu.Device {
	t.Helper()
	device, err := gpu.Open("cpu")
	return closedLater(t, device, err)
}

// Card opens the first GPU, or skips the test.
func Card(t *testing.T) *gpu.Device {
	t.Helper()
	device, err := gpu.Open("cuda:0")
	if !*requireGPU && (errors.Is(err, gpu.ErrNoDriver) || errors.Is(err, gpu.ErrNoDevice)) {
		t.Skipf("needs a GPU: %v", err)
	}
	return closedLater(t, device, err)
}

// OpenCL opens the first OpenCL device. Without one it skips the test, except in CI.
func OpenCL(t *testing.T) *gpu.Device {
	t.Helper()
	device, err := gpu.Open("opencl:0")
	if os.Getenv("CI") == "" && (errors.Is(err, gpu.ErrNoDriver) || errors.Is(err, gpu.ErrNoDevice)) {
		t.Skipf("needs an OpenCL device: %v", err)
	}
	return closedLater(t, device, err)
}

func closedLater(t *testing.T, device *gpu.Device, err error) *gpu.Device {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := device.Close(); err != nil {
			t.Error(err)
		}
	})
	return device
}

// Each runs a test of the kernels in the current folder on the CPU, on the stand-in, on a card and through OpenCL.
func Each(t *testing.T, test func(*testing.T, *gpu.Device)) {
	t.Helper()
	t.Run("cpu", func(t *testing.T) { test(t, CPU(t)) })
	t.Run("host", func(t *testing.T) { test(t, host(t)) })
	t.Run("cuda", func(t *testing.T) { test(t, Card(t)) })
	t.Run("opencl", func(t *testing.T) {
		extent.OnlyFull(t)
		test(t, OpenCL(t))
	})
}

func host(t *testing.T) *gpu.Device {
	t.Helper()
	return StandIn(t, func() (string, error) {
		units, err := UnitsIn(".")
		if err != nil {
			return "", err
		}
		return Driver(t.TempDir(), units)
	})
}

// StandIn opens a device of the Driver that build gives.
func StandIn(t *testing.T, build func() (path string, err error)) *gpu.Device {
	t.Helper()
	hostcc.Require(t)
	defer func(system func() (*cuda.Driver, error)) { cuda.System = system }(cuda.System)
	cuda.System = func() (*cuda.Driver, error) {
		path, err := build()
		if err != nil {
			return nil, err
		}
		return cuda.Load(path)
	}
	device, err := gpu.Open("cuda")
	return closedLater(t, device, err)
}
