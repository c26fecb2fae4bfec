package engine

import "github.com/parand-go/parand/internal/sequence/prng"

// Threefry2x32 is Threefry with two 32-bit words and 20 rounds (Salmon, Moraes, Dror
// and Shaw, 2011), as in rocRAND. It has 2^32 subsequences, and
// after 2^33 outputs each runs into the next.
type Threefry2x32 struct {
	narrow[prng.Threefry2x32, *prng.Threefry2x32]
}

// NewThreefry2x32 returns the engine at an offset into a stream. It panics unless the stream is below 2^32.
func NewThreefry2x32(seed, stream, offset uint64) Threefry2x32 {
	return must(newThreefry2x32(seed, stream, offset))
}

func newThreefry2x32(seed, stream, offset uint64) (e Threefry2x32, err error) {
	e.state.Seed(seed, stream)
	err = e.start(offset, checkNarrowStream(stream))
	return e, err
}

// Threefry4x32 is the published Threefry with four 32-bit words, under rocRAND's key and counter.
// rocRAND's version orders its rounds differently, and gives other outputs.
type Threefry4x32 struct {
	narrow[prng.Threefry4x32, *prng.Threefry4x32]
}

// NewThreefry4x32 returns the engine at an offset into a stream.
func NewThreefry4x32(seed, stream, offset uint64) (e Threefry4x32) {
	e.state.Seed(seed, stream)
	_ = e.start(offset, nil)
	return e
}

// Threefry2x64 is Threefry with two 64-bit words, as in rocRAND.
type Threefry2x64 struct {
	wide[prng.Threefry2x64, *prng.Threefry2x64]
}

// NewThreefry2x64 returns the engine at an offset into a stream.
func NewThreefry2x64(seed, stream, offset uint64) (e Threefry2x64) {
	e.state.Seed(seed, stream)
	_ = e.start(offset, nil)
	return e
}

// Threefry4x64 is the published Threefry with four 64-bit words, under rocRAND's key and counter.
// rocRAND's version orders its rounds differently, and gives other outputs.
type Threefry4x64 struct {
	wide[prng.Threefry4x64, *prng.Threefry4x64]
}

// NewThreefry4x64 returns the engine at an offset into a stream.
func NewThreefry4x64(seed, stream, offset uint64) (e Threefry4x64) {
	e.state.Seed(seed, stream)
	_ = e.start(offset, nil)
	return e
}
