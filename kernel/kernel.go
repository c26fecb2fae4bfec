// Package kernel runs a Go function for many threads, each with its own random
// numbers. The same function runs on a GPU, with the same result, once
// "go tool parand-compile" has written its launchers. docs/kernels.md has a tutorial
// and the subset of Go that a GPU takes. Code for a GPU goes in a file named
// kernels.go or *_kernel.go:
//
//	//parand:kernel
//	func Histogram(t *kernel.Thread, bins []uint32) {
//		kernel.AtomicAdd(&bins[t.Rand.IntN(len(bins))], 1)
//	}
//
// Threads run in no order and cannot wait for each other. Each may write memory
// that no other uses, and all may use the atomic functions, a [Sum], a [FixedSum] and [Moments].
// None of these shows a thread what others wrote, so no result can depend on the order.
package kernel

import (
	"fmt"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/numeric/intrinsic"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// A Thread is a kernel's first argument. It is valid until the kernel returns.
type Thread struct {
	// Index numbers the thread, whatever range of threads this launch runs.
	Index uint64
	// Seed is the same for all threads, and new for each launch. It can seed another
	// engine, as in engine.NewXORWOW(t.Seed, t.Index, 0).
	Seed uint64
	// Rand is Philox subsequence Index of Seed, from its start.
	Rand Rand
}

func (t *Thread) start(seed, index uint64) {
	t.Index, t.Seed = index, seed
	t.Rand.stream.Restart(seed, index)
}

// A Rand is a thread's random numbers. A pointer to it is a [dist.Source], for drawing from any
// distribution, and a math/rand/v2 Source.
type Rand struct{ stream philox.Stream }

// Uint32 returns the next word.
func (r *Rand) Uint32() uint32 {
	if !intrinsic.Translated() && r.stream.Held() == 0 {
		r.supply()
	}
	return r.stream.Uint32()
}

// Uint64 returns the next two words, the first as the low half.
func (r *Rand) Uint64() uint64 {
	if !intrinsic.Translated() {
		if r.stream.Held() == 0 {
			r.supply()
		}
		if r.stream.Held() >= 2 {
			return r.stream.HeldPair()
		}
		return uint64(r.Uint32()) | uint64(r.Uint32())<<32
	}
	return r.stream.Uint64()
}

// Float32 returns a uniform in [0, 1), from one word.
func (r *Rand) Float32() float32 { return float32(float32(r.Uint32()>>8) * 0x1p-24) }

// Float64 returns a uniform in [0, 1), from two words.
func (r *Rand) Float64() float64 { return float64(float64(int64(r.Uint64()>>11)) * 0x1p-53) }

// IntN returns one of 0, …, n−1, as [dist.DrawInt] does. It panics if n ≤ 0.
func (r *Rand) IntN(n int) int { return dist.DrawInt(r, 0, n) }

// Skip passes over the given number of words, in constant time.
func (r *Rand) Skip(words uint64) { r.stream.Skip(words) }

// A Range is the threads from Start up to, but not including, End. Launches of adjoining ranges
// together do what one launch would, if each starts from the same position of a generator,
// as under [InParts].
type Range struct{ Start, End uint64 }

// Threads returns the range of the first n threads.
func Threads(n uint64) Range { return Range{End: n} }

// An Error reports the failing thread with the lowest index. A thread fails if it panics, or if it
// does something on a GPU that would panic on a CPU.
type Error struct {
	Kernel string
	Thread uint64
	Line   string // such as "main.go:17", or "" if it is unknown
	Err    error
}

func (e *Error) Error() string {
	if e.Line == "" {
		return fmt.Sprintf("kernel %s: thread %d: %v", e.Kernel, e.Thread, e.Err)
	}
	return fmt.Sprintf("kernel %s: thread %d: %s: %v", e.Kernel, e.Thread, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }
