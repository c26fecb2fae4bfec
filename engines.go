package parand

import (
	"fmt"

	"github.com/parand-go/parand/internal/sequence/prng"
)

// An Engine names a published sequence: word i of stream k is output i of its
// subsequence k. An output of 64 bits is two words, low first. Package engine
// defines each, and docs/engines.md says which to pick.
type Engine string

// The engines. Unless a comment says otherwise, each takes any seed and stream,
// and a stream has 2^64−1 words.
const (
	Philox         Engine = "philox4x32-10"   // the default
	Threefry2x32   Engine = "threefry2x32-20" // 2^32 streams of 2^33 words
	Threefry4x32   Engine = "threefry4x32-20"
	Threefry2x64   Engine = "threefry2x64-20"
	Threefry4x64   Engine = "threefry4x64-20"
	XORWOW         Engine = "xorwow"
	MRG32k3a       Engine = "mrg32k3a"           // refuses the few seeds that zero its state
	MRG31k3p       Engine = "mrg31k3p"           // likewise; a word takes two steps
	LFSR113        Engine = "lfsr113"            // 2^32 streams of 2^55 words
	MTGP32         Engine = "mtgp32"             // only the xor of the seed's halves counts
	MT19937        Engine = "mt19937"            // seeds below 2^32
	Xorshift64Star Engine = "xorshift64star"     // no seed 0; 65535 streams of 2^49 words
	TiledXoshiro   Engine = "xoshiro256pp-tiled" // the fastest on a CPU
)

// New returns a generator on the engine, at position 0. It refuses a seed or a
// stream outside the engine's limits, which would give constant output or overlap.
func (e Engine) New(seed uint64, options ...Option) (*Generator, error) {
	g := New(seed, options...)
	var err error
	if g.sequence, err = e.sequence(seed, g.sequence.stream); err != nil {
		return nil, err
	}
	return g, nil
}

func (e Engine) sequence(seed, stream uint64) (sequence, error) {
	spec, ok := prng.Find(string(e))
	if !ok {
		return sequence{}, fmt.Errorf("parand: this release has no engine %q", e)
	}
	if err := spec.Check(seed, stream); err != nil {
		return sequence{}, fmt.Errorf("parand: %w", err)
	}
	if spec == prng.PhiloxSpec {
		spec = nil
	}
	return sequence{spec, seed, stream}, nil
}

// Engine returns the generator's engine.
func (g *Generator) Engine() Engine { return Engine(g.sequence.spec().Name) }
