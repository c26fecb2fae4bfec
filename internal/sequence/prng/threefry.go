package prng

import "github.com/parand-go/parand/internal/numeric/simd"

// Threefry2x32 is the published function with 20 rounds (Salmon, Moraes, Dror and
// Shaw, 2011), under rocRAND's key and counter.
//
//parand:engine threefry2x32-20
type Threefry2x32 = Counter[uint32, threefry2x32]

// Threefry4x32 is Threefry2x32 with four words.
//
//parand:engine threefry4x32-20
type Threefry4x32 = Counter[uint32, threefry4x32]

// Threefry2x64 is Threefry2x32 with words of 64 bits.
//
//parand:engine threefry2x64-20
type Threefry2x64 = Counter[uint64, threefry2x64]

// Threefry4x64 is Threefry2x64 with four words.
//
//parand:engine threefry4x64-20
type Threefry4x64 = Counter[uint64, threefry4x64]

type (
	threefry2x32 struct{}
	threefry4x32 struct{}
	threefry2x64 struct{}
	threefry4x64 struct{}
)

func (threefry2x32) Name() string { return "threefry2x32-20" }
func (threefry4x32) Name() string { return "threefry4x32-20" }
func (threefry2x64) Name() string { return "threefry2x64-20" }
func (threefry4x64) Name() string { return "threefry4x64-20" }

func (threefry2x32) Outputs() uint64 { return 2 }
func (threefry4x32) Outputs() uint64 { return 4 }
func (threefry2x64) Outputs() uint64 { return 2 }
func (threefry4x64) Outputs() uint64 { return 4 }

// Subsequence q of 2x32 runs into q+1 after 2^32 blocks.
func (threefry2x32) counter(subsequence, block uint64) [4]uint32 {
	return [4]uint32{uint32(block), uint32(block>>32 + subsequence)}
}

func (threefry4x32) counter(subsequence, block uint64) [4]uint32 {
	return [4]uint32{uint32(block), uint32(block >> 32), uint32(subsequence), uint32(subsequence >> 32)}
}

func (threefry2x64) counter(subsequence, block uint64) [4]uint64 {
	return [4]uint64{block, subsequence}
}

func (threefry4x64) counter(subsequence, block uint64) [4]uint64 {
	return [4]uint64{block, 0, subsequence}
}

func (f threefry2x32) Block(seed, subsequence, block uint64) [4]uint32 {
	return threefry2(f.counter(subsequence, block), key2[uint32](seed), rotations2x32())
}

func (f threefry4x32) Block(seed, subsequence, block uint64) [4]uint32 {
	return threefry4(f.counter(subsequence, block), key4[uint32](seed), rotations4x32())
}

func (f threefry2x64) Block(seed, subsequence, block uint64) [4]uint64 {
	return threefry2(f.counter(subsequence, block), key2[uint64](seed), rotations2x64())
}

func (f threefry4x64) Block(seed, subsequence, block uint64) [4]uint64 {
	return threefry4(f.counter(subsequence, block), key4[uint64](seed), rotations4x64())
}

func (f threefry2x32) Vectors(dst []uint32, seed, subsequence, block uint64) int {
	return simd.Threefry(dst, 2, f.counter(subsequence, block), extend(key2[uint32](seed), 2))
}

func (f threefry4x32) Vectors(dst []uint32, seed, subsequence, block uint64) int {
	return simd.Threefry(dst, 4, f.counter(subsequence, block), extend(key4[uint32](seed), 4))
}

func (f threefry2x64) Vectors(dst []uint32, seed, subsequence, block uint64) int {
	return simd.Threefry(dst, 2, f.counter(subsequence, block), extend(key2[uint64](seed), 2))
}

func (f threefry4x64) Vectors(dst []uint32, seed, subsequence, block uint64) int {
	return simd.Threefry(dst, 4, f.counter(subsequence, block), extend(key4[uint64](seed), 4))
}

// Rounds with four words take two rotations each.
func rotations2x32() [8]uint32 { return [8]uint32{13, 15, 26, 6, 17, 29, 16, 24} }
func rotations2x64() [8]uint32 { return [8]uint32{16, 42, 12, 31, 16, 32, 24, 21} }

func rotations4x32() [16]uint32 {
	return [16]uint32{10, 26, 11, 21, 13, 27, 23, 5, 6, 20, 17, 11, 25, 10, 18, 20}
}

func rotations4x64() [16]uint32 {
	return [16]uint32{14, 16, 52, 57, 23, 40, 5, 37, 25, 33, 46, 12, 58, 22, 32, 32}
}

func key2[W Word](seed uint64) [4]W { return [4]W{W(seed), W(seed >> 32)} }
func key4[W Word](seed uint64) [4]W {
	return [4]W{W(seed), W(seed >> 16), W(seed >> 32), W(seed >> 48)}
}

// extend appends the parity word to a key of n words.
func extend[W Word](key [4]W, n int) [5]W {
	extended := [5]W{key[0], key[1], key[2], key[3]}
	parity := uint64(0x1BD11BDAA9FC1A22) >> (64 - 32*wordsIn[W]())
	extended[n] = W(parity) ^ key[0] ^ key[1] ^ key[2] ^ key[3]
	return extended
}

func mix[W Word](a, b W, rotation uint32) (W, W) {
	width := uint32(32 * wordsIn[W]())
	return a + b, (b<<(rotation&(width-1)) | b>>(-rotation&(width-1))) ^ (a + b)
}

func threefry2[W Word](counter, key [4]W, rotations [8]uint32) [4]W {
	k := extend(key, 2)
	x0, x1 := counter[0]+k[0], counter[1]+k[1]
	for s := uint32(1); s <= 5; s++ {
		for round := range uint32(4) {
			x0, x1 = mix(x0, x1, rotations[(s-1)%2*4+round])
		}
		x0, x1 = x0+k[s%3], x1+k[(s+1)%3]+W(s)
	}
	return [4]W{x0, x1}
}

func threefry4[W Word](counter, key [4]W, rotations [16]uint32) [4]W {
	k := extend(key, 4)
	x0, x1, x2, x3 := counter[0]+k[0], counter[1]+k[1], counter[2]+k[2], counter[3]+k[3]
	for s := uint32(1); s <= 5; s++ {
		for round := range uint32(4) {
			r := (s-1)%2*8 + 2*round
			x0, x1 = mix(x0, x1, rotations[r])
			x2, x3 = mix(x2, x3, rotations[r+1])
			x1, x3 = x3, x1 // rocRAND swaps after every second round instead
		}
		x0, x1, x2, x3 = x0+k[s%5], x1+k[(s+1)%5], x2+k[(s+2)%5], x3+k[(s+3)%5]+W(s)
	}
	return [4]W{x0, x1, x2, x3}
}
