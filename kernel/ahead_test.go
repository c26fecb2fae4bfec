package kernel_test

import (
	"math/rand/v2"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/sequence/philox"
	"github.com/parand-go/parand/kernel"
)

func TestWorkingAheadKeepsEachThreadsWords(t *testing.T) {
	for _, mostDraws := range []int{2, 9, 40, 700} {
		err := kernel.Run(parand.New(1), kernel.Range{Start: 1<<32 - 150, End: 1<<32 + 150}, func(thread *kernel.Thread) {
			r, want := rand.New(rand.NewPCG(thread.Index, 2)), philox.NewStream(thread.Seed, thread.Index, 0)
			saved, wantSaved := thread.Rand, want
			for range r.IntN(mostDraws + 1) {
				same := true
				switch choice := r.IntN(100); {
				case choice < 48:
					same = thread.Rand.Uint64() == want.Uint64()
				case choice < 96:
					same = thread.Rand.Uint32() == want.Uint32()
				case choice == 96:
					words := r.Uint64() >> r.IntN(64)
					thread.Rand.Skip(words)
					want.Skip(words)
				case choice == 97:
					same = saved.Uint64() == wantSaved.Uint64()
				default:
					thread.Rand, want, saved, wantSaved = saved, wantSaved, thread.Rand, want
				}
				if !same {
					panic("a word differs from the stream's")
				}
			}
		})
		if err != nil {
			t.Errorf("up to %d draws: %v", mostDraws, err)
		}
	}
}
