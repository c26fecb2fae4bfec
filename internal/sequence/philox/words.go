package philox

import (
	"math/bits"
	"unsafe"

	"github.com/parand-go/parand/internal/numeric/intrinsic"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// Words fills dst with the words of a stream from position on.
func Words(dst []uint32, seed, stream, position uint64) {
	block := position / 4
	if skip := position % 4; skip != 0 {
		dst = dst[copyBlock(dst, seed, stream, block, int(skip)):]
		block++
	}
	blockWords(dst, seed, stream, block)
}

func blockWords(dst []uint32, seed, stream, block uint64) {
	for len(dst) > 0 {
		written := ManyBlocks(dst, seed, stream, block)
		if written == 0 {
			written = copyBlock(dst, seed, stream, block, 0)
		}
		dst = dst[written:]
		block += uint64(written / 4)
	}
}

func copyBlock(dst []uint32, seed, stream, block uint64, skip int) int {
	w0, w1, w2, w3 := Block(seed, block, stream)
	if skip == 0 && len(dst) >= 4 {
		dst[0], dst[1], dst[2], dst[3] = w0, w1, w2, w3
		return 4
	}
	words := [4]uint32{w0, w1, w2, w3}
	return copy(dst, words[skip:])
}

// ManyBlocks writes whole blocks up to the next carry into counter word 1, unless they are
// too few to pay for preparing the keys. It returns the number of words.
func ManyBlocks(dst []uint32, seed, stream, block uint64) int {
	if intrinsic.Translated() || len(dst) < 16 {
		return 0
	}
	if beforeCarry := 1<<32 - uint64(uint32(block)); beforeCarry < uint64(len(dst)/4) {
		dst = dst[:4*beforeCarry]
	}
	var keys [20]uint32
	foldKeys(&keys, seed, stream, uint32(block>>32))
	done := simd.Philox(dst, uint32(block), &keys)
	return 4 * (done + portableBlocks(dst[4*done:], uint32(block)+uint32(done), &keys))
}

// foldKeys computes the round keys, and folds into the first few whatever does
// not depend on counter word 0.
func foldKeys(keys *[20]uint32, seed, stream uint64, counter1 uint32) {
	for i := range uint32(10) {
		keys[2*i], keys[2*i+1] = uint32(seed)+i*keyStep0, uint32(seed>>32)+i*keyStep1
	}
	high1, low1 := bits.Mul32(multiplier1, uint32(stream))
	high0, low0 := bits.Mul32(multiplier0, high1^counter1^keys[0])
	keys[1] ^= uint32(stream >> 32)
	keys[2] ^= low1
	keys[3] ^= high0
	keys[5] ^= low0
}

// Retries sets each four words of dst to Retry of the same four of words.
func Retries(dst, words []uint32, attempt uint32) { keyedBlocks(dst, words, tagRetry|uint64(attempt)) }

// Across sets dst to one block of each stream from the first on.
func Across(dst [][4]uint32, seed, first, block uint64) {
	for i := range dst {
		stream := first + uint64(i)
		dst[i][0], dst[i][1], dst[i][2], dst[i][3] = uint32(seed), uint32(seed>>32), uint32(stream), uint32(stream>>32)
	}
	words := unsafe.Slice(&dst[0][0], 4*len(dst))
	keyedBlocks(words, words, block)
}

func keyedBlocks(dst, words []uint32, low uint64) {
	for i := 4 * simd.Keyed(dst, words, low); i < len(dst); i += 4 {
		w := words[i : i+4]
		dst[i], dst[i+1], dst[i+2], dst[i+3] = Block(uint64(w[1])<<32|uint64(w[0]), low, uint64(w[3])<<32|uint64(w[2]))
	}
}
