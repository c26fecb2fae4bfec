// Command dose sums the energy that a beam of particles leaves in each cell of a cube. It saves a checkpoint
// as it goes. Kill it and run it again, on any device: it resumes, and ends with the bits of an unbroken run.
//
//	go run ./examples/dose -n 1e10 -side 128 -device cuda -checkpoint dose.gob
package main

//go:generate go tool parand-compile

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/kernel"
)

// A run is all that a checkpoint needs.
type run struct {
	Medium    medium
	Generator *parand.Generator
	Left      kernel.Range
	Dose      []kernel.FixedSum
}

func newRun(m medium, particles uint64) (*run, error) {
	dose, err := kernel.NewFixedSums(m.Side*m.Side*m.Side, 0x1p-50)
	return &run{m, parand.New(42), kernel.Threads(particles), dose}, err
}

// finish runs the particles that are left, and calls checkpoint whenever r is up to date.
func (r *run) finish(ctx context.Context, device *gpu.Device, part uint64, checkpoint func() error) (err error) {
	directions, err1 := dist.NewSphere[float64](3)
	dose, err2 := gpu.Alloc[kernel.FixedSum](device, len(r.Dose))
	defer func() { err = errors.Join(err, dose.Close()) }()
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	if err := dose.CopyFrom(r.Dose); err != nil {
		return err
	}
	return kernel.InParts(ctx, r.Generator, r.Left, part,
		func(part kernel.Range) error {
			return launchTransport(device, r.Generator, part, dose, r.Medium, directions)
		},
		func(left kernel.Range) error {
			if err := dose.CopyTo(r.Dose); err != nil {
				return err
			}
			r.Left = left
			return checkpoint()
		})
}

// byDepth returns the energy that a particle leaves in each layer, on average.
func (r *run) byDepth() []float64 {
	layers := make([]float64, r.Medium.Side)
	for i, cell := range r.Dose {
		layers[i/(r.Medium.Side*r.Medium.Side)] += cell.Value() / float64(r.Left.End)
	}
	return layers
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	n, side := flag.Float64("n", 1e6, "particles"), flag.Int("side", 32, "cells along a side")
	name, path := flag.String("device", "cpu", "cpu, cuda or opencl"), flag.String("checkpoint", "dose.gob", "the file to resume from and save to")
	part := flag.Uint64("part", 0, "particles between checkpoints; 0 picks about a second's worth")
	flag.Parse()
	if *side < 4 || *side > 1024 || !(*n >= 1 && *n < 1e19) {
		log.Fatal("want a -side from 4 to 1024, and an -n from 1 to 1e19")
	}
	r := must(newRun(medium{Side: *side, FreePath: float64(*side) / 8, Absorbed: 0.3}, uint64(*n)))
	must(0, r.resume(*path))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	must(0, r.finish(ctx, must(gpu.Open(*name)), *part, func() error {
		defer log.Printf("%d of %d particles", r.Left.Start, r.Left.End)
		return r.save(*path)
	}))
	fmt.Println("energy in the first layers:", r.byDepth()[:4])
}
