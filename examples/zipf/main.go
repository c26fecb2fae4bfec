// Command zipf counts the ranks that a built distribution gives inside a kernel,
// and prints them beside the exact law.
//
//	go run ./examples/zipf -n 1e9 -device cuda
package main

//go:generate go tool parand-compile

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/kernel"
)

const (
	ranks    = 1000
	exponent = 0.99
)

func count(device *gpu.Device, n uint64) ([]uint64, error) {
	zipf, err := dist.NewZipf(ranks, exponent, 0)
	if err != nil {
		return nil, err
	}
	g, counts := parand.New(42), make([]uint64, ranks)
	buffer, err := gpu.Alloc[uint64](device, ranks)
	if err != nil {
		return nil, err
	}
	return counts, errors.Join(LaunchCountRanks(device, g, kernel.Threads(n), zipf, buffer), buffer.CopyTo(counts), buffer.Close())
}

func probability(rank int) float64 {
	var total float64
	for k := range ranks {
		total += math.Pow(float64(k+1), -exponent)
	}
	return math.Pow(float64(rank), -exponent) / total
}

func main() {
	n, name := flag.Float64("n", 1e7, "threads"), flag.String("device", "cpu", "cpu, cuda or opencl")
	flag.Parse()
	device, err := gpu.Open(*name)
	if err != nil {
		log.Fatal(err)
	}
	counts, err := count(device, uint64(*n))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("rank     drawn     exact")
	for _, rank := range []int{1, 2, 3, 10, 100, ranks} {
		fmt.Printf("%4d  %.6f  %.6f\n", rank, float64(counts[rank-1]) / *n, probability(rank))
	}
}
