package philox

import (
	"math/bits"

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
		written := VectorBlocks(dst, seed, stream, block)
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

// VectorBlocks writes the blocks that fill whole vectors, up to the next carry
// into counter word 1, and returns the number of words.
func VectorBlocks(dst []uint32, seed, stream, block uint64) int {
	if intrinsic.Translated() || !simd.PhiloxTakes(len(dst)) {
		return 0
	}
	if beforeCarry := 1<<32 - uint64(uint32(block)); beforeCarry < uint64(len(dst)/4) {
		dst = dst[:4*beforeCarry]
	}
	var keys [20]uint32
	foldKeys(&keys, seed, stream, uint32(block>>32))
	return 4 * simd.Philox(dst, uint32(block), &keys)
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
