// Package hostcc compiles C for tests and benchmarks with the host's compiler.
package hostcc

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/parand-go/parand/internal/backend/dynlib"
)

func compiler() string { return cmp.Or(os.Getenv("CC"), "cc") }

// Require skips the test on a machine that cannot compile and load C. Under CI
// it fails instead, so that nothing goes untested there unnoticed.
func Require(t *testing.T) {
	t.Helper()
	_, err := exec.LookPath(compiler())
	if err == nil && dynlib.Supported && runtime.GOOS != "windows" {
		return
	}
	if os.Getenv("CI") != "" && dynlib.Supported {
		t.Fatalf("no C compiler: %v", err)
	}
	t.Skip("needs a C compiler and a build that can load libraries")
}

// Library compiles source into a shared library in dir and returns its path.
func Library(dir, source string, flags ...string) (string, error) {
	path := filepath.Join(dir, "host.so")
	return path, Build(path, []string{source}, flags...)
}

// Build compiles each source by itself, and links them into a shared library.
func Build(path string, sources []string, flags ...string) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	link := []string{"-shared", "-o", path}
	for i, source := range sources {
		object := fmt.Sprintf("%s.%d.o", path, i)
		link = append(link, object)
		group.Go(func() error {
			return run(source, slices.Concat([]string{"-O1", "-fPIC", "-c", "-o", object}, flags, []string{"-x", "c", "-"}))
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return run("", append(link, "-lm", "-ldl"))
}

func run(input string, arguments []string) error {
	command := exec.Command(compiler(), arguments...)
	command.Stdin = strings.NewReader(input)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%.4000s", compiler(), err, output)
	}
	return nil
}
