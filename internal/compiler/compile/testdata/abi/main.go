// This runs device code that an earlier version of the library made, and compares it with today's Go.
package main

import (
	"fmt"
	"slices"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
	"github.com/parand-go/parand/sample"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	const n = 1000
	g := &given{
		must(dist.NewInt[int64](-3, 1000)), must(dist.NewUniform[float32](-1, 3)), must(dist.NewNormal[float32](1, 2)), must(dist.NewNormal(0.0, 1)),
		must(dist.NewLogNormal[float32](0, 1)), must(dist.NewExponential[float32](3)), must(dist.NewCauchy(1.0, 2)), must(dist.NewGamma(0.5, 2)), must(dist.NewBeta(2.0, 3)),
		must(dist.NewPoisson[int64](40)), must(dist.NewBinomial[int64](100, 0.3)), must(dist.NewZipf[int64](1000, 0.99, 0)), must(dist.NewDiscrete[int64]([]float64{1, 0, 5})),
		must(dist.NewMultivariateNormal[float64]([]float64{1, 2}, []float64{2, 1, 1, 2})), must(sample.NewPermutation(parand.New(1), n)),
		must(qmc.NewSobol32(2, 1)), must(qmc.NewBridge([]float64{1, 3}, 1)), engine.NewXORWOW(1, 2, 3),
	}
	device := must(gpu.Open("cuda"))
	buffer, got, want := must(gpu.Alloc[row](device, n)), make([]row, n), make([]row, n)
	var onDevice, onCPU kernel.Moments
	must(0, launchDraw(device, parand.New(1), kernel.Threads(n), g, buffer, &onDevice))
	must(0, buffer.CopyTo(got))
	must(0, kernel.Run(parand.New(1), kernel.Threads(n), func(t *kernel.Thread) { draw(t, g, want, &onCPU) }))
	fmt.Println(slices.Equal(got, want), onDevice.Variance() == onCPU.Variance())
	fmt.Println(launchDraw(device, parand.New(1), kernel.Threads(n), g, buffer.Slice(0, 7), &onDevice))
}
