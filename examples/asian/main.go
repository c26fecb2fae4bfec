// Command asian prices a call on the arithmetic mean of a stock, with pseudo-random
// paths and with Sobol points through a Brownian bridge.
//
//	go run ./examples/asian -paths 268435456 -device cuda
//	mpirun -n 3 ./asian -shard auto -save parts && ./asian -merge parts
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
	"github.com/parand-go/parand/qmc"
	"github.com/parand-go/parand/shard"
)

// Sobol points are not independent, so the error comes from several scrambles of them.
const scrambles = 16

// totals are the exact sums of one worker, or of all.
type totals struct {
	Paths           uint64
	Worker, Workers int
	Pseudo          kernel.Moments
	Sobol           [scrambles]kernel.Sum
}

// simulate runs a worker's part of the paths.
func simulate(device *gpu.Device, o option, paths uint64, worker shard.Shard) (*totals, error) {
	sums := &totals{Paths: paths, Worker: worker.Index(), Workers: worker.Count()}
	g, threads := parand.New(42), worker.Threads(kernel.Threads(paths))
	if err := launchPseudoPath(device, g, threads, o, &sums.Pseudo); err != nil {
		return nil, err
	}
	return sums, simulateSobol(device, g, worker.Threads(kernel.Threads(paths/scrambles)), o, &sums.Sobol)
}

func simulateSobol(device *gpu.Device, g *parand.Generator, threads kernel.Range, o option, sums *[scrambles]kernel.Sum) error {
	times := make([]float64, dates)
	for i := range times {
		times[i] = float64(i+1) / dates
	}
	bridge, err := qmc.NewBridge(times, 1)
	if err != nil {
		return err
	}
	normal, err := dist.NewNormal(0.0, 1)
	if err != nil {
		return err
	}
	for stream := range uint64(scrambles) {
		points, err := qmc.NewSobol32(dates, 42, qmc.WithStream(stream))
		if err != nil {
			return err
		}
		if err := launchSobolPath(device, g, threads, o, points, normal, bridge, &sums[stream]); err != nil {
			return err
		}
	}
	return nil
}

// sobolEstimates has one price for each scramble.
func (t *totals) sobolEstimates() *kernel.Moments {
	estimates := new(kernel.Moments)
	for i := range t.Sobol {
		estimates.Add(t.Sobol[i].Value() / float64(t.Paths/scrambles))
	}
	return estimates
}

func (t *totals) String() string {
	sobol := t.sobolEstimates()
	return fmt.Sprintf("Philox: %.17g ± %.2g\nSobol:  %.17g ± %.2g", t.Pseudo.Mean(), t.Pseudo.StdErr(), sobol.Mean(), sobol.StdErr())
}

var call = option{spot: 100, strike: 100, rate: 0.05, volatility: 0.2}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	paths := flag.Uint64("paths", 1<<20, "paths for each method; best a power of two")
	name, part := flag.String("device", "cpu", "cpu, cuda or opencl"), flag.String("shard", "0/1", "K/N or auto")
	saveTo, mergeFrom := flag.String("save", "", "folder for this worker's totals"), flag.String("merge", "", "only combine the totals in this folder")
	flag.Parse()
	if *mergeFrom != "" {
		fmt.Println(must(merge(*mergeFrom)))
		return
	}
	worker := must(shard.Parse(*part))
	if worker.Count() > 1 && *saveTo == "" {
		log.Fatal("a shard needs -save")
	}
	if sums := must(simulate(must(gpu.Open(*name)), call, max(*paths, scrambles), worker)); *saveTo != "" {
		must(0, sums.save(*saveTo))
	} else {
		fmt.Println(sums)
	}
}
