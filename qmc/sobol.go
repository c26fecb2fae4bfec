// Package qmc provides quasi-random points: Sobol sequences, plain or scrambled,
// through any distribution that has a quantile, and a Brownian bridge. The values
// are the same on any CPU or GPU, with any number of threads.
//
// Points are balanced in runs of 2^m that start at a multiple of 2^m. For a
// standard error, repeat an estimate over several streams.
package qmc

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/sequence/sobol"
)

// MaxDims is the most dimensions that a sequence can have.
const MaxDims = 21201

// ErrExhausted reports a request past the last point. It is the same error as parand's.
var ErrExhausted = parand.ErrExhausted

// A Scramble is a way to randomise the points that keeps them balanced.
type Scramble int

// The scrambles.
const (
	// None gives the published sequence, whose point 0 is the origin.
	None Scramble = iota
	// LMS is a random linear matrix scramble with a digital shift. It costs nothing.
	LMS
	// Owen is nested scrambling, by a hash. It has the variance of LMS, with errors
	// that are nearer to normal.
	Owen
)

// These do not compile unless the constants above are those of package sobol.
var _, _, _ = [1]bool{}[MaxDims-sobol.MaxDims], [1]bool{}[LMS-Scramble(sobol.Linear)], [1]bool{}[Owen-Scramble(sobol.Owen)]

// A Sobol is a position in a Sobol sequence, in Gray code order, with the direction numbers of Joe
// and Kuo. Unscrambled, it equals SciPy's and cuRAND's. It is not safe for concurrent use.
type Sobol struct {
	slot
	settings
	position uint64
	plans    *sync.Map // of *sobol.Plan by sobol.Layout; copies of a Sobol share it
}

type slot = hidden.Part[*sobol.Tables]

type settings struct {
	bits, dims   int
	scramble     Scramble
	seed, stream uint64
	threads      int
	// supplied is, for each dimension, its constant and its vectors; or nil.
	supplied []uint64
}

// An Option changes a default of [NewSobol32] or [NewSobol64].
type Option func(*options)

type options struct {
	settings
	scrambleGiven, directionsGiven bool
	vectors                        [][]uint64
	constants                      []uint64
}

// WithScramble picks the scramble. The default is [Owen].
func WithScramble(scramble Scramble) Option {
	return func(o *options) { o.scramble, o.scrambleGiven = scramble, true }
}

// WithStream picks one of a seed's 2^64 independent scrambles. The default is 0.
func WithStream(stream uint64) Option { return func(o *options) { o.stream = stream } }

// WithThreads limits the goroutines that a large fill uses. The default, or any n
// below 1, means GOMAXPROCS.
func WithThreads(n int) Option { return func(o *options) { o.threads = n } }

// WithDirections replaces Joe and Kuo's numbers: point n of dimension d becomes constants[d], xored
// with vectors[d][k] for each set bit k of n's Gray code. Each dimension has 32 vectors of 32 bits,
// or 64 vectors of 64 bits. Nil constants mean zeros. The default scramble becomes [None].
func WithDirections(vectors [][]uint64, constants []uint64) Option {
	return func(o *options) { o.vectors, o.constants, o.directionsGiven = vectors, constants, true }
}

// NewSobol32 returns a sequence of 2^32 points with 32 bits a coordinate. Its
// coordinates are the top halves of those of [NewSobol64].
func NewSobol32(dims int, seed uint64, options ...Option) (*Sobol, error) {
	return newSobol(32, dims, seed, options)
}

// NewSobol64 returns a sequence of 2^64−1 points with 64 bits a coordinate.
func NewSobol64(dims int, seed uint64, options ...Option) (*Sobol, error) {
	return newSobol(64, dims, seed, options)
}

func newSobol(bits, dims int, seed uint64, given []Option) (*Sobol, error) {
	o := options{settings: settings{bits: bits, dims: dims, scramble: Owen, seed: seed}}
	for _, option := range given {
		option(&o)
	}
	if o.directionsGiven {
		if !o.scrambleGiven {
			o.scramble = None
		}
		if o.constants == nil {
			o.constants = make([]uint64, len(o.vectors))
		}
		if len(o.vectors) != dims || len(o.constants) != dims {
			return nil, fmt.Errorf("qmc: %d lists of vectors and %d constants, want dims = %d of each", len(o.vectors), len(o.constants), dims)
		}
		for dim, vectors := range o.vectors {
			if len(vectors) != bits {
				return nil, fmt.Errorf("qmc: dimension %d has %d vectors, want %d", dim, len(vectors), bits)
			}
			o.supplied = append(append(o.supplied, o.constants[dim]), vectors...)
		}
	}
	return o.build()
}

func (c settings) build() (*Sobol, error) {
	if c.dims < 1 || c.dims > MaxDims {
		return nil, fmt.Errorf("qmc: dims = %d, want 1 to %d", c.dims, MaxDims)
	}
	if c.scramble < None || c.scramble > Owen {
		return nil, fmt.Errorf("qmc: scramble = %d, want None, LMS or Owen", c.scramble)
	}
	vectors, constants, err := c.directions()
	if err != nil {
		return nil, err
	}
	tables := sobol.New(c.bits, vectors, constants, sobol.Scramble(c.scramble), c.seed, c.stream)
	return &Sobol{slot: hidden.New(tables), settings: c, plans: new(sync.Map)}, nil
}

func (c settings) directions() (vectors []sobol.Vectors, constants []uint64, err error) {
	constants = make([]uint64, c.dims)
	if c.supplied == nil {
		return sobol.JoeKuo(c.dims), constants, nil
	}
	vectors = make([]sobol.Vectors, c.dims)
	for dim := range vectors {
		numbers := c.supplied[dim*(1+c.bits):][:1+c.bits]
		if slices.Max(numbers)>>c.bits != 0 || slices.Max(numbers[1:]) == 0 {
			return nil, nil, fmt.Errorf("qmc: dimension %d: want numbers of %d bits, and vectors that are not all zero", dim, c.bits)
		}
		constants[dim] = numbers[0] << (64 - c.bits)
		for k, v := range numbers[1:] {
			vectors[dim][k] = v << (64 - c.bits)
		}
	}
	return vectors, constants, nil
}

// Dims returns the number of coordinates in a point.
func (s *Sobol) Dims() int { return s.dims }

// Position returns the index of the next point.
func (s *Sobol) Position() uint64 { return s.position }

// Seek moves to the point with the given index, in constant time.
func (s *Sobol) Seek(position uint64) { s.position = position }

// Skip moves past the given number of points. If there are fewer, it does not move.
func (s *Sobol) Skip(points uint64) error {
	if hidden.In(s) == nil {
		return errors.New("qmc: the Sobol did not come from a constructor")
	}
	if all := hidden.In(s).Points(); points > all-min(s.position, all) {
		return fmt.Errorf("%w: only %d points are left", ErrExhausted, all-min(s.position, all))
	}
	s.position += points
	return nil
}

// Directions returns the vectors and constants in the form of [WithDirections]. They include an
// [LMS] scramble. They do not include an [Owen] scramble, which is not linear and is applied
// afterwards.
func (s *Sobol) Directions() (vectors [][]uint64, constants []uint64) {
	t, unused := hidden.In(s), 64-s.bits
	for dim := range uint32(s.dims) {
		list := make([]uint64, s.bits)
		for k := range list {
			list[k] = t.Vector(dim, uint32(k)) >> unused
		}
		vectors, constants = append(vectors, list), append(constants, t.Coordinate(dim, 0)>>unused)
	}
	return vectors, constants
}
