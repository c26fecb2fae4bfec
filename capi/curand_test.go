//go:build cgo && linux

package main

import (
	"debug/elf"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/internal/testing/libcurand"
)

var (
	seed       = flag.Int("seed", 1, "of the random calls")
	generators = flag.Int("generators", 4, "of each type, for the random calls")
)

// cuRAND's float32 normals are coarser on a GPU.
const errorOnHost, errorOnCard = 2e-6, 1e-5

var typeNumbers = strings.Fields("100 121 141 142 161 200 202 203 204")

// compareLibraries runs a program on each library, whose path it must print first. Only LD_LIBRARY_PATH differs.
func compareLibraries(t *testing.T, error32 float64, program string, arguments ...string) {
	t.Helper()
	output := func(dir string) string {
		loaded, rest, _ := strings.Cut(command{libraries: dir}.run(t, program, arguments...), "\n")
		if want := "loaded " + must(filepath.EvalSymlinks(filepath.Join(dir, "libcurand.so.10"))); loaded != want {
			t.Fatalf("got %q, want %q", loaded, want)
		}
		return rest
	}
	if err := libcurand.Compare(output(installed(t, "lib/parand")), output(filepath.Join(libcurand.Need(t), "lib")), error32); err != nil {
		t.Error(err)
	}
}

func TestExportsAreCuRANDs(t *testing.T) {
	exports := func(path string) (names []string) {
		file := must(elf.Open(path))
		defer func() { must(0, file.Close()) }()
		for _, symbol := range must(file.DynamicSymbols()) {
			if symbol.Section != elf.SHN_UNDEF && elf.ST_TYPE(symbol.Info) == elf.STT_FUNC {
				names = append(names, symbol.Name+"@"+symbol.Version)
			}
		}
		slices.Sort(names)
		return append(names, must(file.DynString(elf.DT_SONAME))...)
	}
	got, want := exports(installed(t, "lib/parand/libcurand.so.10")), exports(filepath.Join(libcurand.Need(t), "lib", "libcurand.so.10"))
	if !slices.Equal(got, want) || len(want) != 27+1 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCProgram(t *testing.T) {
	installed(t, "")
	dir := libcurand.Need(t)
	program := compile(t, "cc", "calls.c", "-isystem", dir+"/include", "-L", dir+"/lib", "-lcurand")
	for _, number := range typeNumbers {
		t.Run(number, func(t *testing.T) {
			t.Parallel()
			n := *generators
			if number == "142" || number == "121" { // cuRAND takes seconds to start these
				n = (n + 3) / 4
			}
			compareLibraries(t, errorOnHost, program, number, fmt.Sprint(*seed), fmt.Sprint(n))
		})
	}
}

func TestCSharpProgram(t *testing.T) {
	installed(t, "")
	need(t, "mcs")
	program := filepath.Join(t.TempDir(), "Calls.exe")
	command{}.run(t, "mcs", "-nowarn:649", "-out:"+program, "testdata/Calls.cs")
	compareLibraries(t, errorOnHost, "mono", program)
}

func TestCUDAProgram(t *testing.T) {
	gputest.Card(t)
	program := compile(t, "nvcc", "calls.c", "-x", "cu", "-lcurand")
	for _, number := range typeNumbers {
		t.Run(number, func(t *testing.T) {
			t.Parallel()
			compareLibraries(t, errorOnCard, program, number, fmt.Sprint(*seed), fmt.Sprint(*generators), "device")
		})
	}
}

func TestStreamsAndTablesOnACard(t *testing.T) {
	gputest.Card(t)
	ours, program := installed(t, "lib/parand"), compile(t, "nvcc", "streams.cu", "-arch=native", "-lcurand")
	if loaded := (command{libraries: ours}).run(t, "timeout", "30", program); !strings.Contains(loaded, ours) {
		t.Errorf("got %q, want %s", loaded, ours)
	}
}

// CuPy looks for NVIDIA's libraries in places of its own, unless the process already has them.
func TestCuPy(t *testing.T) {
	gputest.Card(t)
	compareLibraries(t, errorOnCard, "env", "LD_PRELOAD=libcurand.so.10", "python3", "testdata/random_state.py")
}
