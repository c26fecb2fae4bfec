package simd

// These are the passes from which distributions are put together.

// Keyed sets each four words of dst to philox.Block for a low counter, where the same four of words
// give the key and the high counter. It returns the number of such blocks.
func Keyed(dst, words []uint32, low uint64) int {
	return inPieces(len(dst)/4, 4, func(at, n int) { keyedAsm(&dst[4*at], input(words, 4, at, n), n, uint32(low), uint32(low>>32)) })
}

// Split separates the first and second two of each four words, and returns the number of such blocks.
func Split(first, second, words []uint32) int {
	return inPieces(len(words)/4, 4, func(at, n int) { splitAsm(input(first, 2, at, n), input(second, 2, at, n), &words[4*at], n) })
}

// Narrow converts integers.
func Narrow[T Integer](dst []T, xs []uint64) int {
	return inPieces(len(dst), 4, func(at, n int) {
		out, size := bytesOf(&dst[at])
		narrowIntegersAsm(out, size, input(xs, 1, at, n), n)
	})
}

// ToFloat32 converts floats.
func ToFloat32(dst []float32, xs []float64) int {
	return inPieces(len(dst), 4, func(at, n int) { narrowFloatsAsm(&dst[at], input(xs, 1, at, n), n) })
}

// ToFloat64 converts floats.
func ToFloat64(dst []float64, xs []float32) int {
	return inPieces(len(dst), 4, func(at, n int) { widenFloatsAsm(&dst[at], input(xs, 1, at, n), n) })
}

// ToHalves follows dist's halfFormat.round, for a BFloat16 or else a Float16.
func ToHalves(dst []uint16, xs []float32, isBrain bool) int {
	return 2 * inPieces(len(dst)/2, 4, func(at, pairs int) {
		if out, _ := bytesOf(&dst[2*at]); isBrain {
			roundBFloat16Asm(out, 4, input(xs, 2, at, pairs), pairs)
		} else {
			roundFloat16Asm(out, 4, input(xs, 2, at, pairs), pairs)
		}
	})
}

// Place32 replaces each x by x·factor + term, rounded once.
func Place32(xs, factors, terms []float32) int {
	return inPieces(len(xs), 8, func(at, n int) { place32Asm(&xs[at], input(factors, 1, at, n), input(terms, 1, at, n), n) })
}

// Within returns how many leading values it has found from least to most. It takes as many as a step.
func Within(xs []float64, least, most float64) int {
	var marks Marks
	done := Whole(len(xs))
	if done > 0 {
		outsideAsm(&xs[0], done, &marks[0], least, most)
	}
	if marks != (Marks{}) {
		return 0
	}
	return done
}

// A Row is one coordinate of many points.
type Row = [64]float64

// AddProducts adds the rows to the first n values of dst in order, each times its
// factor, with one rounding each.
func AddProducts(dst *Row, n int, rows *[8]Row, factors *[8]float64) int {
	return inPieces(len(dst[:n]), 4, func(_, n int) { addProductsAsm(&dst[0], &rows[0][0], n, factors) })
}

// Feistel follows one pass of a feistel.Network.
func Feistel(xs []uint64, keys *[12]uint32, lowBits, lowMask, highMask uint64) int {
	return inPieces(len(xs), 4, func(at, n int) { feistelAsm(&xs[at], n, keys, lowBits, lowMask, highMask) })
}

// Bytes has each byte at its own index.
var Bytes = func() (all [256]byte) {
	for i := range all {
		all[i] = byte(i)
	}
	return all
}()

// SmallFeistel is Feistel for all numbers of a network with halves of 4 bits. It reports whether it has run.
func SmallFeistel(dst *[256]byte, keys *[12]uint32) bool {
	if active == None {
		return false
	}
	var copies [12][4]uint32
	var tables [12][16]byte
	for i, key := range keys {
		copies[i][0], copies[i][1], copies[i][2], copies[i][3] = key, key, key, key
	}
	feistelTablesAsm(&tables[0][0], &copies[0][0], 4*len(keys))
	feistelBytesAsm(&dst[0], &Bytes[0], len(dst), &tables[0][0])
	return true
}

// Owen follows sobol.OwenKey.Apply on numbers of one word, or of two if wide. keys has a plane for each
// part of a key, laid out as the words are. Each two words of the result are anded with keep and ored with set.
func Owen(words []uint32, keys *[6][]uint32, from int, wide bool, keep, set uint64) int {
	return inPieces(len(words), 8, func(at, n int) {
		k := func(plane int) *uint32 { return input(keys[plane], 1, from+at, n) }
		if wide {
			owen64Asm(&words[at], n, k(0), k(1), k(2), k(3), k(4), k(5), keep, set)
		} else {
			owen32Asm(&words[at], n, k(0), k(1), k(2), k(3), k(4), k(5), keep, set)
		}
	})
}
