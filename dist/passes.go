package dist

import (
	"unsafe"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// A sampler's fill takes each step of its sample for a whole batch of values, so that
// the costly steps can use vector routines. These are the steps.

const minBatch, batchLength = 8, 256

type (
	batch [batchLength]float64
	// wordBatch and blockBatch hold two and four words for each value.
	wordBatch  [2 * batchLength]uint32
	blockBatch [4 * batchLength]uint32
)

// inBatches covers the leading values, and returns their number. A few are not worth a batch.
func inBatches(length int, fill func(at, n int)) (done int) {
	for length-done >= minBatch {
		n := min(length-done, batchLength)
		fill(done, n)
		done += n
	}
	return done
}

func pairs(words []uint32) [][2]uint32 {
	return unsafe.Slice((*[2]uint32)(unsafe.Pointer(unsafe.SliceData(words))), len(words)/2)
}

func pairOf(w uint64) [2]uint32 { return [2]uint32{uint32(w), uint32(w >> 32)} }

// split separates the first and second 64 bits of n values.
func split(first, second *wordBatch, words []uint32, n int) {
	from, a, b := pairs(words[:4*n]), pairs(first[:2*n]), pairs(second[:2*n])
	for i := range a {
		a[i], b[i] = from[2*i], from[2*i+1]
	}
}

// retries is philox.Retry for n values.
func retries(first, second *wordBatch, words []uint32, n int, attempt uint32) {
	var blocks blockBatch
	for i := simd.Retry(blocks[:4*n], words, attempt); i < n; i++ {
		a, b := word128(words, i)
		a, b = philox.Retry(a, b, attempt)
		pairs(blocks[:])[2*i], pairs(blocks[:])[2*i+1] = pairOf(a), pairOf(b)
	}
	split(first, second, blocks[:], n)
}

func logSums(base float64, xs []float64) {
	for i := simd.LogSum(xs, base); i < len(xs); i++ {
		xs[i] = approx.LogSum(base, xs[i])
	}
}

func positiveExps(xs []float64) {
	for i := simd.PositiveExp(xs); i < len(xs); i++ {
		xs[i] = approx.PositiveExp(xs[i])
	}
}

// timesExps sets each x to timesExp(x, scale·logs[i]), and overwrites logs.
func timesExps(xs, logs []float64, scale float64) {
	logs = logs[:len(xs)]
	for i, x := range logs {
		logs[i] = float64(scale * x * 0.5)
	}
	positiveExps(logs)
	for i, root := range logs {
		xs[i] = float64(xs[i] * root * root)
	}
}

// scaledExps sets each x to timesExp(factor, scale·x), within the limits.
func (l *limits) scaledExps(xs []float64, factor, scale float64) {
	for i, x := range xs {
		xs[i] = float64(scale * x * 0.5)
	}
	positiveExps(xs)
	for i, root := range xs {
		xs[i] = l.clamp(float64(factor * root * root))
	}
}

func standardNormal(w uint64) float64 {
	s := newNormal64(0, 1)
	return s.sample(w)
}

func standardNormals(dst []float64, words []uint32) {
	s := newNormal64(0, 1)
	s.fill(dst, words)
}

// exponentials is standardExponential of the words, xored with a flip of all zeros or all ones.
func exponentials(dst []float64, words []uint32, flip uint64) {
	for i := simd.Exponential64(dst, words, flip, 1); i < len(dst); i++ {
		dst[i] = standardExponential(word64(words, i) ^ flip)
	}
}
