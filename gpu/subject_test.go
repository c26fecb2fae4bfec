package gpu_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/gpu/internal/subject"
	"github.com/parand-go/parand/internal/backend/nvrtc"
	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/compile"
	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/gputest"
)

var subjectFile = flag.String("subject", "", "a file for the device code of package subject: written if it is missing, and else read, for a machine without Go")

// subjectCode makes that code, and hands it to the package. It runs NVRTC, which is slow, only where the PTX is of use.
var subjectCode = sync.OnceValues(func() (code string, err error) {
	defer func() { gpu.SetCode(subject.Program(), code) }()
	if saved, err := os.ReadFile(*subjectFile); err == nil {
		return string(saved), nil
	}
	job := compile.Job{Dir: "internal/subject", Patterns: []string{"."}, PTX: gputest.EntryOnly}
	if compiler, err := nvrtc.OpenForUsers(); err == nil && (*subjectFile != "" || gputest.HasCard() || extent.Full) {
		job.PTX = compiler.Compile
	} else if *subjectFile != "" {
		return "", err
	}
	job.Write = func(path string, content []byte) error {
		if content != nil && filepath.Base(path) == usercode.CodeFile {
			code = string(content)
		}
		return nil
	}
	if err := job.Run(); err != nil || *subjectFile == "" {
		return code, err
	}
	return code, os.WriteFile(*subjectFile, []byte(code), 0o644)
})

// needKernels readies package subject for a device.
func needKernels(t *testing.T, d *gpu.Device) *gpu.Device {
	t.Helper()
	code, err := subjectCode()
	if check(t, err); d.CUDAContext() != 0 && gputest.HasCard() && !strings.Contains(code, ".address_size") {
		t.Skip("needs NVRTC")
	}
	return d
}

// withKernels is onEachDevice for a test that launches those of package subject.
func withKernels(t *testing.T, test func(*testing.T, *gpu.Device)) {
	t.Helper()
	onEachDevice(t, func(t *testing.T, d *gpu.Device) { test(t, needKernels(t, d)) })
}
