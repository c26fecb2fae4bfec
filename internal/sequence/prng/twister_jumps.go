package prng

import (
	"sync"

	"github.com/parand-go/parand/internal/numeric/gf2"
)

// A jump over n words is the polynomial x^n, modulo the twister's characteristic polynomial. Working
// one out takes ten times as long as applying it.

// A recent keeps the last thing that it made. There are too many twisters and strides to keep all.
type recent[K comparable, V any] struct {
	mu    sync.Mutex
	key   K
	value V
}

func (r *recent[K, V]) get(key K, build func() V) V {
	r.mu.Lock()
	known, value := r.key == key, r.value
	r.mu.Unlock()
	if !known {
		value = build()
		r.mu.Lock()
		r.key, r.value = key, value
		r.mu.Unlock()
	}
	return value
}

type stride struct {
	polynomial *byte
	words      uint64
}

var (
	recentJump  recent[stride, gf2.Large]
	recentTable recent[*byte, []twisterJump]
)

// jumpOver is quick for a program that moves on by the same stride each time, as fills of one buffer on a GPU do.
func jumpOver(p gf2.Large, words uint64) gf2.Large {
	return recentJump.get(stride{&p[0], words}, func() gf2.Large { return gf2.NewLargeModulus(p).Power(gf2.Large{2}, words) })
}

// A TwisterJob is the argument of a twister's GPU kernel. Block of threads b starts b strides on.
type TwisterJob[T Twist] struct {
	twist  T
	window [maxTwisterSize]uint32
	// jumps[15·k + d − 1] jumps over d·16^k strides.
	jumps []twisterJump
}

// A twisterJump has a bit for each term.
type twisterJump [maxTwisterSize]uint32

// jumpTable serves blocks whose numbers have so many hexadecimal digits.
func jumpTable(modulus *gf2.LargeModulus, stride gf2.Large, digits int) []twisterJump {
	table := make([]twisterJump, 15*digits)
	for i, jump := 0, stride; i < len(table); i++ {
		for term := range jump.Terms() {
			table[i][term/32] |= 1 << (term % 32)
		}
		if jump = modulus.Product(jump, stride); i%15 == 14 {
			stride = jump
		}
	}
	return table
}

// launch takes up to 2^32 words.
func (e *twister[T]) launch(words uint64) Launch {
	const blockWords = 1 << 20 // making them takes a block about as long as a jump
	job := &TwisterJob[T]{twist: e.twist}
	if copy(job.window[:], e.window()); words > blockWords {
		p := e.polynomial()
		job.jumps = recentTable.get(&p[0], func() []twisterJump {
			modulus := gf2.NewLargeModulus(p)
			return jumpTable(modulus, modulus.Power(gf2.Large{2}, blockWords), 3)
		})
	}
	return Launch{Argument: job, Threads: (words + blockWords - 1) / blockWords, ThreadWords: min(words, blockWords)}
}
