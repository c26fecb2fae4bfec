// Package dist provides probability distributions for package parand and package gpu.
//
// A distribution is a pure function from a fixed number of 32-bit words to one value. Its
// constructor checks the parameters once; the result is immutable and safe to share. No
// distribution is replaced by an approximation. The only error comes from finite precision, and
// each distribution states it. The width of an integer type never changes the values, except for
// Bits; a type too narrow for them is an error.
//
// [Draw] takes one value at a time from a [Source]. Functions such as [DrawGamma] take the
// parameters on each call. Kernels can call both; see package kernel.
//
// A value that would overflow becomes the largest finite float. In a distribution of positive
// values, a value that would round to 0 becomes the smallest positive float. Shapes and degrees of
// freedom run from 1e-300 to 1e300. A shape or a scale may be 0 where that leaves a single finite
// value. Unless a distribution says otherwise, its float32 value is its
// float64 value, rounded.
//
// A distribution prints as the command line spells it, such as "gamma shape=2 scale=1". A bad
// parameter gives a [*ParameterError].
//
// Where two words make 64 bits, the first is the low half.
package dist

//go:generate go run ../internal/tools/gencatalog

import (
	"math"
	"unsafe"
)

// Float is a floating-point type.
type Float interface{ ~float32 | ~float64 }

// Integer is an integer type. The [Half] types satisfy it too, so constructors refuse them at run
// time.
type Integer interface{ Sized | ~int | ~uint }

// Sized is an integer type that has the same width on every machine.
type Sized interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Number is a type that a distribution can produce.
type Number interface{ Integer | Float }

// A Distribution turns uniformly random words into values. Programs may
// implement it for use on the CPU.
type Distribution[T Number] interface {
	// Words returns how many words make one value: at least 1, and always the same.
	Words() int

	// Map sets each dst[i] from words[i*Words():(i+1)*Words()] and nothing else.
	// It must not change or keep words, and may be called from many goroutines
	// at once.
	Map(dst []T, words []uint32)
}

// An Invertible is a distribution that has a quantile function, which is what quasi-random points
// need. Every scalar distribution of this package is one.
//
// A quantile that has no formula comes from a table of polynomials (Derflinger, Hörmann and Leydold,
// "Random variate generation by numerical inversion when only the density is known", 2010), and never
// decreases. At its value for a probability u, the distribution function is within 1e-12 of u, and the
// nearer tail is right to a relative 1e-6 down to 2^-65. Where floats are too far apart for that, the value
// is within a few floats. A count is exact unless u is that near to a step of the distribution function, or
// the count is above 2^51, where it too is within a few floats.
type Invertible[T Number] interface {
	Distribution[T]

	// Inverse returns the same law as a distribution whose value never decreases
	// as its words, read as one number with the lowest word first, increase.
	// A float may step back by its rounding error.
	Inverse() Distribution[T]
}

func abs32(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func sizeOf[T Number]() uintptr { return unsafe.Sizeof(T(0)) }

func largest[T Integer]() uint64 {
	unsigned := uint64(math.MaxUint64) >> (64 - 8*sizeOf[T]())
	if ^T(0) < 0 {
		return unsigned >> 1
	}
	return unsigned
}

// as views the memory of xs as equally many values of a type that is no wider.
func as[To, From Number](xs []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(xs))), len(xs))
}

// floatWords returns how many words have as many bits as T.
func floatWords[T Float]() int {
	if sizeOf[T]() == 4 {
		return 1
	}
	return 2
}

// word64 returns the ith pair of words.
func word64(words []uint32, i int) uint64 { return uint64(words[2*i+1])<<32 | uint64(words[2*i]) }

// word128 returns the ith four words.
func word128(words []uint32, i int) (first, second uint64) {
	return word64(words, 2*i), word64(words, 2*i+1)
}
