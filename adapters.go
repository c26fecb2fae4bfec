package parand

import (
	"encoding/binary"
	"io"
	"math/rand/v2"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Source returns g as a source for math/rand/v2 and gonum, which it is by its [Generator.Uint64].
func (g *Generator) Source() rand.Source { return g }

// Uint32 returns the next word. With Uint64 it makes g a dist.Source, for functions such
// as dist.DrawGamma. Both panic with [ErrExhausted] at the end of the stream.
func (g *Generator) Uint32() uint32 {
	word := g.peek(1)[0]
	g.position++
	return word
}

// Uint64 returns the next two words, the first as the low half.
func (g *Generator) Uint64() uint64 {
	at := g.position - g.cache.start
	if at >= cacheWords-1 || at+2 > g.cache.length {
		at = g.refill(2)
	}
	g.position += 2
	return uint64(g.cache.words[at+1])<<32 | uint64(g.cache.words[at])
}

// Reader returns a reader of g's words as little-endian bytes. It always fills
// its argument, or else reads nothing and returns [ErrExhausted].
//
// g moves past a word as soon as one of its bytes is read. The reader keeps the
// others for its next call, unless g seeks or loads first. They are not part of
// g's saved state.
func (g *Generator) Reader() io.Reader { return &reader{g: g} }

type reader struct {
	g     *Generator
	jumps uint64
	word  [4]byte
	spare []byte // the end of word
}

func (r *reader) Read(p []byte) (int, error) {
	g := r.g
	if r.jumps != g.jumps {
		r.jumps, r.spare = g.jumps, nil
	}
	if missing := len(p) - len(r.spare); missing > 0 && (uint64(missing)+3)/4 > g.remaining() {
		return 0, g.exhausted()
	}
	copied := copy(p, r.spare)
	rest := p[copied:]
	r.spare = r.spare[copied:]

	for len(rest) >= 4 {
		rest = rest[r.readWords(rest):]
	}
	if len(rest) > 0 {
		r.readWords(r.word[:])
		r.spare = r.word[copy(rest, r.word[:]):]
	}
	return len(p), nil
}

// readWords fills the start of p with whole words and returns its length.
func (r *reader) readWords(p []byte) int {
	g := r.g
	var words []uint32
	if n := len(p) / 4; n <= maxCached {
		words = g.peek(uint64(n))
	} else {
		buffer := chunkBuffers.Get().(*chunkBuffer)
		defer chunkBuffers.Put(buffer)
		// Ending on a block lets the next chunk start on one.
		words = buffer[:min(n, chunkWords+int(-g.position%4))]
		g.wordSource().words(words, g.position)
	}
	g.position += uint64(len(words))
	if !cpu.IsBigEndian {
		return copy(p, unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 4*len(words)))
	}
	for i, w := range words {
		binary.LittleEndian.PutUint32(p[4*i:], w)
	}
	return 4 * len(words)
}
