package main

import (
	"math"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
)

// Expose replaces a pixel by its count, on a scale where white gets the given photons on average.
//
//parand:kernel
func Expose(t *kernel.Thread, pixels []uint8, photons float64) {
	count := dist.DrawPoisson[int64](&t.Rand, float64(pixels[t.Index])*photons/255)
	pixels[t.Index] = uint8(min(math.Round(float64(count)*255/photons), 255))
}
