// Command gpu measures parand on an NVIDIA GPU beside cuRAND, PyTorch, JAX, CuPy and cuMemset.
package main

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/cuda"
	"github.com/parand-go/parand/internal/backend/driver"
)

var (
	curandPath  = flag.String("curand", "libcurand.so.10", "cuRAND's library")
	nvccPath    = flag.String("nvcc", "nvcc", "the compiler for the kernels that use cuRAND's device API")
	interpreter = flag.String("python", "python3", "a Python that has PyTorch, JAX and CuPy")
	only        = flag.String("run", "", "measure only the rows that match this regular expression")
	firstFill   = flag.String("first-fill", "", "only print the time of this process's first fill of the given row")
)

const outputBytes = 1 << 30

// A bench is cuda:0, open both for us and for the peers, which share its context.
type bench struct {
	device  *gpu.Device
	current driver.Current
	output  driver.Pointer // for the peers
	filter  *regexp.Regexp
}

func main() {
	flag.Parse()
	device := report.Must(gpu.Open("cuda:0"))
	if *firstFill != "" {
		printFirstFill(device, *firstFill)
		return
	}
	fmt.Printf("%s, %s\n", device.Info().Model, device.Info().Driver)
	context := report.Must(report.Must(cuda.System()).Open(0))
	report.Check(driver.Do(context, func(current driver.Current) error {
		b := &bench{device, current, report.Must(current.Alloc(outputBytes)), report.Must(regexp.Compile(*only))}
		peer, err := openPeer(*curandPath)
		if err != nil {
			fmt.Printf("cuRAND is skipped: %v\n", err)
		} else {
			fmt.Printf("cuRAND %s\n", peer.version)
		}
		b.laws(peer)
		b.fills(peer)
		b.openCL()
		b.engines(peer)
		b.replacement(peer)
		b.slices()
		b.misaligned()
		b.scaling()
		b.kernels()
		b.latencies(peer)
		return device.Close()
	}))
}

// rate returns the median of 9 runs in units a nanosecond, by device events.
// Each run is queued behind other work, so that the host's part is not timed.
func (b *bench) rate(units int, queue func() error) float64 {
	report.Check(queue())
	times := make([]time.Duration, 9)
	for i := range times {
		report.Check(b.memset())
		start := report.Must(b.current.Record())
		report.Check(queue())
		end := report.Must(b.current.Record())
		times[i] = report.Must(b.current.Between(start, end))
		report.Check(errors.Join(b.current.DestroyEvent(start), b.current.DestroyEvent(end)))
	}
	slices.Sort(times)
	return float64(units) / float64(times[len(times)/2])
}

func (b *bench) memset() error { return b.current.Zero(b.output, outputBytes) }
