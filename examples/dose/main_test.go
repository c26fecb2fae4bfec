package main

import (
	"bufio"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/testing/gputest"
)

func TestMain(m *testing.M) {
	if os.Getenv("DOSE_IS_COMMAND") != "" {
		main()
		return
	}
	m.Run()
}

func finished(t *testing.T, device *gpu.Device, r *run, part uint64) *run {
	t.Helper()
	if err := r.finish(t.Context(), device, part, func() error { return nil }); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAnAbsorberFollowsBeersLaw(t *testing.T) {
	const n, freePath = 400_000, 3
	r := finished(t, gputest.CPU(t), must(newRun(medium{Side: 8, FreePath: freePath, Absorbed: 1}, n)), 0)
	for depth, got := range r.byDepth() {
		if want := math.Exp(-float64(depth)/freePath) * -math.Expm1(-1.0/freePath); math.Abs(got-want) > 4*math.Sqrt(want/n) {
			t.Errorf("layer %d has %g, want %g", depth, got, want)
		}
	}
}

func TestAKilledRunResumesOnAnyDevice(t *testing.T) {
	const n = 300_000
	m, path := medium{Side: 8, FreePath: 1, Absorbed: 0.3}, filepath.Join(t.TempDir(), "dose.gob")
	want := finished(t, gputest.CPU(t), must(newRun(m, n)), n)

	command := exec.Command(must(os.Executable()), "-n", "3e5", "-side", "8", "-part", "100", "-checkpoint", path)
	command.Env = append(os.Environ(), "DOSE_IS_COMMAND=1")
	progress := bufio.NewScanner(must(command.StderrPipe())) // whose pipe fills long before the end
	must(0, command.Start())
	for range 3 {
		progress.Scan()
	}
	if must(0, command.Process.Kill()); command.Wait() == nil {
		t.Fatal("the command was not killed")
	}

	gputest.Each(t, func(t *testing.T, device *gpu.Device) {
		r := must(newRun(m, n))
		if must(0, r.resume(path)); r.Left.Start < 300 || r.Left.Start == n {
			t.Fatalf("the checkpoint has the threads %d left", r.Left)
		}
		if finished(t, device, r, 70_001); !slices.Equal(r.Dose, want.Dose) || r.Generator.Position() != want.Generator.Position() {
			t.Errorf("got %v, and in one launch %v", r.byDepth(), want.byDepth())
		}
	})
	if must(newRun(m, n+1)).resume(path) == nil {
		t.Error("another run took the checkpoint")
	}
}
