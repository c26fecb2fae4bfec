package engine

import "github.com/parand-go/parand/internal/sequence/prng"

// XORWOW is Marsaglia's generator (2003), seeded as curand_init does. Subsequences
// lie 2^67 outputs apart.
type XORWOW struct {
	narrow[prng.XORWOW, *prng.XORWOW]
}

// NewXORWOW returns the engine at an offset into a stream.
func NewXORWOW(seed, stream, offset uint64) (e XORWOW) {
	e.state.Seed(seed, stream)
	_ = e.start(offset, nil)
	return e
}
