// Package parand generates random numbers in parallel. One seed gives the same
// bits on any CPU or GPU, with any number of threads, however the work is cut
// into calls.
//
// A [Generator] is a position in a sequence of 32-bit words. A distribution from
// package dist maps a fixed number of words to each value. [Fill] applies it to
// a slice, [Draw] and [Sampler] to one value at a time, and package gpu to device
// memory.
//
// The numbers are not fit for cryptography.
package parand

import (
	"errors"
	"fmt"
	"math"

	"github.com/parand-go/parand/internal/philox"
)

// ErrExhausted reports a request for words past the end of a stream, which has
// 2^64−1 of them. Functions that cannot return an error panic with it.
var ErrExhausted = errors.New("parand: end of the stream")

// A Generator is a seed, a stream and a position in the words that
// Philox4x32-10 gives for those two. They are the words of cuRAND and rocRAND
// for the same seed, subsequence and offset.
//
// A Generator serves one goroutine; give each its own with [Generator.Split].
// The zero value equals New(0).
type Generator struct {
	sequence sequence
	position uint64
	threads  int
	jumps    uint64 // counts seeks and loads, which void a Reader's spare bytes
	cache    wordCache
	drawn    uint64 // room for Draw's value, which would otherwise be allocated
}

// A sequence names an endless run of words.
type sequence struct{ seed, stream uint64 }

func (s sequence) words(dst []uint32, position uint64) { philox.Words(dst, s.seed, s.stream, position) }

// An Option changes a default of [New].
type Option func(*Generator)

// WithStream picks one of the 2^64 independent streams of a seed. The default is 0.
func WithStream(stream uint64) Option { return func(g *Generator) { g.sequence.stream = stream } }

// WithThreads limits the goroutines that a large [Fill] uses. It never changes
// the values. The default, or any n below 1, means GOMAXPROCS.
func WithThreads(n int) Option { return func(g *Generator) { g.threads = n } }

// New returns a generator at position 0.
func New(seed uint64, options ...Option) *Generator {
	g := &Generator{sequence: sequence{seed: seed}}
	for _, option := range options {
		option(g)
	}
	return g
}

// Seed returns the generator's seed.
func (g *Generator) Seed() uint64 { return g.sequence.seed }

// Stream returns the generator's stream.
func (g *Generator) Stream() uint64 { return g.sequence.stream }

// Position returns the index of the next word.
func (g *Generator) Position() uint64 { return g.position }

// Seek moves to the word at the given position, in constant time. Value i of a
// distribution d starts at i·d.Words().
func (g *Generator) Seek(position uint64) {
	g.position = position
	g.jumps++
}

// Skip moves past the given number of words as if they had been drawn, in
// constant time. If the stream has fewer, it does not move.
func (g *Generator) Skip(words uint64) error {
	if words > g.remaining() {
		return g.exhausted()
	}
	g.position += words
	return nil
}

func (g *Generator) remaining() uint64 { return math.MaxUint64 - g.position }

func (g *Generator) exhausted() error {
	return fmt.Errorf("%w: only %d words are left", ErrExhausted, g.remaining())
}

// Split returns child number i: a generator at position 0 whose seed and stream
// are a hash of g's seed, g's stream and i. It ignores g's position, leaves g as
// it is, and may be called from many goroutines at once, also while g draws.
// Children can be split in turn, and inherit the limit on threads.
func (g *Generator) Split(i uint64) *Generator {
	seed, stream := philox.Child(g.sequence.seed, g.sequence.stream, i)
	return &Generator{sequence: sequence{seed, stream}, threads: g.threads}
}
