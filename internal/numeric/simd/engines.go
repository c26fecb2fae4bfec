package simd

import "unsafe"

// Threefry writes blocks of n words whose counter word 0 runs up from counter's,
// as far as it does not wrap. It returns the number of blocks.
func Threefry[W uint32 | uint64](dst []uint32, n int, counter [4]W, key [5]W) int {
	size := int(unsafe.Sizeof(key[0]))
	blockWords := n * size / 4
	blocks := int(min(uint64(len(dst)/blockWords), uint64(^counter[0])))
	return inPieces(blocks, 32/size, func(at, count int) {
		var inputs [4 + 6*4]uint64 // the counter, then each injection of the key
		for i := range n {
			inputs[i] = uint64(counter[i])
			for s := range 6 {
				injection := key[(s+i)%(n+1)]
				if i == n-1 {
					injection += W(s)
				}
				inputs[4+4*s+i] = uint64(injection)
			}
		}
		inputs[0] += uint64(at)
		switch out := &dst[at*blockWords]; {
		case size == 4 && n == 2:
			threefry2x32Asm(out, count, &inputs)
		case size == 4:
			threefry4x32Asm(out, count, &inputs)
		case n == 2:
			threefry2x64Asm(out, count, &inputs)
		default:
			threefry4x64Asm(out, count, &inputs)
		}
	})
}

// MRG32k3a runs MRGLanes lanes, each of which writes MRGLaneWords in a row.
const (
	MRGLanes     = 16
	MRGLaneWords = 192
)

// An MRGState holds x and then y, oldest first, for each lane.
type MRGState [6][MRGLanes]float64

// MRG32k3a needs a vector unit, and overwrites the state.
func MRG32k3a(dst *[MRGLanes * MRGLaneWords]uint32, state *MRGState) {
	mrg32k3aAsm(&dst[0], MRGLaneWords, &state[0][0])
}

// MT19937 computes x[624:] from the words before it, and their outputs.
func MT19937(outputs, x []uint32) int {
	return inPieces(len(outputs), 8, func(at, n int) {
		_ = x[at+n+623]
		mt19937Asm(&outputs[at], &x[at], n)
	})
}

// XoshiroLanes is the number of lanes in a row.
const XoshiroLanes = 32

// An XoshiroState holds each of the four words of every lane, by XoshiroSlot.
type XoshiroState [4][XoshiroLanes]uint64

// XoshiroSlot swaps the middle two of each four lanes, which saves the routine a shuffle.
func XoshiroSlot(lane int) int { return lane&(XoshiroLanes-4) | lane&1<<1 | lane>>1&1 }

// Xoshiro writes whole rows, in which each lane has two outputs, and reports whether it did. There must be
// few rows. With a floatWords of 1 or 2 it writes what Unit32 or Unit64 would make of them, for [0, 1).
func Xoshiro(dst []uint32, state *XoshiroState, floatWords int) bool {
	switch rows := len(dst) / (4 * XoshiroLanes); {
	case active == None:
		return false
	case floatWords == 1:
		xoshiroUnit32Asm(&dst[0], rows, &state[0][0])
	case floatWords == 2:
		xoshiroUnit64Asm(&dst[0], rows, &state[0][0])
	default:
		xoshiroAsm(&dst[0], rows, &state[0][0])
	}
	return true
}

// AddRows xors the rows onto dst.
func AddRows(dst, a, b, c, d []uint32) int {
	return inPieces(len(dst), 8, func(at, n int) {
		addRowsAsm(&dst[at], input(a, 1, at, n), input(b, 1, at, n), input(c, 1, at, n), input(d, 1, at, n), n)
	})
}
