package parand

const (
	cacheWords = 192
	// maxCached words always fit, though the cache may start on a block of four.
	maxCached = cacheWords - 3
)

// A wordCache lets small requests share the cost of a vector of blocks.
type wordCache struct {
	start  uint64 // the position of words[0]
	length uint64
	words  [cacheWords]uint32
}

// peek returns the next n ≤ maxCached words without moving. It panics if the
// stream has fewer.
func (g *Generator) peek(n uint64) []uint32 {
	at := g.position - g.cache.start
	if at >= g.cache.length || at+n > g.cache.length {
		at = g.refill(n)
	}
	return g.cache.words[at : at+n]
}

// refill returns the index of the next word in the cache.
func (g *Generator) refill(n uint64) uint64 {
	if n > g.remaining() {
		panic(g.exhausted())
	}
	c := &g.cache
	source := g.wordSource()
	c.start = g.position - source.lead(g.position)
	c.length = min(cacheWords, source.spec().WordsFrom(c.start))
	source.words(c.words[:c.length], c.start)
	return g.position - c.start
}
