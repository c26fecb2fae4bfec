package cheader_test

import (
	_ "embed"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/internal/testing/libcurand"
)

//go:embed testdata/curand_names.cc
var cuRANDsKernel string

func compareWithCuRANDsHeader(t *testing.T, error32 float64, compiler string, flags ...string) {
	t.Helper()
	output := func(flags ...string) string {
		return string(must(exec.Command(buildSource(t, cuRANDsKernel, compiler, flags)).Output()))
	}
	if err := libcurand.Compare(output(append(flags, "-DWITH_PARAND")...), output(flags...), error32); err != nil {
		t.Error(err)
	}
}

func TestCuRANDsNamesOnTheHost(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	compareWithCuRANDsHeader(t, 2e-6, "c++", "-O1", "-x", "c++", "-isystem", filepath.Join(libcurand.Need(t), "include"))
}

func TestCuRANDsNamesWithNVCC(t *testing.T) {
	gputest.Card(t)
	compareWithCuRANDsHeader(t, 1e-5, "nvcc", "-arch=native", "-x", "cu")
}

func TestCuRANDsNamesCompileWithHIP(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	buildSource(t, cuRANDsKernel, "hipcc", []string{"--offload-arch=gfx90a", "-O1", "-DWITH_PARAND", "-x", "hip"})
}
