package cheader_test

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parand-go/parand/internal/backend/nvrtc"
	"github.com/parand-go/parand/internal/compiler/cheader"
	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/gputest"
)

//go:embed testdata/program.c
var programFrame string

//go:embed testdata/declared.h
var declaredCalls string

//go:embed testdata/elementary.h
var elementaryCalls string

var program = strings.NewReplacer(`#include "declared.h"`, declaredCalls, `#include "elementary.h"`, elementaryCalls).Replace(programFrame)

//go:embed testdata/opencl.h
var openCLHost string

var (
	header = sync.OnceValue(func() string {
		var text strings.Builder
		must(0, cheader.Write(&text))
		return text.String()
	})
	wanted = sync.OnceValue(expected)
)

// need skips the test if a tool is missing, but fails it under CI.
func need(t *testing.T, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

// build returns the program, as a compiler makes it without a warning.
func build(t *testing.T, compiler string, flags []string, libraries ...string) string {
	t.Helper()
	return buildSource(t, program, compiler, flags, libraries...)
}

func buildSource(t *testing.T, program, compiler string, flags []string, libraries ...string) string {
	t.Helper()
	_, err := exec.LookPath(compiler)
	need(t, err)
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "parand.h"), []byte(header()), 0o666))
	must(0, os.WriteFile(filepath.Join(dir, "program.c"), []byte(program), 0o666))
	must(0, os.WriteFile(filepath.Join(dir, "opencl.h"), []byte(openCLHost), 0o666))
	command := exec.Command(compiler, slices.Concat(flags, []string{"program.c", "-o", "program", "-lm"}, libraries)...)
	command.Dir, command.Env = dir, append(os.Environ(), "HIP_PLATFORM=amd") // hipcc would pick an nvcc on the path
	if output, err := command.CombinedOutput(); err != nil || strings.Contains(string(output), "warning") {
		t.Fatalf("%s: %v\n%.5000s", compiler, err, output)
	}
	return filepath.Join(dir, "program")
}

func compare(t *testing.T, program string) {
	t.Helper()
	var messages strings.Builder
	command := exec.Command(program)
	command.Dir, command.Stderr = filepath.Dir(program), &messages
	output, err := command.Output()
	if err != nil || strings.Contains(messages.String(), "warning") {
		t.Fatalf("%v\n%.5000s", err, &messages)
	}
	got, want := strings.Split(strings.TrimSpace(string(output)), "\n"), wanted()
	if len(got) != len(want) {
		t.Fatalf("%d lines, want %d", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("line %d is %s, want %s", i+1, got[i], want[i])
		}
	}
}

// The compilers are free to fuse, so the header must keep them from it.
func TestOnTheHost(t *testing.T) {
	flags := []string{"-O2", "-ffp-contract=fast", "-Wall", "-Wextra"}
	if runtime.GOARCH == "amd64" {
		flags = append(flags, "-march=native")
	}
	for compiler, language := range map[string][]string{"cc": {"-std=c11", "-x", "c"}, "c++": {"-x", "c++"}} {
		t.Run(compiler, func(t *testing.T) {
			if compiler != "cc" {
				extent.OnlyFull(t)
			}
			t.Parallel()
			compare(t, build(t, compiler, append(language, flags...)))
		})
	}
}

func TestWithNVCC(t *testing.T) {
	gputest.Card(t)
	compare(t, build(t, "nvcc", []string{"-arch=native", "-x", "cu"}))
}

func TestWithOpenCL(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	gputest.OpenCL(t)
	need(t, exec.Command("cc", "-E", "-include", "CL/cl.h", "-x", "c", os.DevNull).Run())
	for _, version := range []string{"CL1.2", "CL2.0"} { // whose tables are constant and global
		t.Run(version, func(t *testing.T) {
			compare(t, build(t, "cc", []string{"-std=c11", fmt.Sprintf("-DWITH_OPENCL=%q", version)}, "-lOpenCL"))
		})
	}
}

func TestCompilesWithNVRTC(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	compiler, err := nvrtc.OpenForUsers()
	need(t, err)
	ptx, err := compiler.Compile("program", strings.Replace(program, `#include "parand.h"`, header(), 1))
	if err != nil || !strings.Contains(ptx, ".entry run(") {
		t.Errorf("no kernel: %v", err)
	}
}

func TestCompilesWithHIP(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	build(t, "hipcc", []string{"--offload-arch=gfx90a", "-O1", "-Wall", "-x", "hip"})
}
