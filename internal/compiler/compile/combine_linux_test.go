package compile_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// The stand-in for the driver runs threads one by one, and so leaves out this code.
func TestBlocksCombineAdditionsExactly(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("g++"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	program := filepath.Join(t.TempDir(), "warps")
	if output, err := exec.Command("g++", "-std=c++17", "-O1", "-fno-strict-aliasing", "-w", "-o", program, "testdata/warps.cc").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	output, err := exec.Command(program).Output()
	var reached, made int
	if _, unread := fmt.Sscan(string(output), &reached, &made); err != nil || unread != nil || reached > made/20 {
		t.Errorf("%v: %s", err, output)
	}
}
