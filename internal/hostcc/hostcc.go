// Package hostcc compiles C for tests and benchmarks with the host's compiler.
package hostcc

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/dynlib"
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
	flags = append([]string{"-O1", "-ffp-contract=off", "-shared", "-fPIC", "-o", path}, flags...)
	command := exec.Command(compiler(), append(flags, "-x", "c", "-", "-lm", "-ldl")...)
	command.Stdin = strings.NewReader(source)
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s", compiler(), err, output)
	}
	return path, nil
}
