package parand

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/handle"
	"github.com/parand-go/parand/internal/parallel"
)

// Fill sets dst to the next len(dst) values of d and moves g past their words.
// It uses vector instructions, and several goroutines when dst is large. Two
// fills give the same values as one fill of both lengths together.
//
// On an error, neither g nor dst changes.
func Fill[T dist.Number](g *Generator, dst []T, d dist.Distribution[T]) error {
	perValue, err := wordsPerValue(d)
	if err != nil {
		return err
	}
	if uint64(len(dst)) > g.remaining()/perValue {
		return g.exhausted()
	}
	fillAhead(g, dst, d, perValue)
	g.position += uint64(len(dst)) * perValue
	return nil
}

func wordsPerValue[T dist.Number](d dist.Distribution[T]) (uint64, error) {
	if handle.IsNil(d) {
		return 0, errors.New("parand: the distribution is nil")
	}
	words := d.Words()
	if words < 1 {
		return 0, fmt.Errorf("parand: %T takes %d words a value, want at least 1; was it built by its constructor?", d, words)
	}
	return uint64(words), nil
}

// fillAhead fills dst without moving g. The stream must be long enough.
func fillAhead[T dist.Number](g *Generator, dst []T, d dist.Distribution[T], perValue uint64) {
	words := uint64(len(dst)) * perValue
	if words == 0 {
		return
	}
	if words <= maxCached {
		d.Map(dst, g.peek(words))
		return
	}
	job := fillJob[T]{g.wordSource(), g.position, dst, d, int(perValue)}
	if threads := parallel.Threads(parallel.LimitOf(g), words/g.sequence.spec().ThreadWords); threads > 1 {
		runThreaded(job, threads)
		return
	}
	job.run(0, len(dst))
}

// A fillJob is one Fill. Any part of it can run alone.
type fillJob[T dist.Number] struct {
	source   wordSource
	position uint64
	dst      []T
	d        dist.Distribution[T]
	perValue int
}

func runThreaded[T dist.Number](job fillJob[T], threads int) {
	grain := 4 * job.chunkValues()
	if job.source.spec().Jumps {
		grain = len(job.dst)/threads + 1 // one jump each
	}
	parallel.For(len(job.dst), grain, threads, func() func(start, end int) {
		own := job
		if own.source.cursor != nil {
			own.source.cursor = job.source.cursor.Fork()
		}
		return own.run
	})
}

const (
	// chunkWords stay in the first-level cache between engine and distribution.
	chunkWords = 3072
	// Philox is fastest on whole vectors of blocks.
	vectorWords = 32
)

type chunkBuffer [chunkWords + vectorWords]uint32

var chunkBuffers = sync.Pool{New: func() any { return new(chunkBuffer) }}

func (j *fillJob[T]) chunkValues() int { return max(1, chunkWords/j.perValue) }

// run fills dst[start:end].
func (j *fillJob[T]) run(start, end int) {
	dst, position := j.dst[start:end], j.position+uint64(start)*uint64(j.perValue)
	if h := handle.Of(j.d); h != nil && h.Raw && (j.perValue == 1 || !cpu.IsBigEndian) {
		j.source.words(unsafe.Slice((*uint32)(unsafe.Pointer(&dst[0])), len(dst)*j.perValue), position)
		return
	}

	pooled := chunkBuffers.Get().(*chunkBuffer)
	defer chunkBuffers.Put(pooled)
	buffer := pooled[:]
	if j.perValue > chunkWords {
		buffer = make([]uint32, j.perValue+2*vectorWords)
	}
	for chunk := j.chunkValues(); len(dst) > 0; {
		n := min(chunk, len(dst))
		first := int(j.source.lead(position))
		last := first + n*j.perValue
		computed := last
		if j.source.cursor == nil { // others would have to come back
			computed = (last + vectorWords - 1) &^ (vectorWords - 1)
		}
		j.source.words(buffer[:computed], position-uint64(first))
		j.d.Map(dst[:n:n], buffer[first:last:last])
		dst, position = dst[n:], position+uint64(last-first)
	}
}
