// Command histogram has each thread draw one of 100 bins. No thread has state to
// allocate or seed, so the histogram is flat however many there are.
//
//	go run ./examples/histogram -n 1e9 -device cuda
package main

//go:generate go tool parand-compile

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"slices"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/kernel"
)

func count(device *gpu.Device, n uint64) ([]uint64, error) {
	g, bins := parand.New(42), make([]uint64, 100)
	buffer, err := gpu.Alloc[uint64](device, len(bins))
	if err != nil {
		return nil, err
	}
	return bins, errors.Join(LaunchHistogram(device, g, kernel.Threads(n), buffer), buffer.CopyTo(bins), buffer.Close())
}

func chiSquare(bins []uint64, n uint64) (sum float64) {
	expected := float64(n) / float64(len(bins))
	for _, count := range bins {
		excess := float64(count) - expected
		sum += excess * excess / expected
	}
	return sum
}

func main() {
	n, name := flag.Float64("n", 1e5, "threads"), flag.String("device", "cpu", "cpu, cuda or opencl")
	flag.Parse()
	device, err := gpu.Open(*name)
	if err != nil {
		log.Fatal(err)
	}
	bins, err := count(device, uint64(*n))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("bins hold %d to %d; χ² = %.1f, with 99 degrees of freedom\n", slices.Min(bins), slices.Max(bins), chiSquare(bins, uint64(*n)))
}
