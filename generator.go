// Package parand generates random numbers in parallel. One seed gives the same bits on any CPU or
// GPU, with any number of threads, however the work is divided into calls.
//
// A [Generator] supplies random 32-bit words. A distribution from package dist turns a fixed number
// of words into each value:
//
//	g := parand.New(42)
//	normal, err := dist.NewNormal[float64](0, 1)
//	err = parand.Fill(g, xs, normal)
//
// [Fill] writes a slice. [Draw], [Sampler] and methods such as [Generator.Float64] give one value at a time. Package gpu writes GPU
// memory. [Generator.Split] gives each goroutine an independent generator.
//
// The values differ from NumPy's and PyTorch's for the same seed. They are not fit for
// cryptography.
package parand

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/sequence/philox"
	"github.com/parand-go/parand/internal/sequence/prng"
)

// ErrExhausted reports a request for words past the end of a stream, which for
// most engines has 2^64−1 of them. Functions that cannot return an error panic
// with it.
var ErrExhausted = errors.New("parand: end of the stream")

// A Generator supplies random 32-bit words. Its engine, seed and stream select a sequence of words,
// and its position is the index of the next one.
//
// A Generator is not safe for concurrent use; give each goroutine its own with [Generator.Split].
// The zero value equals New(0).
type Generator struct {
	internals
	sequence sequence
	position uint64
	spare    spareBytes
	few      fewWords
	cache    *wordCache
	drawn    uint64 // room for Draw's value, which would otherwise be allocated
}

type internals = hidden.Part[prng.Internals]

func withThreads(limit int) internals { return hidden.New(prng.Internals{Threads: limit}) }

// A sequence names a run of words.
type sequence struct {
	other        *prng.Spec // nil for Philox
	seed, stream uint64
}

func (s sequence) spec() *prng.Spec { return cmp.Or(s.other, prng.PhiloxSpec) }

// A wordSource computes the words of a sequence, for one goroutine.
type wordSource struct {
	sequence
	cursor prng.Source // nil for Philox, which has no state
}

func (g *Generator) wordSource() wordSource {
	s := wordSource{sequence: g.sequence}
	if s.other != nil {
		s.cursor = hidden.Of(g).Source(s.other, s.seed, s.stream)
	}
	return s
}

func (s wordSource) words(dst []uint32, position uint64) {
	if s.cursor != nil {
		s.cursor.Words(dst, position)
		return
	}
	philox.Words(dst, s.seed, s.stream, position)
}

// atLeast computes n words from a position on in a buffer, and returns them. Philox computes whole vectors, for which the buffer must have room.
func (s wordSource) atLeast(buffer []uint32, position uint64, n int) []uint32 {
	first := int(s.lead(position))
	last := first + n
	computed := last
	if s.cursor == nil { // others would have to come back
		computed = (last + vectorWords - 1) &^ (vectorWords - 1)
	}
	s.words(buffer[:computed], position-uint64(first))
	return buffer[first:last:last]
}

// lead returns how many words before position are worth computing too: Philox is
// fastest from the start of a block.
func (s wordSource) lead(position uint64) uint64 {
	if s.cursor != nil {
		return 0
	}
	return position % 4
}

// An Option changes a default of [New].
type Option func(*settings)

type settings struct {
	stream  uint64
	threads int
}

// WithStream picks one of a seed's independent streams: the engine's subsequence.
// The default is 0.
func WithStream(stream uint64) Option { return func(s *settings) { s.stream = stream } }

// WithThreads limits the goroutines that a large [Fill], or a kernel, uses. It never changes the
// values. The default, or any n below 1, means GOMAXPROCS. The limit is capped at GOMAXPROCS or 8,
// whichever is greater.
func WithThreads(n int) Option { return func(s *settings) { s.threads = n } }

// New returns a generator at position 0 on [Philox], which takes any seed and
// stream. [Engine.New] picks another engine.
func New(seed uint64, options ...Option) *Generator {
	var s settings
	for _, option := range options {
		option(&s)
	}
	return &Generator{sequence: sequence{seed: seed, stream: s.stream}, internals: withThreads(s.threads)}
}

// Seed returns the generator's seed.
func (g *Generator) Seed() uint64 { return g.sequence.seed }

// Stream returns the generator's stream.
func (g *Generator) Stream() uint64 { return g.sequence.stream }

// Position returns the index of the next word.
func (g *Generator) Position() uint64 { return g.position }

// Seek moves to the word at the given position. Value i of a distribution d starts at i·d.Words().
// The next draw takes constant time to get there, or logarithmic time if the engine must jump
// ahead. Seek drops any bytes that a [Generator.Reader] has left over.
func (g *Generator) Seek(position uint64) {
	g.position, g.spare = position, 0
}

// Skip moves past the given number of words as if they had been drawn. If
// the stream has fewer, it does not move.
func (g *Generator) Skip(words uint64) error {
	if words > g.remaining() {
		return g.exhausted()
	}
	g.position += words
	return nil
}

var errNilGenerator = errors.New("parand: the generator is nil")

func (g *Generator) remaining() uint64 { return g.sequence.spec().WordsFrom(g.position) }

func (g *Generator) exhausted() error {
	return fmt.Errorf("%w: only %d words are left", ErrExhausted, g.remaining())
}

// Split returns independent child generator number i, at position 0. The child's seed and stream
// are a hash of g's seed, g's stream and i, shortened to the engine's limits. The child inherits
// the engine and the limit on threads, and can be split in turn.
//
// Split ignores g's position and does not change g. Many goroutines may call it at once, even while
// another draws from g.
func (g *Generator) Split(i uint64) *Generator {
	seed, stream := philox.Child(g.sequence.seed, g.sequence.stream, i)
	if g.sequence.other != nil {
		seed, stream = g.sequence.other.Fit(seed, stream)
	}
	return &Generator{sequence: sequence{g.sequence.other, seed, stream}, internals: withThreads(hidden.Of(g).Threads)}
}
