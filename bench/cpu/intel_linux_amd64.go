//go:build !nogpu

package main

import (
	"bytes"
	"errors"
	"os"

	"github.com/ebitengine/purego"

	"github.com/parand-go/parand/internal/testing/hostcc"
)

// claimIntelProcessor makes oneMKL use its tuned code on AMD processors too,
// where it is otherwise about three times slower. It asks this function, and
// finds ours first.
func claimIntelProcessor() error {
	if cpu, err := os.ReadFile("/proc/cpuinfo"); err == nil && bytes.Contains(cpu, []byte("GenuineIntel")) {
		return nil
	}
	dir, err := os.MkdirTemp("", "parand-bench")
	if err != nil {
		return err
	}
	path, err := hostcc.Library(dir, "int mkl_serv_intel_cpu_true(void) { return 1; }")
	if err == nil {
		_, err = purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_GLOBAL)
	}
	return errors.Join(err, os.RemoveAll(dir))
}
