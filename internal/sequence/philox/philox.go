// Package philox is the Philox4x32-10 function (Salmon, Moraes, Dror and Shaw, "Parallel random
// numbers: as easy as 1, 2, 3", 2011) and the ways in which this module lays out its counter.
//
// The top two bits of counter word 1 are a tag for the purpose, so that two purposes never share a
// counter. Output has tag 0: a position counts words in 64 bits, hence blocks in 62.
package philox

import (
	"math/bits"

	"github.com/parand-go/parand/internal/numeric/intrinsic"
)

const (
	multiplier0 = 0xD2511F53
	multiplier1 = 0xCD9E8D57
	keyStep0    = 0x9E3779B9
	keyStep1    = 0xBB67AE85
)

const (
	tagRetry   = 1 << 62
	tagTile    = 2 << 62
	tagDerived = 3 << 62
)

// Block returns the four words for a key and a 128-bit counter, low half first.
// Word n of a stream is word n%4 of Block(seed, n/4, stream).
func Block(key, low, high uint64) (w0, w1, w2, w3 uint32) {
	if !intrinsic.Translated() {
		return unrolledBlock(key, low, high)
	}
	return BlockFromProduct(key, FirstProduct(uint32(low)), uint32(low>>32), high)
}

// FirstProduct returns the first round's product, which is Philox's only use of counter word 0. It
// is linear in that word, so a GPU thread gets the products of its blocks by addition, which is
// cheaper.
func FirstProduct(counter0 uint32) uint64 { return uint64(counter0) * multiplier0 }

// BlockFromProduct is Block, given the FirstProduct of counter word 0.
func BlockFromProduct(key, product uint64, counter1 uint32, high uint64) (w0, w1, w2, w3 uint32) {
	k0, k1 := uint32(key), uint32(key>>32)
	high1, low1 := bits.Mul32(multiplier1, uint32(high))
	w0, w1, w2, w3 = high1^counter1^k0, low1, uint32(product>>32)^uint32(high>>32)^k1, uint32(product)
	for range 9 {
		k0, k1 = k0+keyStep0, k1+keyStep1
		high0, low0 := bits.Mul32(multiplier0, w0)
		high1, low1 := bits.Mul32(multiplier1, w2)
		w0, w1, w2, w3 = high1^(w1^k0), low1, high0^(w3^k1), low0
	}
	return w0, w1, w2, w3
}

func block64(key, low, high uint64) (uint64, uint64) {
	w0, w1, w2, w3 := Block(key, low, high)
	return uint64(w1)<<32 | uint64(w0), uint64(w3)<<32 | uint64(w2)
}

// Retry expands the 128 bits a and b, which a sampler has rejected, into fresh
// bits for the given attempt.
func Retry(a, b uint64, attempt uint32) (uint64, uint64) {
	return block64(a, tagRetry|uint64(attempt), b)
}

// TileSeeds sets dst to the words that seed the lanes of tiled engines, from the
// given block on, which is below 2^62.
func TileSeeds(dst []uint32, seed, stream, block uint64) {
	blockWords(dst, seed, stream, tagTile|block)
}

// TileSeed returns one block of TileSeeds.
func TileSeed(seed, stream, block uint64) (uint64, uint64) {
	return block64(seed, tagTile|block, stream)
}

// ScrambleBits sets dst, of even length up to 512, to the bits that scramble one
// dimension of a Sobol sequence.
func ScrambleBits(dst []uint64, seed, stream uint64, dim int) {
	const scrambles = tagDerived | 1<<61
	for i := 0; i < len(dst); i += 2 {
		dst[i], dst[i+1] = block64(seed, scrambles|uint64(dim)<<8|uint64(i/2), stream)
	}
}

// LaunchSeed derives the seed of a kernel's threads from 128 random bits.
func LaunchSeed(a, b uint64) uint64 {
	const launches = tagDerived | 1<<60
	seed, _ := block64(a, launches, b)
	return seed
}

// PermutationKeys returns a block of the round keys that 128 bits give a permutation.
func PermutationKeys(a, b, block uint64) (w0, w1, w2, w3 uint32) {
	const permutations = tagDerived | 1<<59
	return Block(a, permutations|block, b)
}

// Child hashes a seed, a stream and an index to a new seed and stream. One
// counter cannot hold the stream, the index and the tag, so it takes two blocks.
func Child(seed, stream, index uint64) (childSeed, childStream uint64) {
	seed, stream = block64(seed, tagDerived|index&(1<<32-1), stream)
	return block64(seed, tagDerived|index>>32, stream)
}
