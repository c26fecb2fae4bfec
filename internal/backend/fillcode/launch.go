package fillcode

import (
	"math/bits"

	"github.com/parand-go/parand/internal/backend/driver"
)

// A Launch is a kernel, its blocks of threads and its first argument. Each function
// here plans one for the skeleton of its name.
type Launch struct {
	ID
	Blocks uint64
	Job    Job

	SharedBytes uint32
	Subnormals  driver.Subnormals
}

// A Job is a pr_job of the skeletons, or one of the others in its layout.
type Job struct {
	slots, first, end    uint64 // an address, and the range of slots to fill
	run                  uint64 // slots for each block, or thread
	seed, stream, origin uint64 // origin is the position of slot 0, modulo 2^64
	more                 [5]uint64
}

func ceilDiv(a, b uint64) uint64 { return (a + b - 1) / b }

func (f *Fill) id(skeleton string) ID {
	return ID{Skeleton: skeleton, Sampler: f.Sampler, Size: f.Size}
}

// isLong reports that more copies of the sampler's rejection loop would cost more than they save.
func (f *Fill) isLong() bool { return f.Rejects && f.Kind == Fused && !f.Unrolled }

// pack returns the values in one store.
func (f *Fill) pack() int {
	if f.isLong() {
		return 4 / f.Words
	}
	if f.Rejects && !f.Unrolled && f.Words == 4 {
		return 2 // more copies would take the driver too long to compile
	}
	return min(4, 16/f.Size)
}

// packs returns the stores of a thread in a tile. A long sampler has few, to save registers.
func (f *Fill) packs() int {
	switch {
	case f.Rejects && f.Macros["GUESSED"] != "":
		return 4 / f.pack()
	case f.Rejects:
		return 1
	case f.Kind == Fused:
		return 2
	}
	return 4
}

func (f *Fill) tile(id ID) uint64 { return id.Threads() * uint64(f.packs()*f.pack()) }

// Fuses reports whether there is a kernel for Philox, at a device address and a position.
func (f *Fill) Fuses(address, position uint64) bool {
	isShifted := (position-address/uint64(max(f.Size, 1))*uint64(f.Words))%4 != 0
	return f.Kind == Tuned || f.Kind == Fused && (!isShifted || f.hasShifted())
}

// hasShifted leaves the rare cases of a Fused sampler to its General.
func (f *Fill) hasShifted() bool { return f.Kind == Tuned || !f.Rejects && f.Size >= 4 }

// Philox fills n values at a device address.
func (f *Fill) Philox(address, n, seed, stream, position uint64) Launch {
	const warpBytes = 32 * 16 // a warp's stores then cover whole cache lines
	// Longer runs spread a thread's set-up over more values, once there are enough
	// blocks to keep any GPU evenly busy.
	const plentyOfBlocks, maxRunTiles = 1 << 14, 16
	id, first := f.id("philox"), address%warpBytes/uint64(f.Size)
	tile := f.tile(id)
	run := tile * min(max(n/tile/plentyOfBlocks, 1), maxRunTiles)
	job := Job{slots: address - address%warpBytes, first: first, end: first + n, run: run, seed: seed, stream: stream, origin: position - first*uint64(f.Words)}
	id.Shifted = job.origin%4 != 0
	return Launch{ID: id, Blocks: ceilDiv(job.end, run), Job: job}
}

// Map fills n values from the words at another address.
func (f *Fill) Map(address, n, words uint64) Launch {
	id := f.id("map")
	run := 8 * id.Threads()
	return Launch{ID: id, Blocks: ceilDiv(n, run), Job: Job{slots: address, end: n, run: run, origin: words}}
}

// Words has each of an engine's threads store threadWords words. A twister stores no more than n in all.
func (e Engine) Words(address, n, threads, threadWords uint64) Launch {
	id := e.wordsID()
	if e.Twister {
		return Launch{ID: id, Blocks: threads, Job: Job{slots: address, end: n, run: threadWords}}
	}
	return Launch{ID: id, Blocks: ceilDiv(threads, id.Threads()), Job: Job{slots: address, end: threads, run: threadWords}}
}

func (e Engine) wordsID() ID {
	if e.Twister {
		return ID{Skeleton: "twister", Engine: e.Name}
	}
	return ID{Skeleton: "words", Engine: e.Name}
}

// Fuses reports whether there is a kernel for Segments.
func (e Engine) Fuses(f *Fill) bool {
	return e.Fused && f.Kind == Tuned && !f.Rejects && f.Size >= 4 && f.Words < 4
}

// Segments fills n values with threads that each take threadWords words.
func (e Engine) Segments(f *Fill, address, n, threadWords uint64) Launch {
	id, run := f.id("segments"), threadWords/uint64(f.Words)
	id.Engine = e.Name
	return Launch{ID: id, Blocks: ceilDiv(n, run*id.Threads()), Job: Job{slots: address, end: n, run: run}}
}

// Sobol fills the points from first on. half is ored into each coordinate. If column is not 0,
// the layout is by dimension, and each dimension starts that many values after the one before.
func (f *Fill) Sobol(out Output, first, half, column uint64) Launch {
	const runBits = 6
	id, points, dims := f.id("sobol"), out.N, out.Dims
	// Enough lanes that a block's stores are adjacent.
	laneBits := uint64(bits.Len64((id.Threads() - 1) / dims))
	if column != 0 {
		laneBits = uint64(bits.Len64(min(id.Threads()-1, points>>runBits)))
	}
	groupBits := laneBits + runBits
	groups := (first+points-1)>>groupBits - first>>groupBits + 1
	job := Job{slots: out.Address, first: first, end: points, run: half, seed: laneBits, stream: groups, origin: column}
	return Launch{ID: id, Blocks: ceilDiv(groups<<laneBits*dims, id.Threads()), Job: job}
}
