package prng

import (
	"fmt"
	"math"
)

// A Spec is what a Generator needs to know of an engine.
type Spec struct {
	Name string
	// The limits beyond which sequences would overlap.
	MaxSeed, MaxStream, StreamWords uint64
	// ThreadWords is the least work that repays a goroutine and its jump.
	ThreadWords uint64
	// Jumps says that reaching a position takes more than constant time.
	Jumps bool

	outputWords  uint64
	stepsPerJump uint64 // outputs that cost as much as a jump
	checkSeed    func(seed uint64) error
	open         func(spec *Spec, seed, stream uint64) Source
}

const unlimited = math.MaxUint64

// PhiloxSpec describes the default engine. It has no Source: callers use package
// philox, which needs no state.
var PhiloxSpec = &Spec{Name: new(Philox).Name(), MaxSeed: unlimited, MaxStream: unlimited, StreamWords: unlimited, ThreadWords: 1 << 16}

// Specs lists every engine.
var Specs = []*Spec{
	PhiloxSpec,
	direct[Threefry2x32](1).limited(math.MaxUint32, 1<<33),
	direct[Threefry4x32](1),
	direct[Threefry2x64](2),
	direct[Threefry4x64](2),
	recurrent(1, seeded[XORWOW]),
	recurrent(1, checked[MRG32k3a]).refusing(func(seed uint64) error { return new(MRG32k3a).Seed(seed, 0) }),
	recurrent(1, checked[MRG31k3p]).refusing(func(seed uint64) error { return new(MRG31k3p).Seed(seed, 0) }),
	recurrent(1, seeded[LFSR113]).limited(math.MaxUint32, 1<<55),
	twisted(unlimited, (*MTGP32).seedStream),
	twisted(math.MaxUint32, func(e *MT19937, seed, stream uint64) { e.Seed(uint32(seed), stream) }),
	recurrent(2, checked[Xorshift64Star]).refusing(checkXorshiftSeed).
		limited(xorshiftMaxSubsequence, 2<<xorshiftSpacingBits),
	direct[TiledXoshiro](2),
}

type seedable[E any] interface {
	streamState[E]
	Seed(seed, stream uint64)
}

func seeded[E any, P seedable[E]](e P, seed, stream uint64) { e.Seed(seed, stream) }

// checked seeds an engine with what Spec.Check has passed.
func checked[E any, P interface {
	*E
	Seed(seed, stream uint64) error
}](e P, seed, stream uint64) {
	if err := e.Seed(seed, stream); err != nil {
		panic(err)
	}
}

func recurrent[E any, P streamState[E]](outputWords uint64, seed func(e P, seed, stream uint64)) *Spec {
	return &Spec{
		Name: P(new(E)).Name(), MaxSeed: unlimited, MaxStream: unlimited, StreamWords: unlimited,
		ThreadWords: 1 << 18, Jumps: true, outputWords: outputWords, stepsPerJump: 1 << 12,
		open: func(spec *Spec, s, stream uint64) Source {
			origin := P(new(E))
			seed(origin, s, stream)
			return newCursor(spec, origin)
		},
	}
}

// direct describes an engine that seeks in constant time.
func direct[E any, P seedable[E]](outputWords uint64) *Spec {
	s := recurrent(outputWords, seeded[E, P])
	s.ThreadWords, s.Jumps, s.stepsPerJump = PhiloxSpec.ThreadWords, false, 0
	return s
}

func twisted[E any, P streamState[E]](maxSeed uint64, seed func(e P, seed, stream uint64)) *Spec {
	s := recurrent(1, seed)
	s.MaxSeed, s.ThreadWords, s.stepsPerJump = maxSeed, 1<<24, 1<<22
	return s
}

func (s *Spec) limited(maxStream, streamWords uint64) *Spec {
	s.MaxStream, s.StreamWords = maxStream, streamWords
	return s
}

func (s *Spec) refusing(checkSeed func(uint64) error) *Spec {
	s.checkSeed = checkSeed
	return s
}

// Find returns the engine of the given name.
func Find(name string) (*Spec, bool) {
	for _, s := range Specs {
		if s.Name == name {
			return s, true
		}
	}
	return nil, false
}

// Check reports a seed or stream that the engine refuses.
func (s *Spec) Check(seed, stream uint64) error {
	switch {
	case seed > s.MaxSeed:
		return fmt.Errorf("%s: seed = %d, want 0 to %d", s.Name, seed, s.MaxSeed)
	case stream > s.MaxStream:
		return fmt.Errorf("%s: stream = %d, want 0 to %d", s.Name, stream, s.MaxStream)
	case s.checkSeed != nil:
		if err := s.checkSeed(seed); err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	return nil
}

// WordsFrom returns how many words a stream has from a position on.
func (s *Spec) WordsFrom(position uint64) uint64 { return s.StreamWords - min(position, s.StreamWords) }

// Fit turns random bits into a seed and stream that the engine takes.
func (s *Spec) Fit(seed, stream uint64) (uint64, uint64) {
	if s.MaxStream != unlimited {
		stream %= s.MaxStream + 1
	}
	for s.Check(seed&s.MaxSeed, stream) != nil {
		seed++
	}
	return seed & s.MaxSeed, stream
}

// Internals is the hidden part of a Generator.
type Internals struct {
	Threads int // the limit on goroutines
	source  Source
	owner   *Internals // so that a copy of a Generator opens its own Source
}

// Source opens the generator's Source on first use, since that may take a jump.
func (i *Internals) Source(spec *Spec, seed, stream uint64) Source {
	if i.owner != i {
		i.source, i.owner = spec.open(spec, seed, stream), i
	}
	return i.source
}

// Forget drops the Source, for a generator that has loaded another sequence.
func (i *Internals) Forget() { i.source, i.owner = nil, nil }
