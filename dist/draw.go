package dist

import (
	"errors"

	"github.com/parand-go/parand/internal/core/distinfo"
)

// A Source gives random words: a *parand.Generator, a kernel's &t.Rand, a
// pointer to an engine of package
// engine, or a *rand.Rand.
type Source interface {
	Uint32() uint32
	Uint64() uint64
}

// Drawable is satisfied by each distribution D of this package whose values are T,
// and not by a type that embeds one.
type Drawable[T Number, D any] interface {
	Distribution[T]
	distinfo.Holder
	is(D)
	// wordsToDraw is Words, as a constant where T decides it.
	wordsToDraw() int
	// value is Map for one value, whose words start at the low end of first.
	value(first, second uint64) T
}

// DrawableInverse is satisfied by each [Drawable] distribution that is also [Invertible].
type DrawableInverse[T Number, D any] interface {
	Drawable[T, D]
	quantile(u uint64) T
}

func (*builtin[D]) is(D)               {}
func (b *builtin[D]) wordsToDraw() int { return b.words }

var errNotBuilt = errors.New("dist: the distribution did not come from a constructor")

// Draw returns the value of d for the next words of source. It calls Uint32 if d takes one word,
// and otherwise calls Uint64 for each two words. If source is a kernel's Rand or an engine with
// 32-bit outputs, the values equal those of a fill from that sequence.
func Draw[T Number, S Source, D Drawable[T, D]](source S, d D) T {
	if d.Words() == 0 {
		panic(errNotBuilt)
	}
	return d.value(take(source, d.wordsToDraw()))
}

// Quantile returns the value of d's Inverse at the probability u/2^64. An Inverse that takes one
// word uses only the top 32 bits of u.
func Quantile[T Number, D DrawableInverse[T, D]](d D, u uint64) T {
	if d.Words() == 0 {
		panic(errNotBuilt)
	}
	return d.quantile(u)
}

func take[S Source](source S, words int) (first, second uint64) {
	if words == 1 {
		return uint64(source.Uint32()), 0
	}
	if first = source.Uint64(); words == 4 {
		second = source.Uint64()
	}
	return first, second
}

// topWords returns the words of a fraction that starts with the bits of u.
func topWords(u uint64, words int) (first, second uint64) {
	switch words {
	case 1:
		return u >> 32, 0
	case 2:
		return u, 0
	}
	return 0, u
}
