package engine

import (
	"math"

	"github.com/parand-go/parand/internal/sequence/prng"
)

// MTGP32 is the Mersenne twister for graphics processors with period 2^11213−1 (Saito and
// Matsumoto, 2013), seeded as cuRAND and rocRAND do: only the xor of the seed's halves counts. Each
// parameter set is a generator of its own, and takes the place of a subsequence. A jump takes
// milliseconds.
type MTGP32 struct {
	narrow[prng.MTGP32, *prng.MTGP32]
}

// An MTGP32Set is a parameter set. Recursion and Tempering are entries 1, 2, 4 and
// 8 of the published tables of 16.
type MTGP32Set struct {
	Pos, Shift1, Shift2  uint32
	Recursion, Tempering [4]uint32
}

// NewMTGP32 returns the engine at an offset, for one of rocRAND's 512 sets.
func NewMTGP32(seed, set, offset uint64) (e MTGP32, err error) {
	parameters, err := prng.BuiltinMTGPSet(set)
	if err == nil {
		e.state.Seed(parameters, set, seed)
	}
	err = e.start(offset, err)
	return e, err
}

// NewMTGP32FromSet is like NewMTGP32, but takes the caller's parameter set, such as one of
// cuRAND's. The set's index in its table is mixed into the seed. A set whose recurrence is too
// short for the period is refused. The caller must make sure that the set has the full period.
func NewMTGP32FromSet(parameters MTGP32Set, seed, number, offset uint64) (e MTGP32, err error) {
	if err = prng.MTGPSet(parameters).Check(); err == nil {
		e.state.Seed(prng.MTGPSet(parameters), number, seed)
	}
	err = e.start(offset, err)
	return e, err
}

// Float12 returns the next output tempered to a float in [1, 2).
func (e *MTGP32) Float12() float32 { return math.Float32frombits(e.Uint32()>>9 | 0x3F800000) }
