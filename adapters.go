package parand

import (
	"encoding/binary"
	"io"
	"math/bits"
	"math/rand/v2"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Source returns g as a source for math/rand/v2 and gonum.
func (g *Generator) Source() rand.Source { return g }

// Reader returns a reader of g's words as little-endian bytes. A read fills its whole buffer, or
// else reads nothing and returns [ErrExhausted].
//
// g moves past a word as soon as one of the word's bytes is read. It keeps the remaining bytes for
// the next read by any of its readers. Saved state includes these bytes, and [Generator.Seek] drops
// them.
func (g *Generator) Reader() io.Reader { return reader{g} }

// spareBytes holds up to three bytes, the next one lowest, below a 1 that marks their end. It is 0 for none.
type spareBytes uint32

func (s spareBytes) count() int { return bits.Len32(uint32(s)) / 8 }

// moveTo fills as much of p as it can, and returns the rest of p.
func (s *spareBytes) moveTo(p []byte) []byte {
	for ; *s != 0 && len(p) > 0; p = p[1:] {
		if p[0], *s = byte(*s), *s>>8; *s == 1 {
			*s = 0
		}
	}
	return p
}

type reader struct{ g *Generator }

func (r reader) Read(p []byte) (int, error) {
	g := r.g
	if missing := len(p) - g.spare.count(); missing > 0 && (uint64(missing)+3)/4 > g.remaining() {
		return 0, g.exhausted()
	}
	rest := g.spare.moveTo(p)
	for len(rest) >= 4 {
		rest = rest[r.readWords(rest):]
	}
	if len(rest) > 0 {
		word := g.Uint32()
		rest[0], g.spare = byte(word), spareBytes(1<<24|word>>8)
		g.spare.moveTo(rest[1:])
	}
	return len(p), nil
}

// readWords fills the start of p with whole words and returns its length.
func (r reader) readWords(p []byte) int {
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
