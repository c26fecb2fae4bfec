// Command asian prices a call on the arithmetic mean of a stock, with pseudo-random
// paths and with Sobol points through a Brownian bridge.
//
//	go run ./examples/asian -paths 268435456 -device cuda
package main

//go:generate go tool parand compile

import (
	"flag"
	"fmt"
	"log"
	"math"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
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

// pricePseudo and priceSobol run on the CPU if device is nil.
func pricePseudo(device *gpu.Device, o option, paths uint64) (*kernel.Moments, error) {
	g, payoffs := parand.New(42), new(kernel.Moments)
	if device != nil {
		return payoffs, launchPseudoPath(device, g, kernel.Threads(paths), o, payoffs)
	}
	return payoffs, kernel.Run(g, kernel.Threads(paths), func(t *kernel.Thread) { pseudoPath(t, o, payoffs) })
}

// Sobol points are not independent, so the error comes from several scrambles of them.
const scrambles = 16

func priceSobol(device *gpu.Device, o option, paths uint64) (*kernel.Moments, error) {
	times := make([]float64, dates)
	for i := range times {
		times[i] = float64(i+1) / dates
	}
	bridge, err := qmc.NewBridge(times, 1)
	if err != nil {
		return nil, err
	}
	normal, err := dist.NewNormal(0.0, 1)
	if err != nil {
		return nil, err
	}
	g, threads, estimates := parand.New(42), kernel.Threads(paths/scrambles), new(kernel.Moments)
	for stream := range uint64(scrambles) {
		points, err := qmc.NewSobol32(dates, 42, qmc.WithStream(stream))
		if err != nil {
			return nil, err
		}
		payoffs := new(kernel.Sum)
		if device != nil {
			err = launchSobolPath(device, g, threads, o, points, normal, bridge, payoffs)
		} else {
			err = kernel.Run(g, threads, func(t *kernel.Thread) { sobolPath(t, o, points, normal, bridge, payoffs) })
		}
		if err != nil {
			return nil, err
		}
		estimates.Add(payoffs.Value() / float64(threads.End))
	}
	return estimates, nil
}

var call = option{spot: 100, strike: 100, rate: 0.05, volatility: 0.2}

func main() {
	paths, name := flag.Uint64("paths", 1<<20, "paths for each method; best a power of two"), flag.String("device", "cpu", "cpu or cuda")
	flag.Parse()
	var device *gpu.Device
	var err error
	if *name != "cpu" {
		if device, err = gpu.Open(*name); err != nil {
			log.Fatal(err)
		}
	}
	show := func(price *kernel.Moments, err error) string {
		if err != nil {
			log.Fatal(err)
		}
		return fmt.Sprintf("%.17g ± %.2g", price.Mean(), price.StdErr())
	}
	fmt.Println("Philox:", show(pricePseudo(device, call, *paths)))
	fmt.Println("Sobol: ", show(priceSobol(device, call, max(*paths, scrambles))))
}
