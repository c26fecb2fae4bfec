package main

import (
	"math"
	"testing"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/kernel"
)

// The integral of the payoff against SciPy's ncx2.pdf.
const exact = 3.891449862

func TestPriceIsRightAndTheSameEverywhere(t *testing.T) {
	const paths = 1 << 18
	philox, sobol, err := price(gputest.CPU(t), paths)
	if err != nil {
		t.Fatal(err)
	}
	for maxError, got := range map[float64]*kernel.Moments{0.02: philox, 0.0002: sobol} {
		if !(math.Abs(got.Mean()-exact) < 4*got.StdErr() && got.StdErr() < maxError) {
			t.Errorf("the price is %g ± %g, want %g", got.Mean(), got.StdErr(), exact)
		}
	}
	gputest.Each(t, func(t *testing.T, device *gpu.Device) {
		pseudo, quasi, err := price(device, paths)
		if err != nil {
			t.Fatal(err)
		}
		if pseudo.Mean() != philox.Mean() || quasi.Mean() != sobol.Mean() {
			t.Errorf("got %v and %v, and on the CPU %v and %v", pseudo.Mean(), quasi.Mean(), philox.Mean(), sobol.Mean())
		}
	})
}
