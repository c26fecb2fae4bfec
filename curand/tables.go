package curand

import (
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"slices"
	"sync"

	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/internal/sequence/prng"
	"github.com/parand-go/parand/qmc"
)

// MaxDimensions is the most dimensions that a Sobol point can have.
const MaxDimensions = 20000

// tables are those that a saved state names by their digest.
type tables struct {
	sets       []prng.MTGPSet // nil for rocRAND's, on which only a loaded state runs
	hasOwnSets bool
	vectors    [][]uint64
	constants  []uint64
}

// An Option changes a default of [New] or [NewOnDevice].
type Option func(*sequence) error

// WithThreads limits the goroutines that a call uses. It never changes the values. The
// default, or any n below 1, means GOMAXPROCS.
func WithThreads(n int) Option {
	return func(s *sequence) error {
		s.threads = n
		return nil
	}
}

const mtgpLanes = 192

// WithMTGP32Sets supplies the parameter sets of [MTGP32], of which it uses the first
// 192. The default is those of MTGP's authors, which cuRAND uses too.
func WithMTGP32Sets(sets []engine.MTGP32Set) Option {
	return func(t *sequence) error {
		if t.typ != MTGP32 {
			return fail(ErrType, "%v has no parameter sets", t.typ)
		}
		if len(sets) < mtgpLanes {
			return fail(ErrOutOfRange, "%d parameter sets, want at least %d", len(sets), mtgpLanes)
		}
		t.sets, t.hasOwnSets = nil, true
		for i, set := range sets[:mtgpLanes] {
			const lastPos = 351 - 256 // so that 256 words can be made at once
			if set.Pos > lastPos {
				return fail(ErrOutOfRange, "set %d: pos = %d, want at most %d", i, set.Pos, lastPos)
			}
			if err := prng.MTGPSet(set).Check(); err != nil {
				return fail(ErrOutOfRange, "set %d: %v", i, err)
			}
			t.sets = append(t.sets, prng.MTGPSet(set))
		}
		return nil
	}
}

// publishedSets holds the 200 sets of MTGP's authors, each as the 11 little-endian words of a prng.MTGPSet; see NOTICE.
//
//go:embed mtgp32_sets.bin
var publishedSets []byte

var defaultSets = sync.OnceValue(func() []prng.MTGPSet {
	sets := make([]prng.MTGPSet, mtgpLanes)
	_, _ = binary.Decode(publishedSets, binary.LittleEndian, sets) // it has enough
	return sets
})

var rocrandSets = sync.OnceValue(func() (sets []prng.MTGPSet) {
	for number := range uint64(mtgpLanes) {
		set, _ := prng.BuiltinMTGPSet(number)
		sets = append(sets, set)
	}
	return sets
})

func (t *tables) mtgpSets() []prng.MTGPSet {
	if t.sets != nil {
		return t.sets
	}
	return rocrandSets()
}

// WithScramble32 supplies the direction vectors and the constant of each dimension of
// [ScrambledSobol32], as cuRAND's curandGetDirectionVectors32 and curandGetScrambleConstants32 give
// them. The tables need to cover only the dimensions in use. Without them the output has cuRAND's
// layout, but other values.
func WithScramble32(vectors [][32]uint32, constants []uint32) Option {
	return withScramble(ScrambledSobol32, len(vectors), constants, func(dim int) []uint32 { return vectors[dim][:] })
}

// WithScramble64 is [WithScramble32] for [ScrambledSobol64].
func WithScramble64(vectors [][64]uint64, constants []uint64) Option {
	return withScramble(ScrambledSobol64, len(vectors), constants, func(dim int) []uint64 { return vectors[dim][:] })
}

func withScramble[W uint32 | uint64](want Type, dims int, constants []W, vectors func(dim int) []W) Option {
	return func(t *sequence) error {
		if t.typ != want {
			return fail(ErrType, "the scramble is for %v, not %v", want, t.typ)
		}
		if dims == 0 || dims != len(constants) {
			return fail(ErrOutOfRange, "%d lists of vectors and %d constants, want as many of each, and some", dims, len(constants))
		}
		t.vectors, t.constants = nil, converted[uint64](constants[:min(dims, MaxDimensions)])
		for dim := range t.constants {
			if slices.Contains(vectors(dim), 0) {
				return fail(ErrOutOfRange, "dimension %d has a vector that is zero", dim)
			}
			t.vectors = append(t.vectors, converted[uint64](vectors(dim)))
		}
		return nil
	}
}

func converted[To, From uint32 | uint64](from []From) []To {
	to := make([]To, len(from))
	for i, w := range from {
		to[i] = To(w)
	}
	return to
}

func (s *sequence) maxDims() int {
	switch {
	case !s.typ.isQuasi():
		return 1
	case s.vectors != nil:
		return len(s.vectors)
	}
	return MaxDimensions
}

// digest tells apart the tables that the first dims dimensions use. It is 0 for rocRAND's sets and our scramble.
func (t *tables) digest(dims int) uint64 {
	var data []byte
	if t.sets != nil {
		data, _ = binary.Append(data, binary.LittleEndian, t.sets) // their size is fixed
	}
	for dim, vectors := range t.vectors[:min(dims, len(t.vectors))] {
		data, _ = binary.Append(binary.LittleEndian.AppendUint64(data, t.constants[dim]), binary.LittleEndian, vectors)
	}
	if data == nil {
		return 0
	}
	hash := sha256.Sum256(data)
	return binary.LittleEndian.Uint64(hash[:]) | 1
}

// directions returns our own tables. The scramble is package qmc's LMS, with seed 0.
func directions(bits, dims int, scrambled bool) (vectors [][]uint64, constants []uint64) {
	construct, scramble := qmc.NewSobol32, qmc.None
	if bits == 64 {
		construct = qmc.NewSobol64
	}
	if scrambled {
		scramble = qmc.LMS
	}
	points, err := construct(dims, 0, qmc.WithScramble(scramble))
	if err != nil {
		panic(err) // the callers have checked dims
	}
	return points.Directions()
}

// DirectionVectors32 returns the direction vectors of all [MaxDimensions] dimensions. The
// unscrambled vectors equal cuRAND's. The scrambled vectors are this package's own.
func DirectionVectors32(scrambled bool) [][32]uint32 {
	vectors, _ := directions(32, MaxDimensions, scrambled)
	arrays := make([][32]uint32, len(vectors))
	for dim := range arrays {
		arrays[dim] = [32]uint32(converted[uint32](vectors[dim]))
	}
	return arrays
}

// DirectionVectors64 is [DirectionVectors32] for 64 bits.
func DirectionVectors64(scrambled bool) [][64]uint64 {
	vectors, _ := directions(64, MaxDimensions, scrambled)
	arrays := make([][64]uint64, len(vectors))
	for dim := range arrays {
		arrays[dim] = [64]uint64(vectors[dim])
	}
	return arrays
}

// ScrambleConstants32 returns the constants that go with the scrambled [DirectionVectors32].
func ScrambleConstants32() []uint32 {
	_, constants := directions(32, MaxDimensions, true)
	return converted[uint32](constants)
}

// ScrambleConstants64 is [ScrambleConstants32] for 64 bits.
func ScrambleConstants64() []uint64 {
	_, constants := directions(64, MaxDimensions, true)
	return constants
}
