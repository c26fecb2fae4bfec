package engine

import "github.com/parand-go/parand/internal/engines"

// LFSR113 is L'Ecuyer's combined Tausworthe generator (1999). Subsequences lie
// 2^55 outputs apart, and only the low 32 bits of their number count. A 64-bit
// seed gives the four words through SplitMix64.
type LFSR113 struct {
	narrow[engines.LFSR113, *engines.LFSR113]
}

// NewLFSR113 returns the engine at an offset into a stream.
func NewLFSR113(seed, stream, offset uint64) (e LFSR113) {
	e.state.Seed(seed, stream)
	e.Skip(offset)
	return e
}

// NewLFSR113FromWords takes the four words as they are, like rocRAND's device API.
// They should be at least 2, 8, 16 and 128: a smaller one stays zero and weakens
// the engine. If all four would, that is an error.
func NewLFSR113FromWords(words [4]uint32, stream, offset uint64) (e LFSR113, err error) {
	err = e.state.SeedWords(words, stream)
	e.Skip(offset)
	return e, e.explain(err)
}
