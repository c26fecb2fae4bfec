package main

import (
	"math"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
)

type law = *dist.NoncentralChiSquare[float64]

// A call pays what a volatility index exceeds the strike by. The square of the index is slope·x + level,
// where x is a noncentral chi-square.
type call struct{ slope, level, strike, discount float64 }

func (c call) payoff(x float64) float64 {
	return float64(c.discount * max(math.Sqrt(math.FMA(c.slope, x, c.level))-c.strike, 0))
}

//parand:kernel
func byPhilox(t *kernel.Thread, c call, variance law, payoffs *kernel.Moments) {
	payoffs.Add(c.payoff(dist.Draw(&t.Rand, variance)))
}

//parand:kernel
func bySobol(t *kernel.Thread, c call, variance law, points *qmc.Sobol, payoffs *kernel.Sum) {
	payoffs.Add(c.payoff(qmc.At(points, t.Index, 0, variance)))
}
