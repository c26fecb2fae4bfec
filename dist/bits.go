package dist

import "github.com/parand-go/parand/internal/numeric/simd"

// Bits is the uniform distribution on all values of an integer type.
//
// A 32-bit value is one word and a 64-bit value two. A narrower value is the top
// bits of one word.
type Bits[T Sized] struct {
	builtin[*Bits[T]]
	narrow topBits
}

// NewBits returns the distribution of random bits.
//
//parand:distribution bits
//parand:summary random bits
//parand:type u32
//parand:range all values of the type
//parand:method the words themselves; the top bits of a word for 8 and 16 bits
//parand:words 1; 2 for 64 bits
//parand:numpy `bytes`
func NewBits[T Sized]() *Bits[T] {
	d := new(Bits[T])
	if d.words = 2; sizeOf[T]() < 8 {
		d.words, d.narrow.shift = 1, uint32(32-8*sizeOf[T]())
	}
	d, _ = finish(d, nil, "bits")
	return d
}

func (d *Bits[T]) traits() info {
	if sizeOf[T]() == 8 {
		return info{Sampler: new(bits64), Raw: true, Even: true}
	}
	return info{Sampler: &d.narrow, Raw: sizeOf[T]() == 4, Even: true}
}

// Inverse implements [Invertible]. It returns d itself. Signed values increase as unsigned ones.
func (d *Bits[T]) Inverse() Distribution[T] { return d }

// Map implements [Distribution].
func (d *Bits[T]) Map(dst []T, words []uint32) {
	if sizeOf[T]() == 8 {
		for i := range dst {
			dst[i] = T(new(bits64).sample(word64(words, i)))
		}
		return
	}
	for i := simd.TopBits(dst, words, d.narrow.shift); i < len(dst); i++ {
		dst[i] = T(d.narrow.sample(words[i]))
	}
}

func (d *Bits[T]) value(first, _ uint64) T {
	if sizeOf[T]() == 8 {
		return T(first)
	}
	return T(d.narrow.sample(uint32(first)))
}

func (d *Bits[T]) quantile(u uint64) T { return d.value(topWords(u, d.words)) }

//parand:sampler tuned
type topBits struct{ shift uint32 }

func (s *topBits) sample(w uint32) uint32 { return w >> (s.shift & 31) }

//parand:sampler tuned fullwidth
type bits64 struct{}

func (*bits64) sample(w uint64) uint64 { return w }
