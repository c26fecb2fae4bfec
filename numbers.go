package parand

import (
	"math/bits"

	"github.com/parand-go/parand/dist"
)

// Uint32 returns the next word. Uint32 and Uint64 make g a dist.Source, for functions such as
// dist.DrawGamma. They and the other methods that return a number panic with [ErrExhausted] at the end of the stream.
func (g *Generator) Uint32() uint32 {
	words := g.cached()
	if len(words) == 0 {
		words = g.peek(1)
	}
	g.position++
	return words[0]
}

// Uint64 returns the next two words, the first as the low half.
func (g *Generator) Uint64() uint64 {
	if pair, ok := g.cachedPair(); ok {
		return pair
	}
	words := g.peek(2)
	g.position += 2
	return uint64(words[1])<<32 | uint64(words[0])
}

// Float32 returns a uniform value in [0, 1), from one word. It equals a [Draw] of dist.NewUniform[float32](0, 1).
func (g *Generator) Float32() float32 { return float32(float32(int32(g.Uint32()>>8)) * 0x1p-24) }

// Float64 returns a uniform value in [0, 1), from two words. It equals a [Draw] of dist.NewUniform[float64](0, 1).
func (g *Generator) Float64() float64 { return float64(float64(int64(g.Uint64()>>11)) * 0x1p-53) }

// IntN returns one of 0, …, n−1, as [dist.DrawInt] does: from two words, or four if n is above 2^32. It panics if n ≤ 0.
func (g *Generator) IntN(n int) int {
	if n > 0 && uint64(n) <= 1<<32 {
		if pair, ok := g.cachedPair(); ok {
			k, _ := bits.Mul64(pair, uint64(n))
			return int(k)
		}
	}
	return dist.DrawInt(g, 0, n)
}
