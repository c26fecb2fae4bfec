package main

import (
	"bytes"
	"math"
	"testing"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/testing/gputest"
)

func TestNoiseIsPoissonAndTheSameEverywhere(t *testing.T) {
	// With 255 photons for white, a pixel is its count, and its variance its mean.
	clean, want := scene(), scene()
	if err := expose(gputest.CPU(t), want, 255); err != nil {
		t.Fatal(err)
	}
	var sum, squares, n float64
	for i, mean := range clean.Pix {
		if mean == 0 && want.Pix[i] != 0 {
			t.Fatalf("black pixel %d counted photons", i)
		} else if mean > 0 {
			z := (float64(want.Pix[i]) - float64(mean)) / math.Sqrt(float64(mean))
			sum, squares, n = sum+z, squares+z*z, n+1
		}
	}
	if math.Abs(sum) > 4*math.Sqrt(n) || math.Abs(squares-n) > 4*math.Sqrt(2*n) {
		t.Errorf("standardised noise has mean %g and variance %g", sum/n, squares/n)
	}
	gputest.Each(t, func(t *testing.T, device *gpu.Device) {
		got := scene()
		if err := expose(device, got, 255); err != nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("the picture differs from the CPU's; error %v", err)
		}
	})
}
