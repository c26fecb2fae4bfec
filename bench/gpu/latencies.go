package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/kernel"
)

const (
	smallFill   = 4096
	emptyKernel = ".version 8.0\n.target sm_50\n.address_size 64\n.visible .entry empty(.param .u64 unused) { ret; }"
)

func (b *bench) latencies(peer *peerLibrary) {
	table := report.Table{{"Task", "parand", "cuRAND"}}

	if name := "4,096 f32 normals, queued"; b.filter.MatchString(name) {
		d := report.Build("f32 normal")
		g, buffer := parand.New(1), report.Must(d.Alloc(b.device, smallFill))
		empty := report.Must(b.current.Load(&driver.Code{Entry: "empty", PTX: func() (string, error) { return emptyKernel, nil }}))
		grid := driver.Grid{Blocks: 1, Threads: 1, Arguments: [][]byte{bytesOf(b.output)}}
		ways := []func() error{func() error { return d.FillBuffer(g, buffer) }, func() error { return b.current.Launch(empty, grid) }}
		for _, generator := range peer.generatorsFor("curandGenerateNormal") {
			ways = append(ways, generator.fill("curandGenerateNormal", b.output, smallFill, 0))
		}
		times := b.eachQueued(ways)
		table.Add(name, short(times[0]), short(slices.Min(append(times[2:], math.MaxInt64))))
		table.Add("a launch of an empty kernel", short(times[1]), "")
	}

	if name := "a launch of a Go kernel"; b.filter.MatchString(name) {
		g, places := parand.New(1), report.Must(gpu.Alloc[float32](b.device, 256))
		times := b.eachQueued([]func() error{
			func() error { return queueStep(b.device, g, kernel.Threads(256), places, 1) },
			func() error { return launchStep(b.device, g, kernel.Threads(256), places, 1) },
		})
		table.Add(name+", queued", short(times[0]), "")
		table.Add(name+", with its wait", short(times[1]), "")
	}

	cache := report.Must(os.MkdirTemp("", "parand-bench"))
	for _, call := range []string{"f32 normal", "i64 zipf n=1e6 s=0.99"} {
		if name := "first fill of " + call; b.filter.MatchString(name) {
			table.Add(name, short(timeFirstFill(call, cache)), "")
			table.Add(name+", from the driver's cache", short(timeFirstFill(call, cache)), "")
		}
	}
	report.Check(os.RemoveAll(cache))
	table.Print("Time on the host.")
}

func short(d time.Duration) string {
	switch {
	case d == math.MaxInt64:
		return ""
	case d < time.Millisecond:
		return report.Number(float64(d)/1e3) + " µs"
	}
	return report.Number(float64(d)/1e6) + " ms"
}

// eachQueued returns the time for one of many calls in a row, the best of interleaved rounds.
func (b *bench) eachQueued(ways []func() error) []time.Duration {
	const rounds, calls = 15, 1000
	best := slices.Repeat([]time.Duration{math.MaxInt64}, len(ways))
	for range rounds {
		for i, queue := range ways {
			start := time.Now()
			for range calls {
				report.Check(queue())
			}
			report.Check(b.current.Wait())
			best[i] = min(best[i], time.Since(start)/calls)
		}
	}
	return best
}

// timeFirstFill runs this program again, with the driver's cache in the given folder.
func timeFirstFill(call, cache string) time.Duration {
	command := exec.Command(report.Must(os.Executable()), "-first-fill", call)
	command.Env = append(os.Environ(), "CUDA_CACHE_PATH="+cache, "CUDA_CACHE_DISABLE=0")
	command.Stderr = os.Stderr
	return report.Must(time.ParseDuration(strings.TrimSpace(string(report.Must(command.Output())))))
}

func printFirstFill(device *gpu.Device, call string) {
	d := report.Build(call)
	buffer := report.Must(d.Alloc(device, smallFill))
	report.Check(device.Wait(context.Background()))
	start := time.Now()
	report.Check(d.FillBuffer(parand.New(1), buffer))
	report.Check(device.Wait(context.Background()))
	fmt.Println(time.Since(start))
}
