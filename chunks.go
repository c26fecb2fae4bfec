package parand

import (
	"sync"

	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/core/parallel"
	"github.com/parand-go/parand/internal/numeric/simd"
)

const (
	// chunkWords stay in the first-level cache between engine and distribution.
	chunkWords = 3072
	// Philox is fastest on whole vectors of blocks.
	vectorWords = 4 * simd.PhiloxLanes
)

type chunkBuffer [chunkWords + vectorWords]uint32

var chunkBuffers = sync.Pool{New: func() any { return new(chunkBuffer) }}

// A wordJob hands out the words of any range of values, from a generator's position on.
type wordJob struct {
	source   wordSource
	position uint64
	perValue int
	chunk    int // values
}

func (g *Generator) wordJob(perValue uint64, maxChunk int) wordJob {
	return wordJob{g.wordSource(), g.position, int(perValue), min(max(1, chunkWords/int(perValue)), maxChunk)}
}

// threadsFor takes an amount of work that is measured in words.
func (g *Generator) threadsFor(work uint64) int {
	return parallel.Threads(hidden.Of(g).Threads, work/g.sequence.spec().ThreadWords)
}

// mapWords gives use the words of n values, a chunk at a time, and moves g past them.
func (g *Generator) mapWords(n int, perValue uint64, maxChunk int, work uint64, use func(at, n int, words []uint32)) error {
	if uint64(n) > g.remaining()/perValue {
		return g.exhausted()
	}
	if n > 0 {
		g.wordJob(perValue, maxChunk).inThreads(n, g.threadsFor(work), func(w wordJob, start, end int) { w.inChunks(start, end, use) })
	}
	g.position += uint64(n) * perValue
	return nil
}

func (j wordJob) inThreads(n, threads int, run func(own wordJob, start, end int)) {
	grain := 4 * j.chunk
	if j.source.spec().Jumps {
		grain = n/threads + 1 // one jump each
	}
	parallel.For(n, grain, threads, func() func(start, end int) {
		own := j
		if own.source.cursor != nil && threads > 1 {
			own.source.cursor = j.source.cursor.Fork()
		}
		return func(start, end int) { run(own, start, end) }
	})
}

func (j wordJob) positionOf(value int) uint64 { return j.position + uint64(value)*uint64(j.perValue) }

func (j wordJob) inChunks(start, end int, use func(at, n int, words []uint32)) {
	pooled := chunkBuffers.Get().(*chunkBuffer)
	defer chunkBuffers.Put(pooled)
	buffer := pooled[:]
	if j.perValue > chunkWords {
		buffer = make([]uint32, j.perValue+2*vectorWords)
	}
	for at := start; at < end; at += min(j.chunk, end-at) {
		n := min(j.chunk, end-at)
		use(at, n, j.source.atLeast(buffer, j.positionOf(at), n*j.perValue))
	}
}
