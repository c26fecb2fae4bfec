package engine

import "github.com/parand-go/parand/internal/engines"

// XORWOW is Marsaglia's generator (2003), seeded as curand_init does. Subsequences
// lie 2^67 outputs apart.
type XORWOW struct {
	narrow[xorwowName, engines.XORWOW, *engines.XORWOW]
}

type xorwowName struct{}

func (xorwowName) name() string { return "xorwow" }

// NewXORWOW returns the engine at an offset into a subsequence.
func NewXORWOW(seed, subsequence, offset uint64) (e XORWOW) {
	e.state.Seed(seed, subsequence)
	e.Skip(offset)
	return e
}
