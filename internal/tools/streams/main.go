// Command streams writes, without end, the words of one of the constructions that parand adds to
// its engines, for a battery of statistical tests to read. See docs/evidence.md.
package main

import (
	"encoding/binary"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/sequence/philox"
	"github.com/parand-go/parand/kernel"
)

const batch = 1 << 16 // words

// A stream fills batch number n.
type stream func(words []uint32, n uint64)

var streams = map[string]func() stream{
	"streams": func() stream {
		return inTurn(func(i uint64) *parand.Generator { return parand.New(1, parand.WithStream(i)) })
	},
	"seeds":   func() stream { return inTurn(func(i uint64) *parand.Generator { return parand.New(i) }) },
	"split":   func() stream { return inTurn(parand.New(1).Split) },
	"threads": func() stream { return firstDraws },
	"retries": func() stream { return retries },
	"lanes":   laneByLane,
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// inTurn takes one word each from 64 neighbouring generators, and moves on to the next 64 with each batch.
func inTurn(generator func(i uint64) *parand.Generator) stream {
	const neighbours = 64
	own := make([]uint32, batch/neighbours)
	return func(words []uint32, n uint64) {
		for i := range neighbours {
			check(parand.Fill(generator(n*neighbours+uint64(i)), own, dist.NewBits[uint32]()))
			for j, w := range own {
				words[j*neighbours+i] = w
			}
		}
	}
}

// firstDraws has the first two words of each thread of one launch.
func firstDraws(words []uint32, n uint64) {
	threads := kernel.Range{Start: n * batch / 2, End: (n + 1) * batch / 2}
	check(kernel.Run(parand.New(1, parand.WithThreads(1)), threads, func(t *kernel.Thread) {
		i := 2 * (t.Index - threads.Start)
		words[i], words[i+1] = t.Rand.Uint32(), t.Rand.Uint32()
	}))
}

// retries has the 64 bits that a sampler rejects, and then its next three blocks.
func retries(words []uint32, n uint64) {
	const each = 16
	first := make([]uint64, 2*batch/each)
	check(parand.Fill(parand.New(1, parand.WithStream(n)), first, dist.NewBits[uint64]()))
	words = words[:0]
	add := func(a, b uint64) { words = append(words, uint32(a), uint32(a>>32), uint32(b), uint32(b>>32)) }
	for pair := range slices.Chunk(first, 2) {
		add(pair[0], pair[1])
		for attempt := range uint32(3) {
			add(philox.Retry(pair[0], pair[1]*(n&1), attempt)) // a sampler of two words has 0 for the others
		}
	}
}

// laneByLane reads the 32 lanes of each tile of xoshiro256++, one after the other.
func laneByLane() stream {
	const tileWords, rowWords, turnWords = 8192, 128, 4
	g, err := parand.TiledXoshiro.New(1, parand.WithThreads(1))
	check(err)
	tile := make([]uint32, tileWords)
	return func(words []uint32, _ uint64) {
		for len(words) > 0 {
			check(parand.Fill(g, tile, dist.NewBits[uint32]()))
			for lane := range rowWords / turnWords {
				for at := lane * turnWords; at < tileWords; at += rowWords {
					*(*[turnWords]uint32)(words), words = [turnWords]uint32(tile[at:]), words[turnWords:]
				}
			}
		}
	}
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || streams[os.Args[1]] == nil {
		log.Fatalf("want one of %v", slices.Sorted(maps.Keys(streams)))
	}
	fill, words, bytes := streams[os.Args[1]](), make([]uint32, batch), make([]byte, 4*batch)
	for n := uint64(0); ; n++ {
		fill(words, n)
		for i, w := range words {
			binary.LittleEndian.PutUint32(bytes[4*i:], w)
		}
		_, err := os.Stdout.Write(bytes)
		check(err)
	}
}
