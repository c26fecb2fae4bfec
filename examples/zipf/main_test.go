package main

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/testing/gputest"
)

func TestFitsTheLawAndIsTheSameEverywhere(t *testing.T) {
	const n = 2e6
	want, err := count(gputest.CPU(t), n)
	if err != nil {
		t.Fatal(err)
	}
	var chiSquare float64
	for i, count := range want {
		expected := n * probability(i+1)
		chiSquare += math.Pow(float64(count)-expected, 2) / expected
	}
	if p := (distuv.ChiSquared{K: ranks - 1}).Survival(chiSquare); p < 1e-3 || p > 1-1e-3 {
		t.Errorf("p = %g", p)
	}
	gputest.Each(t, func(t *testing.T, device *gpu.Device) {
		if got, err := count(device, n); err != nil || !slices.Equal(got, want) {
			t.Errorf("the counts differ from the CPU's; error %v", err)
		}
	})
}
