package main

import (
	"flag"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/testing/gputest"
)

var long = flag.Bool("long", false, "also run 1e9 threads")

func TestFlatAndTheSameEverywhere(t *testing.T) {
	sizes := []uint64{1e4, 1e5}
	if *long {
		sizes = append(sizes, 1e9)
	}
	onCPU := map[uint64][]uint64{}
	for _, n := range sizes {
		bins, err := count(gputest.CPU(t), n)
		p := distuv.ChiSquared{K: 99}.Survival(chiSquare(bins, n))
		if err != nil || p < 1e-3 || p > 1-1e-3 {
			t.Errorf("%d threads: p = %g, error %v", n, p, err)
		}
		t.Logf("%d threads: p = %.3f", n, p)
		onCPU[n] = bins
	}
	gputest.Each(t, func(t *testing.T, device *gpu.Device) {
		for n, want := range onCPU {
			if got, err := count(device, n); err != nil || !slices.Equal(got, want) {
				t.Errorf("%d threads: got %d and error %v, want %d", n, got, err, want)
			}
		}
	})
}
