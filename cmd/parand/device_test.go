package main

import (
	"testing"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/testing/extent"
)

func TestDeviceGivesTheSameBytes(t *testing.T) {
	extent.OnlyFull(t)
	devices, err := gpu.Devices()
	if len(devices) == 0 {
		t.Skipf("needs a GPU: %v", err)
	}
	for _, line := range []string{
		"gen zipf n=1e6 s=0.99 -n 3_000_001 --format npy", "gen normal --type f32 --skip 3 -n 1e5 --dims 3", "gen bits -n 0",
		"gen normal --engine xorwow -n 2e6 --format raw", "gen normal --engine sobol32 --dims 7 -n 3e5 --format raw",
	} {
		for _, device := range devices {
			if succeed(t, line+" --seed 42 --device", device.Name) != succeed(t, line+" --seed 42") {
				t.Errorf("%s: the bytes of %s differ from the CPU's", line, device.Name)
			}
		}
	}
}
