package simd

// PeriodOverlap is how many words past one period the routines read.
const PeriodOverlap = 64

// A Periodic stands for the words of Pattern, each xored with the word of a
// periodic sequence. Repeated holds one period of that and PeriodOverlap more.
type Periodic struct{ Pattern, Repeated []uint32 }

// arguments returns the period, the phase of a word, and how far the phase moves
// with PeriodOverlap words and with one vector; all in bytes.
func (p Periodic) arguments(word int) (period, phase, longStep, shortStep int) {
	n := uint32(len(p.Repeated) - PeriodOverlap)
	return 4 * int(n), 4 * int(uint32(word)%n), 4 * int(PeriodOverlap%n), 4 * int(uint32(min(8, 2*wideLanes()))%n)
}

// XorPeriodic writes the words of p.
func XorPeriodic(dst []uint32, p Periodic) int {
	return inPieces(len(dst), 8, func(at, n int) {
		period, phase, long, short := p.arguments(at)
		xorPeriodicAsm(&dst[at], input(p.Pattern, 1, at, n), n, &p.Repeated[0], period, phase, long, short)
	})
}

// PeriodicUnit32 is Unit32 on the words of p, for [0, 1).
func PeriodicUnit32(dst []float32, p Periodic) int {
	return inPieces(len(dst), 8, func(at, n int) {
		period, phase, long, short := p.arguments(at)
		periodicUnit32Asm(&dst[at], input(p.Pattern, 1, at, n), n, &p.Repeated[0], period, phase, long, short)
	})
}

// PeriodicUnit64 is Unit64 on the words of p, for [0, 1). It is faster if it knows
// that every low word is zero.
func PeriodicUnit64(dst []float64, p Periodic, lowIsZero bool) int {
	routine := periodicUnit64Asm
	if lowIsZero {
		routine = periodicShort64Asm
	}
	return inPieces(len(dst), 4, func(at, n int) {
		period, phase, long, short := p.arguments(2 * at)
		routine(&dst[at], input(p.Pattern, 2, at, n), n, &p.Repeated[0], period, phase, long, short)
	})
}

// SmallBlock is the words in a block of SobolBlocks.
const SmallBlock = 4 * PeriodOverlap

// SobolBlocks is PeriodicUnit32 for as many whole blocks as fit, from the given one on, where the
// period divides PeriodOverlap. It xors steps[k] onto first for each next block whose number ends in k
// zero bits, and returns the number of blocks.
func SobolBlocks(dst []float32, pattern *[SmallBlock]uint32, first *[PeriodOverlap]uint32, steps *[64][PeriodOverlap]uint32, block uint64) int {
	const piece = 256
	if active == None {
		return 0
	}
	blocks := len(dst) / SmallBlock
	for at := 0; at < blocks; at += piece {
		sobolBlocks32Asm(&dst[at*SmallBlock], &pattern[0], min(blocks-at, piece), &first[0], &steps[0][0], block+uint64(at))
	}
	return blocks
}
