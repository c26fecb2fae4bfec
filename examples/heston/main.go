// Command heston prices a call on a volatility index in Heston's model. The variance at expiry is drawn
// from its exact law, a noncentral chi-square, by Philox and by Sobol points. It prints the error of each.
//
//	go run ./examples/heston -paths 268435456 -device cuda
package main

//go:generate go tool parand-compile

import (
	"flag"
	"fmt"
	"log"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/pmath"
	"github.com/parand-go/parand/qmc"
)

// The variance follows dv = reversion·(longRun − v)·dt + volOfVol·√v·dW. With these numbers it can touch 0,
// where its density has a pole and Euler steps are at their worst.
const (
	start, longRun, reversion, volOfVol = 0.04, 0.06, 1.5, 0.7
	expiry, rate, strike                = 0.5, 0.03, 22
	window                              = 30.0 / 365 // the index is 100 times the root of the mean variance expected over this time
)

// Sobol points are not independent, so the error comes from several scrambles of them.
const scrambles = 16

// model follows Cox, Ingersoll and Ross (1985): the variance at expiry is a multiple of a noncentral chi-square.
func model() (call, law, error) {
	scale := volOfVol * volOfVol * -pmath.Expm1(-reversion*expiry) / (4 * reversion)
	share := -pmath.Expm1(-reversion*window) / (reversion * window)
	variance, err := dist.NewNoncentralChiSquare(4*reversion*longRun/(volOfVol*volOfVol), start*pmath.Exp(-reversion*expiry)/scale)
	return call{1e4 * share * scale, 1e4 * longRun * (1 - share), strike, pmath.Exp(-rate * expiry)}, variance, err
}

// price returns the payoff of each pseudo-random path, and the price from each scramble.
func price(device *gpu.Device, paths uint64) (philox, sobol *kernel.Moments, err error) {
	c, variance, err := model()
	if err != nil {
		return nil, nil, err
	}
	g, philox, sobol := parand.New(42), new(kernel.Moments), new(kernel.Moments)
	for stream := range uint64(scrambles) {
		points, err := qmc.NewSobol32(1, 42, qmc.WithStream(stream))
		if err != nil {
			return nil, nil, err
		}
		var payoffs kernel.Sum
		if err := launchBySobol(device, g, kernel.Threads(paths/scrambles), c, variance, points, &payoffs); err != nil {
			return nil, nil, err
		}
		sobol.Add(payoffs.Value() / float64(paths/scrambles))
	}
	return philox, sobol, launchByPhilox(device, g, kernel.Threads(paths), c, variance, philox)
}

func main() {
	paths := flag.Uint64("paths", 1<<20, "paths for each method; best a power of two")
	name := flag.String("device", "cpu", "cpu, cuda or opencl")
	flag.Parse()
	device, err := gpu.Open(*name)
	if err != nil {
		log.Fatal(err)
	}
	philox, sobol, err := price(device, max(*paths, scrambles))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Philox: %.6f ± %.2g\nSobol:  %.6f ± %.2g\n", philox.Mean(), philox.StdErr(), sobol.Mean(), sobol.StdErr())
}
