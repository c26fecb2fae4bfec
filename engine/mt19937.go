package engine

import "github.com/parand-go/parand/internal/sequence/prng"

// MT19937 is the Mersenne twister (Matsumoto and Nishimura, 1998). Subsequence 0
// is std::mt19937(seed), and the others lie 2^2048 outputs apart, as cuRAND's lanes
// do. A jump takes milliseconds.
type MT19937 struct {
	narrow[prng.MT19937, *prng.MT19937]
}

// NewMT19937 returns the engine at an offset into a stream.
func NewMT19937(seed uint32, stream, offset uint64) (e MT19937) {
	e.state.Seed(seed, stream)
	_ = e.start(offset, nil)
	return e
}
