package engine

import "github.com/parand-go/parand/internal/sequence/prng"

// TiledXoshiro is parand's own arrangement of xoshiro256++ (Blackman and Vigna,
// 2021), in tiles whose lanes Philox seeds. docs/engines.md defines it.
type TiledXoshiro struct {
	wide[prng.TiledXoshiro, *prng.TiledXoshiro]
}

// NewTiledXoshiro returns the engine at an offset into a stream.
func NewTiledXoshiro(seed, stream, offset uint64) (e TiledXoshiro) {
	e.state.Seed(seed, stream)
	_ = e.start(offset, nil)
	return e
}
