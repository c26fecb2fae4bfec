package engine

import "github.com/parand-go/parand/internal/sequence/prng"

// Xorshift64Star is Vigna's xorshift64* (2016), whose state is the seed, as in ILGPU.
type Xorshift64Star struct {
	wide[prng.Xorshift64Star, *prng.Xorshift64Star]
}

// NewXorshift64Star returns the engine at an offset into a stream. The seed must not be 0. ILGPU
// has no subsequences; parand defines 65535 streams, 2^48 outputs apart.
func NewXorshift64Star(seed, stream, offset uint64) (e Xorshift64Star, err error) {
	err = e.start(offset, e.state.Seed(seed, stream))
	return e, err
}

// Uint32 returns the xor of the halves of the next output, as ILGPU does.
func (e *Xorshift64Star) Uint32() uint32 {
	w := e.Uint64()
	return uint32(w) ^ uint32(w>>32)
}
