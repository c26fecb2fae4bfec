package engine

import "github.com/parand-go/parand/internal/sequence/prng"

// Philox is Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), as in cuRAND and
// rocRAND. A subsequence has 2^66 outputs, and then starts again.
type Philox struct {
	narrow[prng.Philox, *prng.Philox]
}

// NewPhilox returns the engine at an offset into a stream.
func NewPhilox(seed, stream, offset uint64) (e Philox) {
	e.state.Seed(seed, stream)
	_ = e.start(offset, nil)
	return e
}
