package libcurand

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Dir returns the folder with cuRAND's lib and include.
func Dir() string { return cmp.Or(os.Getenv("PARAND_CURAND"), "/usr/local/cuda/targets/x86_64-linux") }

// Need returns Dir. If cuRAND is not there it skips the test, except in CI.
func Need(t *testing.T) string {
	t.Helper()
	_, err := os.Stat(filepath.Join(Dir(), "include", "curand.h"))
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf("needs cuRAND, in the folder that PARAND_CURAND names: %v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	return Dir()
}

// Compare checks what a program printed on parand against what it printed on cuRAND. Lines must be equal, except that
// normals follow a ~32 or ~64, and need only agree to the rounding of that precision.
func Compare(ours, theirs string, error32 float64) error {
	got, want := strings.Split(ours, "\n"), strings.Split(theirs, "\n")
	if len(got) != len(want) || len(want) < 3 {
		return fmt.Errorf("%d lines, want %d, and more than a few", len(got), len(want))
	}
	for i := range want {
		if !agree(got[i], want[i], error32) {
			return fmt.Errorf("after\n%s\ngot  %s\nwant %s", strings.Join(want[max(0, i-12):i], "\n"), got[i], want[i])
		}
	}
	return nil
}

func agree(got, want string, error32 float64) bool {
	gotText, gotNumbers, _ := strings.Cut(got, "~")
	wantText, wantNumbers, _ := strings.Cut(want, "~")
	xs, ys := strings.Fields(gotNumbers), strings.Fields(wantNumbers)
	if gotText != wantText || len(xs) != len(ys) {
		return false
	}
	for i := 1; i < len(ys); i++ {
		x, err1 := strconv.ParseFloat(xs[i], 64)
		y, err2 := strconv.ParseFloat(ys[i], 64)
		size := max(1, math.Abs(y))
		if ys[0] == "64" {
			size *= 1e-14 / error32
		}
		if near := math.Abs(x-y) <= 4*error32*size; err1 != nil || err2 != nil || !near { // an exponential magnifies the error of its normal
			return false
		}
	}
	return true
}
