package dist

import (
	"sync"
	"unsafe"

	"github.com/parand-go/parand/internal/sequence/philox"
)

// A binomialGroup has those binomials of a batch that take the same path.
type binomialGroup struct {
	length  int
	places  [batchLength]uint8
	trials  [batchLength]int64
	chances batch
	blocks  [batchLength][4]uint32
}

func (g *binomialGroup) set(i, place uint8, n int64, p float64, words *[4]uint32) {
	g.places[i], g.trials[i], g.chances[i], g.blocks[i] = place, n, p, *words
}

func (g *binomialGroup) words() []uint32 { return unsafe.Slice(&g.blocks[0][0], 4*len(g.blocks)) }

type binomialBatch struct {
	searched, tried binomialGroup
	results         [batchLength]int64
	fresh           blockBatch
}

var binomialBatches = sync.Pool{New: func() any { return new(binomialBatch) }}

// binomials is binomial for a batch. It sorts the values by their paths, since a search would hold up all the
// lanes around it, and tries those that were rejected again together.
func binomials(dst, trials []int64, chances []float64, words []uint32) {
	b := binomialBatches.Get().(*binomialBatch)
	defer binomialBatches.Put(b)
	b.searched.length, b.tried.length = 0, 0
	for i := range dst {
		g := &b.tried
		if isSearched(trials[i], chances[i]) {
			g = &b.searched
		}
		g.set(uint8(g.length), uint8(i), trials[i], chances[i], (*[4]uint32)(words[4*i:]))
		g.length++
	}
	g := &b.searched
	searchBinomialEach(b.results[:g.length], g.trials[:], g.chances[:], g.words())
	for i, k := range b.results[:g.length] {
		dst[g.places[i]] = k
	}
	g = &b.tried
	for attempt, fresh := uint32(0), g.words(); g.length > 0; attempt, fresh = attempt+1, b.fresh[:] {
		results := b.results[:g.length]
		tryBinomialEach(results, g.trials[:], g.chances[:], fresh)
		g.length = 0
		for i, k := range results {
			dst[g.places[i]] = k
			g.set(uint8(g.length), g.places[i], g.trials[i], g.chances[i], &g.blocks[i])
			g.length -= int(k >> 63)
		}
		philox.Retries(b.fresh[:4*g.length], g.words(), attempt)
	}
}
