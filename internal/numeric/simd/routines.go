package simd

import (
	"unsafe"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Integer is any integer type. A routine stores the low bytes of its results.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func bytesOf[T Integer](p *T) (first *byte, size int) {
	return (*byte)(unsafe.Pointer(p)), int(unsafe.Sizeof(*p))
}

// input returns the words of n values from value at on. Assembly checks no
// bounds, so this does.
func input[T uint32 | uint64 | float32 | float64](words []T, perValue, at, n int) *T {
	_ = words[(at+n)*perValue-1]
	return &words[at*perValue]
}

// PhiloxLanes is a number of blocks that is whole vectors on every unit.
const PhiloxLanes = 16

// Philox writes the blocks of four words whose counter word 0 runs up from
// first, which must not wrap. keys are the round keys, with the other counter
// words folded in. It returns the number of blocks.
func Philox(dst []uint32, first uint32, keys *[20]uint32) int {
	const piece = maxPiece / 48 * 48 // whole turns of the main loop
	if active == None {
		return 0
	}
	blocks := len(dst) / 4 &^ (lanesOf(8) - 1)
	for at := 0; at < blocks; at += piece {
		philoxAsm(&dst[4*at], min(blocks-at, piece), uint64(first)+uint64(at), keys)
	}
	return blocks
}

// TopBits shifts each word right.
func TopBits[T Integer](dst []T, words []uint32, shift uint32) int {
	return inPieces(len(dst), 4, func(at, n int) {
		out, size := bytesOf(&dst[at])
		topBitsAsm(out, size, input(words, 1, at, n), n, uint64(shift))
	})
}

// Unit32 follows dist's unit32.
func Unit32(dst []float32, words []uint32, first int32) int {
	return inPieces(len(dst), 8, func(at, n int) { unit32Asm(&dst[at], input(words, 1, at, n), n, first) })
}

// Unit64 follows dist's unit64.
func Unit64(dst []float64, words []uint32, first int64) int {
	return inPieces(len(dst), 4, func(at, n int) { unit64Asm(&dst[at], input(words, 2, at, n), n, first) })
}

// Uniform32 follows dist's uniform32.
func Uniform32(dst []float32, words []uint32, first int32, count uint32, step float32) int {
	return inPieces(len(dst), 8, func(at, n int) {
		uniform32Asm(&dst[at], input(words, 1, at, n), n, first, count, step)
	})
}

// Uniform64 follows dist's uniform64.
func Uniform64(dst []float64, words []uint32, first int64, count uint64, step float64) int {
	return inPieces(len(dst), 4, func(at, n int) {
		uniform64Asm(&dst[at], input(words, 2, at, n), n, uint64(first)+1<<63, count, count>>32, step)
	})
}

// IntNarrow follows dist's intNarrow. It leaves a span of 2^32 to the caller.
func IntNarrow[T Integer](dst []T, words []uint32, low, span uint64) int {
	if span>>32 != 0 {
		return 0
	}
	return inPieces(len(dst), 4, func(at, n int) {
		out, size := bytesOf(&dst[at])
		intNarrowAsm(out, size, input(words, 2, at, n), n, low, span)
	})
}

// IntWide follows dist's intWide. It leaves a span of 2^64 to the caller.
func IntWide[T Integer](dst []T, words []uint32, low, span uint64) int {
	if span == 0 {
		return 0
	}
	return inPieces(len(dst), 4, func(at, n int) {
		out, size := bytesOf(&dst[at])
		intWideAsm(out, size, input(words, 4, at, n), n, low, span, span>>32)
	})
}

// Normal32 follows dist's normal32.
func Normal32(dst []float32, words []uint32, table *[513][4]float32, mean, sd float32) int {
	return inPieces(len(dst), 8, func(at, n int) {
		normalTails32Asm(&dst[at], input(words, 1, at, n), n)
		normal32Asm(&dst[at], input(words, 1, at, n), n, &table[0][0], mean, sd)
	})
}

// Pieces follows dist's polynomials. The bits of each element of dst are the index of its piece in the table.
func Pieces(dst []float64, words []uint32, table *uint64, least, most float64) int {
	return inPieces(len(dst), 4, func(at, n int) { piecesAsm(&dst[at], input(words, 2, at, n), n, table, least, most) })
}

// Normal64 follows dist's normal64.
func Normal64(dst []float64, words []uint32, table *[4097][6]float64, mean, sd float64) int {
	return inPieces(len(dst), 4, func(at, n int) {
		normalTails64Asm(&dst[at], input(words, 2, at, n), n)
		normal64Asm(&dst[at], input(words, 2, at, n), n, &table[0][0], mean, sd)
	})
}

// LogNormal32 follows dist's logNormal32.
func LogNormal32(dst []float32, words []uint32, table *[513][4]float32, mean, sd float32, s approx.Scale[float32]) int {
	return inPieces(Normal32(dst, words, table, mean, sd), 8, func(at, n int) { timesExp32Asm(&dst[at], n, s.Factor, s.Rounder, s.Least, s.Most) })
}

// BoxMuller32 replaces pairs of u and θ by approx.BoxMuller32 of them, times sd plus
// mean, and then perhaps by s times the exponential of that.
func BoxMuller32(dst []float32, mean, sd float32, exponential bool, s approx.Scale[float32]) int {
	return inPieces(len(dst), 8, func(at, n int) {
		if boxMuller32Asm(&dst[at], n, mean, sd); exponential {
			timesExp32Asm(&dst[at], n, s.Factor, s.Rounder, s.Least, s.Most)
		}
	})
}

// LogNormal64 follows dist's logNormal64.
func LogNormal64(dst []float64, words []uint32, table *[4097][6]float64, mean, sd float64, s approx.Scale[float64]) int {
	return inPieces(Normal64(dst, words, table, mean, sd), 4, func(at, n int) { timesExp64Asm(&dst[at], n, s.Factor, s.Rounder, s.Least, s.Most) })
}

// Exponential32 follows dist's exponential32.
func Exponential32(dst []float32, words []uint32, table *[1026][4]float32, scale float32) int {
	return inPieces(len(dst), 8, func(at, n int) {
		exponentialRows32Asm(&dst[at], input(words, 1, at, n), n)
		exponential32Asm(&dst[at], input(words, 1, at, n), n, &table[0][0], scale)
	})
}

// Exponential64 follows dist's exponential64 but for its saturation.
func Exponential64(dst []float64, words []uint32, scale float64) int {
	return inPieces(len(dst), 4, func(at, n int) { exponential64Asm(&dst[at], input(words, 2, at, n), n, -scale) })
}

// Gamma32 follows the squeeze of dist's gamma32, given the halves of its input apart,
// and calls redo with the index of each value that falls outside it.
func Gamma32(dst []float32, lows, highs []uint32, table *[513][4]float32, c, d, squeeze, scale float32, redo func(int)) int {
	return inPieces(Normal32(dst, highs, table, 0, c), 8, func(at, n int) {
		var marks redoMarks
		gamma32Asm(&dst[at], input(lows, 1, at, n), n, &marks[0], d, squeeze, scale)
		marks.visit(at, n, min(8, 2*wideLanes()), redo)
	})
}

// Gamma64 is Gamma32 for dist's gamma64.
func Gamma64(dst []float64, words []uint32, table *[4097][6]float64, c, d, squeeze, scale float64, redo func(int)) int {
	return inPieces(len(dst), 4, func(at, n int) {
		var marks redoMarks
		gammaTails64Asm(&dst[at], input(words, 2, at, n), n)
		normal64Asm(&dst[at], input(words, 2, at, n), n, &table[0][0], 0, c)
		gamma64Asm(&dst[at], input(words, 2, at, n), n, &marks[0], d, squeeze, scale)
		marks.visit(at, n, wideLanes(), redo)
	})
}

// Alias follows dist's aliasSampler.
func Alias[T Integer](dst []T, words []uint32, table []int64, ties uint32, first uint64) int {
	return inPieces(len(dst), 4, func(at, n int) {
		out, size := bytesOf(&dst[at])
		aliasAsm(out, size, input(words, 2, at, n), n, &table[0], uint64(len(table)-1), uint64(ties), first)
	})
}

// Blocks follows the squeeze of dist's blockSampler, and calls redo with
// the index of each value that falls outside it.
func Blocks[T Integer](dst []T, words []uint32, table []int64, ties uint32, first, middle, shift, slope uint64, redo func(int)) int {
	return inPieces(len(dst), 4, func(at, n int) {
		var marks redoMarks
		out, size := bytesOf(&dst[at])
		blocksAsm(out, size, input(words, 4, at, n), n, &marks[0],
			&table[0], uint64(len(table)-1), uint64(ties), first, shift, 1<<shift-1, middle, slope)
		marks.visit(at, n, wideLanes(), redo)
	})
}

// ZipfHat holds the fields of dist's zipfHat that its squeeze needs.
type ZipfHat struct{ FirstEnd, HeadEnd, Scale, InvExponent, Base, Cells, Squeeze float64 }

// ZipfNarrow follows the squeeze of dist's zipfNarrow, and calls redo with the
// index of each value that falls outside it.
func ZipfNarrow[T Integer](dst []T, words []uint32, h ZipfHat, redo func(int)) int {
	return inPieces(len(dst), 4, func(at, n int) {
		var marks redoMarks
		out, size := bytesOf(&dst[at])
		zipfNarrowAsm(out, size, input(words, 2, at, n), n, &marks[0],
			h.FirstEnd, h.HeadEnd, h.Scale, h.InvExponent, h.Base, h.Cells, h.Squeeze)
		marks.visit(at, n, wideLanes(), redo)
	})
}

// ZipfWide is ZipfNarrow for dist's zipfWide.
func ZipfWide[T Integer](dst []T, words []uint32, h ZipfHat, lastCell uint64, redo func(int)) int {
	return inPieces(len(dst), 4, func(at, n int) {
		var marks redoMarks
		out, size := bytesOf(&dst[at])
		zipfWideAsm(out, size, input(words, 4, at, n), n, &marks[0],
			h.FirstEnd, h.HeadEnd, h.Scale, h.InvExponent, h.Base, h.Cells, h.Squeeze, lastCell)
		marks.visit(at, n, wideLanes(), redo)
	})
}
