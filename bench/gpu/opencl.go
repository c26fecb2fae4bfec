package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
)

// openCL compares opencl:0, which should be the same card, with CUDA.
func (b *bench) openCL() {
	if !b.filter.MatchString("opencl") {
		return
	}
	device, err := gpu.Open("opencl:0")
	if err != nil {
		fmt.Printf("OpenCL is skipped: %v\n", err)
		return
	}
	table := report.Table{{"Fill", "OpenCL", "CUDA", "Ratio"}}
	for _, call := range []string{
		"u32 bits", "f32 uniform", "f64 uniform", "f32 normal", "f64 normal",
		"u32 poisson lambda=100", "i64 zipf n=1e6 s=0.99", "f64 beta a=2 b=5",
	} {
		d := report.Build(call)
		portable, native := rateByQueue(device, d), rateByQueue(b.device, d)
		table.Add(call, report.Number(portable), report.Number(native), report.Number(portable/native))
	}
	table.Print(fmt.Sprintf("10^9 values a second into 1 GiB, on %s with %s.", device.Info().Model, device.Info().Driver))
	report.Check(device.Close())
}

// rateByQueue is ourRate for any device. It times four fills behind another.
func rateByQueue(device *gpu.Device, d catalog.Distribution) float64 {
	const fills = 4
	n, g, queue := outputBytes/d.Type().Size, parand.New(1), device.DefaultQueue()
	buffer, times := report.Must(d.Alloc(device, n)), make([]time.Duration, 9)
	for i := range times {
		report.Check(d.FillBuffer(g, buffer))
		start := report.Must(queue.Record())
		for range fills {
			report.Check(d.FillBuffer(g, buffer))
		}
		end := report.Must(queue.Record())
		times[i] = report.Must(end.Since(start))
		report.Check(errors.Join(start.Close(), end.Close()))
	}
	report.Check(buffer.Close())
	slices.Sort(times)
	return fills * float64(n) / float64(times[len(times)/2])
}
