package main

import (
	"math"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/pmath"
	"github.com/parand-go/parand/qmc"
)

// dates divide the year to expiry evenly.
const dates = 12

type option struct{ spot, strike, rate, volatility float64 }

// payoff returns today's value of what one Brownian path pays.
func (o option) payoff(path *[dates]float64) float64 {
	drift := o.rate - float64(o.volatility*o.volatility/2)
	var sum float64
	for i, w := range path {
		sum += pmath.Exp(math.FMA(o.volatility, w, drift*float64(i+1)/dates))
	}
	return float64(max(math.FMA(o.spot, sum/dates, -o.strike), 0) * pmath.Exp(-o.rate))
}

//parand:kernel
func pseudoPath(t *kernel.Thread, o option, payoffs *kernel.Moments) {
	var path [dates]float64
	var level float64
	for i := range path {
		level = dist.DrawNormal(&t.Rand, level, math.Sqrt(1.0/dates))
		path[i] = level
	}
	payoffs.Add(o.payoff(&path))
}

//parand:kernel
func sobolPath(t *kernel.Thread, o option, points *qmc.Sobol, normal *dist.Normal[float64], bridge *qmc.Bridge, payoffs *kernel.Sum) {
	var path [dates]float64
	for dim := range dates {
		bridge.Step(path[:], dim, qmc.At(points, t.Index, dim, normal))
	}
	payoffs.Add(o.payoff(&path))
}
