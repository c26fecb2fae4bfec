package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/kernel"
)

//go:embed kernels.cu
var twinSource []byte

func compileTwins() (string, error) {
	dir := report.Must(os.MkdirTemp("", "parand-bench"))
	source := filepath.Join(dir, "kernels.cu")
	report.Check(os.WriteFile(source, twinSource, 0o666))
	err := exec.Command(*nvccPath, "-O3", "-arch=native", "-ptx", "-o", source+".ptx", source).Run()
	ptx, _ := os.ReadFile(source + ".ptx")
	return string(ptx), errors.Join(err, os.RemoveAll(dir))
}

// A twinRow is a Go kernel and the same in CUDA C++.
type twinRow struct {
	name, entry string
	threads     uint64
	steps       int32 // each thread's; the bins of the histogram
	draws       int   // each thread's
	lambda      float64
	launch      func(kernel.Range) error
}

// kernels times whole launches of ours, with their copies and their wait.
func (b *bench) kernels() {
	const threads, steps = 1 << 23, 256
	d, g := b.device, parand.New(1)
	words, floats := report.Must(gpu.Alloc[uint32](d, threads)), report.Must(gpu.Alloc[float32](d, threads))
	means, normal := report.Must(gpu.Alloc[float64](d, steps)), report.Must(dist.NewNormal(0.0002, 0.01))
	pairs := report.Must(gpu.Alloc[pair](d, 1))
	rows := []twinRow{
		{name: "π, f32 uniforms", entry: "circle", threads: threads, steps: steps, draws: 2 * steps,
			launch: func(r kernel.Range) error { return launchCircle(d, g, r, words, steps) }},
		{name: "lookback option, f32 normals", entry: "lookback", threads: threads, steps: steps, draws: steps,
			launch: func(r kernel.Range) error { return launchLookback(d, g, r, floats, steps) }},
		{name: "Asian option, 64 f64 normals, moments", entry: "asian", threads: 4 * threads, steps: 64, draws: 64,
			launch: func(r kernel.Range) error { return launchAsian(d, g, r, normal, new(kernel.Moments), 64) }},
		{name: "100 bins, one draw", entry: "histogram", threads: 8 * threads, steps: 100, draws: 1,
			launch: func(r kernel.Range) error { return launchHistogram(d, g, r, words.Slice(0, 100)) }},
		{name: "a million bins, one draw", entry: "histogram", threads: 64 * threads, steps: 1e6, draws: 1,
			launch: func(r kernel.Range) error { return launchHistogram(d, g, r, words.Slice(0, 1e6)) }},
		{name: "sum of one f64 uniform", entry: "total", threads: 64 * threads, draws: 1,
			launch: func(r kernel.Range) error { return launchTotal(d, g, r, new(kernel.Sum)) }},
		{name: "2^24 threads add to two fields", entry: "fields", threads: 2 * threads, draws: 1,
			launch: func(r kernel.Range) error { return launchFields(d, g, r, pairs) }},
	}
	for _, lambda := range []float64{4, 15, 16, 50, 100, 1e4, 1e9} {
		row := twinRow{name: fmt.Sprintf("Poisson, λ = %g", lambda), entry: "poisson", threads: threads / 4, steps: steps, draws: steps, lambda: lambda,
			launch: func(r kernel.Range) error { return launchPoisson(d, g, r, words, means) }}
		rows = append(rows, row)
	}
	if rows = slices.DeleteFunc(rows, func(row twinRow) bool { return !b.filter.MatchString("kernel " + row.name) }); len(rows) == 0 {
		return
	}

	ptx, err := compileTwins()
	if err != nil {
		fmt.Printf("cuRAND's device API is skipped: %v; name the compiler with -nvcc\n", err)
	}
	table := report.Table{{"Kernel", "Go", "CUDA C++", "×"}}
	for _, row := range rows {
		lambdas := slices.Repeat([]float64{row.lambda}, steps)
		report.Check(means.CopyFrom(lambdas))
		ours := b.rate(int(row.threads)*row.draws, func() error { return row.launch(kernel.Threads(row.threads)) })
		cells := []string{row.name, report.Number(ours), "", ""}
		if err == nil {
			theirs := b.twinRate(ptx, row, lambdas)
			cells[2], cells[3] = report.Number(theirs), report.Number(ours/theirs)
		}
		table.Add(cells...)
	}
	table.Print("Draws inside kernels, 10^9 a second.")
}

func (b *bench) twinRate(ptx string, row twinRow, lambdas []float64) float64 {
	code := &driver.Code{Entry: row.entry, PTX: func() (string, error) { return ptx, nil }}
	function, means := report.Must(b.current.Load(code)), report.Must(b.current.Alloc(uint64(8*len(lambdas))))
	report.Check(b.current.CopyToDevice(means, bytesOf(lambdas...)))
	rate := b.rate(int(row.threads)*row.draws, func() error {
		return b.current.Launch(function, driver.Grid{Blocks: uint32(row.threads / 256), Threads: 256, Arguments: [][]byte{
			bytesOf(uint64(1)), bytesOf(b.output), bytesOf(means), bytesOf(row.steps),
		}})
	})
	report.Check(errors.Join(b.current.Free(means), b.current.Unload(function)))
	return rate
}

func bytesOf[T any](values ...T) []byte { return device.BytesOf(values) }
