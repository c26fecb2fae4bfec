// Package kernels holds the GPU code for fills: the samplers of package dist,
// translated to C (samplers.h), set in a skeleton (fill.h) and compiled to PTX.
// Each kernel is a module of its own, so the driver compiles only what is used.
package kernels

//go:generate go run ../tools/genkernels

import (
	"compress/gzip"
	"embed"
	"fmt"
	"io"
	"strings"
)

// A Fill is one sampler's kernel for one size of value.
type Fill struct {
	Sampler string // the name of its type in package dist
	Size    int    // of a value, in bytes
	Words   int    // a value
	Packs   int    // wide stores a thread

	// The names in C of the sampler's struct and function, and of the stored type.
	Struct, Function, Value string
}

// Find returns the kernel for a sampler and size.
func Find(sampler string, size int) (Fill, bool) {
	for _, f := range Fills {
		if f.Sampler == sampler && f.Size == size {
			return f, true
		}
	}
	return Fill{}, false
}

// Threads is the size of a block of threads.
const Threads = 256

// pack returns the values in one store.
func (f Fill) pack() int { return min(4, 16/f.Size) }

// Name returns the name of the kernel's entry point. A kernel that is shifted
// starts in the middle of a Philox block, which costs a little more.
func (f Fill) Name(shifted bool) string {
	name := fmt.Sprintf("fill_%s_%d", f.Sampler, 8*f.Size)
	if shifted {
		name += "_shifted"
	}
	return name
}

// Instance returns the C that defines the kernel, given the translated samplers.
func (f Fill) Instance(skeleton string, shifted bool) string {
	var text strings.Builder
	define := func(name, value string) { fmt.Fprintf(&text, "#define %s %s\n", name, value) }
	define("NAME", f.Name(shifted))
	define("SAMPLER", f.Struct)
	define("SAMPLE", f.Function)
	define("VALUE", f.Value)
	define("WORDS", fmt.Sprint(f.Words))
	define("PACK", fmt.Sprint(f.pack()))
	define("PACKS", fmt.Sprint(f.Packs))
	define("THREADS", fmt.Sprint(Threads))
	define("SHIFTED", map[bool]string{false: "0", true: "1"}[shifted])
	return text.String() + skeleton
}

// A Job is the first argument of a fill kernel: pr_job in fill.h.
type Job struct {
	slots, first, end    uint64 // an address, and the range of slots to fill
	run                  uint64 // slots for each block of threads
	seed, stream, origin uint64 // origin is the position of slot 0, modulo 2^64
}

// Longer runs spread a thread's set-up over more values, once there are enough
// blocks to keep any GPU evenly busy.
const (
	plentyOfBlocks = 1 << 14
	maxRunTiles    = 16
)

// Plan returns the argument and the blocks of threads that fill n values at a
// device address, and whether that takes the shifted kernel.
func (f Fill) Plan(address, n, seed, stream, position uint64) (job Job, blocks uint64, shifted bool) {
	const warpBytes = 32 * 16 // a warp's stores then cover whole cache lines
	first := address % warpBytes / uint64(f.Size)
	tile := uint64(Threads * f.Packs * f.pack())
	run := tile * min(max(n/tile/plentyOfBlocks, 1), maxRunTiles)
	job = Job{address - address%warpBytes, first, first + n, run, seed, stream, position - first*uint64(f.Words)}
	return job, (job.end + run - 1) / run, job.origin%4 != 0
}

//go:embed ptx
var compiled embed.FS

// PTX returns the code of the kernel with the given name.
func PTX(name string) (string, error) {
	file, err := compiled.Open("ptx/" + name + ".ptx.gz")
	if err != nil {
		return "", err
	}
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return "", err
	}
	ptx, err := io.ReadAll(unzipped)
	return string(ptx), err
}
