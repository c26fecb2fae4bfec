package parand

import (
	"errors"
	"fmt"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/distinfo"
)

// Fill sets dst to the next len(dst) values of d, and advances g past the words that they use. It
// uses SIMD instructions, and several goroutines when dst is large. Two fills in a row give the
// values of one fill of their combined length.
//
// On an error, neither g nor dst changes. If d is your own type and its Map method panics on any
// goroutine, Fill panics with that value.
func Fill[T dist.Number](g *Generator, dst []T, d dist.Distribution[T]) error {
	perValue, err := wordsPerValue(g, d)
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

func wordsPerValue(g *Generator, d interface{ Words() int }) (uint64, error) {
	if g == nil {
		return 0, errNilGenerator
	}
	if distinfo.IsNil(d) {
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
	job := fillJob[T]{g.wordJob(perValue, chunkWords), dst, d}
	if words >= wordsWorthAligning && job.source.cursor == nil {
		job.align()
	}
	if threads := g.threadsFor(words); threads > 1 {
		runThreaded(job, threads)
		return
	}
	job.run(job.wordJob, 0, len(job.dst))
}

// A fillJob is one Fill. Any part of it can run alone.
type fillJob[T dist.Number] struct {
	wordJob
	dst []T
	d   dist.Distribution[T]
}

const cacheLine, wordsWorthAligning = 64, 16 * chunkWords

// align fills the values before the first whole cache line, and drops them from the job. Memory from
// malloc or NumPy starts within a line, where each vector's store would touch two. It pays only for
// whole blocks of Philox: otherwise the words lose more by their new alignment than the values gain.
func (j *fillJob[T]) align() {
	head := min(int(-uintptr(unsafe.Pointer(&j.dst[0]))%cacheLine/unsafe.Sizeof(j.dst[0])), len(j.dst))
	if head > 0 && head*j.perValue%4 == 0 {
		j.run(j.wordJob, 0, head)
		j.dst, j.position = j.dst[head:], j.positionOf(head)
	}
}

// runThreaded has a copy of the job, so that only this way allocates.
func runThreaded[T dist.Number](job fillJob[T], threads int) {
	job.inThreads(len(job.dst), threads, job.run)
}

// run fills dst[start:end].
func (j *fillJob[T]) run(w wordJob, start, end int) {
	asWords := func() []uint32 { return unsafe.Slice((*uint32)(unsafe.Pointer(&j.dst[start])), (end-start)*j.perValue) }
	mapChunk := func(at, n int, words []uint32) { j.d.Map(j.dst[at:at+n:at+n], words) }
	switch h := distinfo.Of(j.d); {
	case h != nil && h.Raw && (j.perValue == 1 || !cpu.IsBigEndian):
		w.source.words(asWords(), w.positionOf(start))
	case h != nil && h.Unit && w.source.cursor != nil:
		from, to := w.source.cursor.Units(asWords(), w.positionOf(start), j.perValue)
		w.inChunks(start, start+from/j.perValue, mapChunk)
		w.inChunks(start+to/j.perValue, end, mapChunk)
	default:
		w.inChunks(start, end, mapChunk)
	}
}

// FillVectors sets dst to the next points of d, one after the other, and moves g past their
// words. len(dst) must be a multiple of d.Dims(). In all else it is like [Fill].
func FillVectors[T dist.Number](g *Generator, dst []T, d dist.Vector[T]) error {
	perPoint, err := wordsPerValue(g, d)
	if err != nil {
		return err
	}
	dims := d.Dims()
	if dims < 1 || len(dst)%dims != 0 {
		return fmt.Errorf("parand: the slice has length %d, want a multiple of the %d values in a point", len(dst), dims)
	}
	const chunkValues = 1 << 16
	return g.mapWords(len(dst)/dims, perPoint, max(1, chunkValues/dims), uint64(len(dst))*perPoint, func(at, n int, words []uint32) {
		d.MapPoints(dst[at*dims:(at+n)*dims:(at+n)*dims], words)
	})
}
