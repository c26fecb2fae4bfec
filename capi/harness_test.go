//go:build cgo && linux

package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/hostcc"
)

var (
	prefix  = flag.String("prefix", "", "test the libraries that are installed here, and build none")
	scratch string
)

func TestMain(m *testing.M) {
	scratch = must(os.MkdirTemp("", "parand-capi-test"))
	code := m.Run()
	must(0, os.RemoveAll(scratch))
	os.Exit(code)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var install = sync.OnceValue(func() error {
	output, err := exec.Command("make", "install", "PREFIX="+filepath.Join(scratch, "installed"), "BUILD="+filepath.Join(scratch, "build")).CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
})

// installed returns a path under the prefix.
func installed(t *testing.T, path string) string {
	t.Helper()
	extent.OnlyFull(t)
	hostcc.Require(t)
	if *prefix != "" {
		return filepath.Join(*prefix, path)
	}
	need(t, "make")
	if err := install(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(scratch, "installed", path)
}

// need skips the test if a program is missing, but fails it under CI.
func need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
}

// A command runs with a folder on LD_LIBRARY_PATH, and must print nothing to stderr.
type command struct{ libraries, input string }

func (c command) run(t *testing.T, program string, arguments ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	var messages strings.Builder
	process := exec.CommandContext(ctx, program, arguments...)
	process.Stdin, process.Stderr = strings.NewReader(c.input), &messages
	process.Env = append(os.Environ(), "LD_LIBRARY_PATH="+strings.Trim(c.libraries+":"+os.Getenv("LD_LIBRARY_PATH"), ":"))
	output, err := process.Output()
	if err != nil || messages.Len() > 0 {
		t.Fatalf("%s %v: %v\n%.3000s", program, arguments, err, &messages)
	}
	return string(output)
}

func compile(t *testing.T, compiler, source string, flags ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	command{}.run(t, compiler, append([]string{"-O1", "-o", program, filepath.Join("testdata", source)}, flags...)...)
	return program
}

// flags are those that pkg-config gives.
func flags(t *testing.T) []string {
	t.Helper()
	file := installed(t, "lib/pkgconfig/parand.pc")
	need(t, "pkg-config")
	return strings.Fields(command{}.run(t, "pkg-config", "--cflags", "--libs", file))
}
