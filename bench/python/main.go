// Command python measures the Python package beside the Go library, NumPy and PyTorch.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"time"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/python"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/gpu"
)

var (
	interpreter = flag.String("python", "python3", "a Python that has parand, NumPy and PyTorch")
	rounds      = flag.Int("rounds", 15, "in each of which everything runs twice in a row, since the first run finds the threads asleep")
)

const hostValues, deviceValues, smallCalls = 1 << 25, 1 << 28, 1000

var setUp = fmt.Sprintf(`
import itertools, time
import numpy as np, parand, torch
version = f"NumPy {np.__version__}, PyTorch {torch.__version__}"
rng, theirs, changing = parand.default_rng(1), np.random.default_rng(1), map(float, itertools.cycle(range(1, 1001)))
singles, doubles, few = np.ones(%d, "f4"), np.ones(%[1]d), torch.empty(10)
means, wait = np.arange(10.0), lambda: None
if torch.cuda.is_available():
    on_gpu, few_on_gpu, stream = torch.empty(%[2]d, device="cuda"), torch.empty(4096, device="cuda"), torch.cuda.current_stream()
    wait = stream.synchronize  # as Go waits
def often(f):
    for _ in range(%[3]d):
        f()
def once(f):
    start = time.perf_counter()
    f()
    wait()
    return time.perf_counter() - start
def seconds(f):
    return min(once(f), once(f))
`, hostValues, deviceValues, smallCalls)

// A row has the same work in Go, and as Python expressions for parand, NumPy and PyTorch. Each may be missing.
type row struct {
	name        string
	inGo        func()
	expressions [3]string
}

func onHost(call string) func() {
	d, g := report.Build(call), parand.New(1)
	values := d.Type().Make(hostValues)
	return func() { report.Check(d.Fill(g, values)) }
}

func onDevice(device *gpu.Device, call string) func() {
	d, g := report.Build(call), parand.New(1)
	buffer := report.Must(d.Alloc(device, deviceValues))
	return func() { report.Check(errors.Join(d.FillBuffer(g, buffer), device.Wait(context.Background()))) }
}

func small(name string, expressions ...string) row {
	r := row{name: name}
	for i, e := range expressions {
		if e != "" {
			r.expressions[i] = "often(lambda: " + e + ")"
		}
	}
	return r
}

func main() {
	flag.Parse()
	process := report.Must(python.Start(*interpreter, setUp))
	defer process.Stop()
	fmt.Println(process.Version)
	large := []row{
		{"2^25 f32 normal", onHost("f32 normal"), [3]string{"rng.normal(out=singles)", "theirs.standard_normal(out=singles, dtype='f4')", "torch.from_numpy(singles).normal_()"}},
		{"2^25 f64 gamma shape=2.5", onHost("f64 gamma shape=2.5"), [3]string{"rng.gamma(2.5, out=doubles)", "theirs.standard_gamma(2.5, out=doubles)"}},
	}
	calls := []row{
		small("one normal", "rng.normal()", "theirs.normal()", "torch.randn(())"),
		small("10 normals", "rng.normal(size=10)", "theirs.normal(size=10)", "torch.randn(10)"),
		small("10 normals, with a new mean each time", "rng.normal(next(changing), size=10)", "theirs.normal(next(changing), size=10)"),
		small("10 normals, with an array of means", "rng.normal(means)", "theirs.normal(means)"),
		small("one Poisson count, with a new mean each time", "rng.poisson(next(changing))", "theirs.poisson(next(changing))"),
		small("one integer, with a new bound each time", "rng.integers(int(next(changing)))", "theirs.integers(int(next(changing)))"),
		small("10 integers", "rng.integers(100, size=10)", "theirs.integers(100, size=10)", "torch.randint(100, (10,))"),
		small("10 normals into a tensor", "rng.normal(out=few)", "", "few.normal_()"),
	}
	if device, err := gpu.Open("cuda"); err == nil {
		large = append(large,
			row{"2^28 f32 normal on the GPU", onDevice(device, "f32 normal"), [3]string{"rng.normal(out=on_gpu, stream=stream)", "", "on_gpu.normal_()"}},
			row{"2^28 f32 gamma shape=2.5 on the GPU", onDevice(device, "f32 gamma shape=2.5"), [3]string{"rng.gamma(2.5, out=on_gpu, stream=stream)"}})
		calls = append(calls,
			small("4,096 normals on the GPU, queued", "rng.normal(out=few_on_gpu, stream=stream)", "", "few_on_gpu.normal_()"),
			small("4,096 normals on the GPU, with no `stream`", "rng.normal(out=few_on_gpu)"))
	}
	measure(process, large, time.Millisecond).Print("Milliseconds a fill.")
	measure(process, calls, smallCalls*time.Microsecond).Print("Microseconds a call.")
}

func measure(process *python.Process, rows []row, unit time.Duration) report.Table {
	table := report.Table{{"Work", "Python", "NumPy", "PyTorch", "Go"}}
	for _, r := range rows {
		best := [4]time.Duration{math.MaxInt64, math.MaxInt64, math.MaxInt64, math.MaxInt64}
		for range *rounds {
			for i, expression := range r.expressions {
				if expression != "" {
					best[i] = min(best[i], report.Must(process.Time(expression)))
				}
			}
			for try := 0; r.inGo != nil && try < 2; try++ {
				start := time.Now()
				r.inGo()
				best[3] = min(best[3], time.Since(start))
			}
		}
		cells := []string{r.name}
		for _, t := range best {
			cells = append(cells, report.Number(float64(t%math.MaxInt64)/float64(unit)))
		}
		table.Add(cells...)
	}
	return table
}
