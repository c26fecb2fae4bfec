// Command ising simulates a magnet on a square lattice, and prints its magnetisation beside Onsager's.
// It queues thousands of short launches, and waits once.
//
//	go run ./examples/ising -side 4096 -device cuda
package main

//go:generate go tool parand-compile

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"slices"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/kernel"
)

// simulate starts with all spins up, and returns a reading after each sweep.
func simulate(device *gpu.Device, l lattice, sweeps int) (_ []reading, err error) {
	spins, err1 := gpu.Alloc[int8](device, l.side*l.side)
	readings, err2 := gpu.Alloc[reading](device, sweeps)
	defer func() { err = errors.Join(err, spins.Close(), readings.Close()) }()
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	if err := spins.CopyFrom(slices.Repeat([]int8{1}, spins.Len())); err != nil {
		return nil, err
	}
	g, sites := parand.New(42), uint64(spins.Len())
	for sweep := range sweeps {
		if err := errors.Join(
			queueFlip(device, g, kernel.Threads(sites/2), spins, l, 0),
			queueFlip(device, g, kernel.Threads(sites/2), spins, l, 1),
			queueMeasure(device, g, kernel.Threads(sites), spins, l, readings, sweep),
		); err != nil {
			return nil, err
		}
	}
	results := make([]reading, sweeps)
	return results, readings.CopyTo(results) // waits, and returns the error of any thread
}

// perSite returns the means for a site, leaving out the first fifth of the sweeps.
func perSite(l lattice, readings []reading) (magnetisation, energy float64) {
	readings = readings[len(readings)/5:]
	for _, r := range readings {
		magnetisation, energy = magnetisation+math.Abs(float64(r.magnetisation)), energy-float64(r.bonds/2)
	}
	n := float64(len(readings) * l.side * l.side)
	return magnetisation / n, energy / n
}

// onsager returns the magnetisation of an infinite lattice.
func onsager(temperature float64) float64 {
	return math.Pow(max(1-math.Pow(math.Sinh(2/temperature), -4), 0), 1.0/8)
}

func main() {
	var l lattice
	flag.IntVar(&l.side, "side", 128, "sites along a side; even")
	flag.Float64Var(&l.temperature, "temperature", 2, "order sets in below 2.269")
	sweeps, name := flag.Int("sweeps", 2000, "passes over the lattice"), flag.String("device", "cpu", "cpu, cuda or opencl")
	flag.Parse()
	if l.side < 2 || l.side%2 != 0 || !(l.temperature > 0) || *sweeps < 1 {
		log.Fatal("want an even -side, and a -temperature and -sweeps above 0")
	}
	device, err := gpu.Open(*name)
	if err != nil {
		log.Fatal(err)
	}
	readings, err := simulate(device, l, *sweeps)
	if err != nil {
		log.Fatal(err)
	}
	magnetisation, energy := perSite(l, readings)
	fmt.Printf("magnetisation %.5f, and by Onsager %.5f; energy %.5f\n", magnetisation, onsager(l.temperature), energy)
}
