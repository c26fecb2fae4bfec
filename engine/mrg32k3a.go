package engine

import "github.com/parand-go/parand/internal/sequence/prng"

// MRG32k3a is L'Ecuyer's generator (1999), seeded as curand_init does. Subsequences lie 2^76
// outputs apart. Uint32 scales the output of Z as cuRAND does, so 209 of the 2^32 values never
// occur.
type MRG32k3a struct {
	narrow[prng.MRG32k3a, *prng.MRG32k3a]
}

// NewMRG32k3a returns the engine at an offset into a stream. It refuses
// the few seeds that zero a component, such as 0xAAAAAAAA55555555.
func NewMRG32k3a(seed, stream, offset uint64) (e MRG32k3a, err error) {
	err = e.start(offset, e.state.Seed(seed, stream))
	return e, err
}

// Z returns the next output unscaled: from 1 to 4294967087.
func (e *MRG32k3a) Z() uint32 { return e.seeded().Step() }
