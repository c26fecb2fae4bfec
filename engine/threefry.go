package engine

import "github.com/parand-go/parand/internal/engines"

// Threefry2x32 is Threefry with two 32-bit words and 20 rounds (Salmon, Moraes, Dror
// and Shaw, 2011), as in rocRAND. Only the low 32 bits of the subsequence count,
// and after 2^33 outputs it runs into the next one.
type Threefry2x32 struct {
	narrow[engines.Threefry2x32, *engines.Threefry2x32]
}

// NewThreefry2x32 returns the engine at an offset into a stream.
func NewThreefry2x32(seed, stream, offset uint64) (e Threefry2x32) {
	e.state.Seed(seed, stream)
	e.Skip(offset)
	return e
}

// Threefry4x32 is the published Threefry with four 32-bit words, under rocRAND's key
// and counter. rocRAND's own orders its rounds otherwise, and gives other outputs.
type Threefry4x32 struct {
	narrow[engines.Threefry4x32, *engines.Threefry4x32]
}

// NewThreefry4x32 returns the engine at an offset into a stream.
func NewThreefry4x32(seed, stream, offset uint64) (e Threefry4x32) {
	e.state.Seed(seed, stream)
	e.Skip(offset)
	return e
}

// Threefry2x64 is Threefry with two 64-bit words, as in rocRAND.
type Threefry2x64 struct {
	wide[engines.Threefry2x64, *engines.Threefry2x64]
}

// NewThreefry2x64 returns the engine at an offset into a stream.
func NewThreefry2x64(seed, stream, offset uint64) (e Threefry2x64) {
	e.state.Seed(seed, stream)
	e.Skip(offset)
	return e
}

// Threefry4x64 is the published Threefry with four 64-bit words, under rocRAND's key
// and counter. rocRAND's own orders its rounds otherwise, and gives other outputs.
type Threefry4x64 struct {
	wide[engines.Threefry4x64, *engines.Threefry4x64]
}

// NewThreefry4x64 returns the engine at an offset into a stream.
func NewThreefry4x64(seed, stream, offset uint64) (e Threefry4x64) {
	e.state.Seed(seed, stream)
	e.Skip(offset)
	return e
}
