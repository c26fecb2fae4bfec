package main

//go:generate go tool parand-compile

import (
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/pmath"
)

// Each kernel but the last has its twin in kernels.cu.

//parand:kernel
func circle(t *kernel.Thread, out []uint32, steps int32) {
	var inside uint32
	for range steps {
		if x, y := t.Rand.Float32(), t.Rand.Float32(); pmath.FMA32(x, x, y*y) < 1 {
			inside++
		}
	}
	out[t.Index] = inside
}

//parand:kernel
func lookback(t *kernel.Thread, out []float32, steps int32) {
	price, lowest := float32(100), float32(100)
	for range steps {
		price = pmath.FMA32(price, dist.DrawNormal[float32](&t.Rand, 0.0002, 0.01), price)
		if price < lowest {
			lowest = price
		}
	}
	out[t.Index] = price - lowest
}

//parand:kernel
func asian(t *kernel.Thread, normal *dist.Normal[float64], payoffs *kernel.Moments, steps int32) {
	var level, sum float64
	for range steps {
		level += dist.Draw(&t.Rand, normal)
		sum += pmath.Exp(level)
	}
	payoffs.Add(max(sum/float64(steps)-1, 0))
}

//parand:kernel
func histogram(t *kernel.Thread, bins []uint32) { kernel.AtomicAdd(&bins[t.Rand.IntN(len(bins))], 1) }

//parand:kernel
func total(t *kernel.Thread, sum *kernel.Sum) { sum.Add(t.Rand.Float64()) }

// poisson reads a mean for each draw, so that nothing can be computed once.
//
//parand:kernel
func poisson(t *kernel.Thread, out []uint32, means []float64) {
	var sum uint32
	for _, mean := range means {
		sum += uint32(dist.DrawPoisson[int64](&t.Rand, mean))
	}
	out[t.Index] = sum
}

type pair struct{ sum, count int64 }

//parand:kernel
func fields(t *kernel.Thread, totals []pair) {
	kernel.AtomicAdd(&totals[0].sum, int64(t.Index%5)-2)
	kernel.AtomicAdd(&totals[0].count, 1)
}

//parand:kernel
func step(t *kernel.Thread, places []float32, speed float32) { places[t.Index] += speed }
