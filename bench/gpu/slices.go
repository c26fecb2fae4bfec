package main

import (
	"errors"
	"slices"
	"time"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
)

// slices measures the ways to get values into the host's memory.
func (b *bench) slices() {
	if !b.filter.MatchString("slice") {
		return
	}
	const n = outputBytes / 4
	g, normal, dst := parand.New(1), report.Must(dist.NewNormal[float32](0, 1)), make([]float32, n)
	buffer, pinned := report.Must(gpu.Alloc[float32](b.device, n)), report.Must(gpu.AllocPinned[float32](b.device, n))
	table := report.Table{{"Way", "GB/s"}}
	add := func(name string, run func() error) {
		times := make([]time.Duration, 9)
		for i := range times {
			start := time.Now()
			report.Check(run())
			times[i] = time.Since(start)
		}
		slices.Sort(times)
		table.Add(name, report.Number(outputBytes/float64(times[len(times)/2])))
	}
	add("`FillSlice`", func() error { return gpu.FillSlice(g, dst, normal, b.device) })
	add("`Fill`, then `CopyTo` a slice", func() error { return errors.Join(gpu.Fill(g, buffer, normal), buffer.CopyTo(dst)) })
	add("`Fill`, then `CopyTo` pinned memory", func() error { return errors.Join(gpu.Fill(g, buffer, normal), buffer.CopyTo(pinned.Values())) })
	add("`parand.Fill` on the host's cores", func() error { return parand.Fill(g, dst, normal) })
	report.Check(errors.Join(buffer.Close(), pinned.Close()))
	table.Print("1 GiB of f32 normals into the host's memory, by its clock.")
}
