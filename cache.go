package parand

import (
	"unsafe"

	"github.com/parand-go/parand/internal/sequence/philox"
)

// Small requests take their words from one of two places. A young generator, or one that has
// just jumped, computes a block at a time. One that reads on shares the cost of vectors of blocks.

const (
	cacheWords = 576 // whole turns of the vector routines
	// maxCached words always fit, though the cache may start on a block of four.
	maxCached = 189
	// blocksBeforeCache cost about as much as filling the cache.
	blocksBeforeCache = 12
)

// A wordCache is allocated on first use.
type wordCache struct {
	owner *Generator // so that a copy of a Generator gets its own
	start uint64     // the position of words[0]
	last  uint64     // the index of the last word
	words [cacheWords]uint32

	regulars regulars
}

// fewWords holds the one or two blocks of Philox that a value needs.
type fewWords struct {
	start  uint64
	words  [8]uint32
	length uint16
	streak uint16 // of requests that read on
}

// cachedPair takes the next two words if the cache has them.
func (g *Generator) cachedPair() (pair uint64, ok bool) {
	c := g.cache
	if c == nil || c.owner != g || g.position-c.start >= c.last {
		return 0, false
	}
	words := (*[2]uint32)(unsafe.Add(unsafe.Pointer(&c.words), 4*(g.position-c.start)))
	g.position += 2
	return uint64(words[1])<<32 | uint64(words[0]), true
}

// cached returns the words that the cache has from the position on.
func (g *Generator) cached() []uint32 {
	if c := g.cache; c != nil && c.owner == g && g.position-c.start <= c.last {
		return c.words[g.position-c.start : c.last+1]
	}
	return nil
}

// peek returns the next n ≤ maxCached words without moving. It panics if the stream has fewer.
func (g *Generator) peek(n uint64) []uint32 {
	if words := g.cached(); uint64(len(words)) >= n {
		return words[:n]
	}
	f := &g.few
	if at := g.position - f.start; at < uint64(f.length) && at+n <= uint64(f.length) {
		return f.words[at : at+n]
	}
	if n > g.remaining() {
		panic(g.exhausted())
	}
	if g.sequence.other != nil || n > 4 || g.readsOn() {
		return g.refill()[:n]
	}
	lead := g.position % 4
	f.start = g.position - lead
	f.length = uint16(min((lead+n+3)&^3, g.sequence.spec().WordsFrom(f.start)))
	for at := uint64(0); at < lead+n; at += 4 {
		w := f.words[at : at+4]
		w[0], w[1], w[2], w[3] = philox.Block(g.sequence.seed, (f.start+at)/4, g.sequence.stream)
	}
	return f.words[lead : lead+n]
}

// readsOn counts a request, and reports whether many have followed each other closely.
func (g *Generator) readsOn() bool {
	const near = 64
	if c := g.cache; c != nil && c.owner == g && g.position-c.start < cacheWords+near {
		return true
	}
	if g.few.streak++; g.position-g.few.start >= near {
		g.few.streak = 0
	}
	return g.few.streak > blocksBeforeCache
}

func (g *Generator) refill() []uint32 {
	if g.cache == nil || g.cache.owner != g {
		g.cache = &wordCache{owner: g}
	}
	c, source := g.cache, g.wordSource()
	c.start, g.few.streak = g.position-source.lead(g.position), 0
	c.last = min(cacheWords, source.spec().WordsFrom(c.start)) - 1
	source.words(c.words[:c.last+1], c.start)
	return g.cached()
}
