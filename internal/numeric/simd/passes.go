package simd

// These are the steps from which distributions are put together.

// PositiveExp replaces each x by approx.PositiveExp(x).
func PositiveExp(xs []float64) int {
	return onAnyUnit(len(xs), 4, func(at, n int) { positiveExp64Asm(&xs[at], n) })
}

// Expm1 replaces each x by approx.Expm1(x).
func Expm1(xs []float64) int {
	return inPieces(len(xs), 4, func(at, n int) { expMinusOne64Asm(&xs[at], n) })
}

// LogSum replaces each x by approx.LogSum(base, x).
func LogSum(xs []float64, base float64) int {
	return inPieces(len(xs), 4, func(at, n int) { logSum64Asm(&xs[at], n, base) })
}

// Atan replaces each x by approx.Atan(x).
func Atan(xs []float64) int {
	return inPieces(len(xs), 4, func(at, n int) { atan64Asm(&xs[at], n) })
}

// Cauchy follows dist's standardCauchy.
func Cauchy(dst []float64, words []uint32) int {
	return inPieces(len(dst), 4, func(at, n int) { cauchy64Asm(&dst[at], input(words, 2, at, n), n) })
}

// Retry sets each four words of dst to philox.Retry of the same four of words, and
// returns the number of such blocks.
func Retry(dst, words []uint32, attempt uint32) int {
	return inPieces(len(dst)/4, 4, func(at, n int) { retryAsm(&dst[4*at], input(words, 4, at, n), n, attempt) })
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
