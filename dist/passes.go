package dist

import (
	"unsafe"

	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// A sampler's method sampleEach is its sample for a batch of values, with vector routines. Where sample has the
// directive //simd:each, that is generated; see steps.go. Others take several passes, which this file has.

const minBatch, batchLength = 8, simd.StepValues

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

// split separates the first and second 64 bits of n values.
func split(first, second *wordBatch, words []uint32, n int) {
	from, a, b := pairs(words[:4*n]), pairs(first[:2*n]), pairs(second[:2*n])
	for i := simd.Split(first[:], second[:], words[:4*n]); i < n; i++ {
		a[i], b[i] = from[2*i], from[2*i+1]
	}
}

// retries is philox.Retry for n values.
func retries(first, second *wordBatch, words []uint32, n int, attempt uint32) {
	var blocks blockBatch
	philox.Retries(blocks[:4*n], words, attempt)
	split(first, second, blocks[:], n)
}

func repeat[T Number](dst []T, x T) []T {
	for i := range dst {
		dst[i] = x
	}
	return dst
}

func narrow[T Integer](dst []T, xs []uint64) {
	for i := simd.Narrow(dst, xs); i < len(dst); i++ {
		dst[i] = T(xs[i])
	}
}

func toFloat32s(dst []float32, xs []float64) {
	for i := simd.ToFloat32(dst, xs); i < len(dst); i++ {
		dst[i] = float32(xs[i])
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

func exponentials(dst []float64, words []uint32) {
	for i := simd.Exponential64(dst, words, 1); i < len(dst); i++ {
		dst[i] = standardExponential(word64(words, i))
	}
}
