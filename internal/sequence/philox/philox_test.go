package philox

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/numeric/simd"
)

// The answers are from Random123 1.14.0, its published vectors included.
func TestBlockKnownAnswers(t *testing.T) {
	text, err := os.ReadFile("testdata/blocks.jsonl")
	if err != nil || len(text) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	pair := func(words []string) uint64 {
		n, err := strconv.ParseUint(words[1]+words[0], 16, 64)
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	for line := range strings.Lines(string(text)) {
		var v struct{ Counter, Key, Out []string }
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		if low, high := block64(pair(v.Key), pair(v.Counter), pair(v.Counter[2:])); low != pair(v.Out) || high != pair(v.Out[2:]) {
			t.Errorf("got %016x %016x for %s", low, high, line)
		}
	}
}

func TestWordsEqualBlocks(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for level := range simd.EachLevel() {
		for n := range 400 {
			seed, stream, position := r.Uint64(), r.Uint64(), r.Uint64()>>1
			if n%2 == 0 {
				position = (position | (1<<34 - 1)) - r.Uint64N(200) // just before a carry
			}
			if n%50 == 49 {
				n *= 100 // several calls of the assembly
			}
			got := make([]uint32, n+1)
			Words(got[:n], seed, stream, position)
			for i, word := range got[:n] {
				at := position + uint64(i)
				var want [4]uint32
				if want[0], want[1], want[2], want[3] = Block(seed, at/4, stream); word != want[at%4] || got[n] != 0 {
					t.Fatalf("SIMD %v: word %d of %d from position %d is wrong", level, i, n, position)
				}
			}
		}
	}
}
