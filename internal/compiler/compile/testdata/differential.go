// This runs random programs on the CPU and on the device that its argument names, and compares
// their results and errors. A second argument such as 3/16 picks a share of them. The test adds the programs and their kernels.
package main

import (
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/kernel"
)

const threads = 1000

type pair struct {
	kernel func(t *kernel.Thread, in, out []uint64)
	launch func(device *gpu.Device, g *parand.Generator, threads kernel.Range, in, out *gpu.Buffer[uint64]) error
}

func inputs() []uint64 {
	edges := []uint64{0, 1, 2, 7, 8, 31, 32, 63, 64, 65, 256}
	for _, width := range []int{8, 16, 32, 64} {
		edges = append(edges, 1<<(width-1), -(uint64(1) << (width - 1)), 1<<(width-1)-1, ^uint64(0)>>(64-width))
	}
	for _, x := range []float64{0.5, -1, 2.5, 1e-40, 1e-310, 1e38, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()} {
		edges = append(edges, math.Float64bits(x), uint64(math.Float32bits(float32(x))))
	}
	r, in := rand.New(rand.NewPCG(1, 2)), make([]uint64, words*threads)
	for i := range in {
		if in[i] = r.Uint64(); r.IntN(4) < i/words%4 {
			in[i] = edges[r.IntN(len(edges))]
		}
	}
	return in
}

// failures goes on after each thread that fails, and returns their errors.
func failures(run func(kernel.Range) error) map[uint64]string {
	found := map[uint64]string{}
	for rest := kernel.Threads(threads); ; {
		err := run(rest)
		failure, failed := errors.AsType[*kernel.Error](err)
		if !failed {
			must(0, err)
			return found
		}
		found[failure.Thread], rest.Start = err.Error(), failure.Thread+1
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	device, g, in := must(gpu.Open(os.Args[1])), parand.New(1), inputs()
	inBuffer, outBuffer := must(gpu.Alloc[uint64](device, len(in))), must(gpu.Alloc[uint64](device, len(in)))
	must(0, inBuffer.CopyFrom(in))
	share, shares := 0, 1
	if len(os.Args) > 2 {
		must(fmt.Sscanf(os.Args[2], "%d/%d", &share, &shares))
	}
	ran, wrong, panics := 0, 0, 0
	for number := share; number < len(pairs); number, ran = number+shares, ran+1 {
		p := pairs[number]
		want, got := make([]uint64, len(in)), make([]uint64, len(in))
		wantErrors := failures(func(r kernel.Range) error {
			return kernel.Run(g, r, func(t *kernel.Thread) { p.kernel(t, in, want) })
		})
		gotErrors := failures(func(r kernel.Range) error { return p.launch(device, g, r, inBuffer, outBuffer) })
		must(0, outBuffer.CopyTo(got))
		panics += len(wantErrors)
		for i := range uint64(threads) {
			t := &kernel.Thread{Index: i}
			if gotErrors[i] != wantErrors[i] || wantErrors[i] == "" && !slices.Equal(own(t, got), own(t, want)) {
				fmt.Printf("P%d(%#x)\n  Go: %#x %s\n  C:  %#x %s\n", number, own(t, in), own(t, want), wantErrors[i], own(t, got), gotErrors[i])
				wrong++
				break
			}
		}
	}
	if wrong > 0 {
		log.Fatalf("%d programs differ", wrong)
	}
	fmt.Printf("%d programs agree on %d inputs each, with %d panics, on %s\n", ran, threads, panics, device.Info().Model)
}
