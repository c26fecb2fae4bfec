// Package randprog generates random Go programs in the subset that the kernel
// translator accepts, so that a test can compare Go with the translated C.
// The programs avoid what Go leaves open, such as fused products, the bits of
// a NaN and the order of a read and a call, so any difference is a bug.
package randprog

import (
	"fmt"
	"go/format"
	"math/rand/v2"
	"strings"
)

// Words is the length of a program's input and of its output.
const Words = 16

// Source returns a gofmt-clean Go file of package main, without func main,
// with n functions P0 … P(n-1) and all they need. Each has the signature
//
//	func(in []uint64, out []uint64)
//
// and sets out from in alone. The text of a program depends only on the seed
// and its number.
func Source(seed uint64, n int) string {
	var text strings.Builder
	text.WriteString(prelude)
	for i := range n {
		g := generator{
			Rand:     rand.New(rand.NewPCG(seed, uint64(i))),
			prefix:   fmt.Sprintf("p%d", i),
			mayPanic: MayPanic(i),
		}
		text.WriteString(g.program(fmt.Sprintf("P%d", i)))
	}
	formatted, err := format.Source([]byte(text.String()))
	if err != nil {
		panic(fmt.Sprintf("randprog: seed %d gives bad syntax: %v", seed, err))
	}
	return string(formatted)
}

// MayPanic reports whether program i is meant to panic on a small share of
// its inputs. The others never panic.
func MayPanic(i int) bool { return i%4 == 3 }

const prelude = `package main

import (
	"math"
	"math/bits"
)

type integer interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~int | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uint
}

type float interface{ ~float32 | ~float64 }

// mix scrambles h before it adds x, which may derive from h and would cancel it.
func mix(h, x uint64) uint64 { return bits.RotateLeft64(h*0x9e3779b97f4a7c15, 29) + x + 1 }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func nonzero[I integer](x I) I {
	if x == 0 {
		return 3
	}
	return x
}

func notNaN[F float](x F) F {
	if math.IsNaN(float64(x)) {
		return 1234.5
	}
	return x
}

func between[F float](x F, low, high float64) F {
	if low < float64(x) && float64(x) < high {
		return x
	}
	return 42.5
}
`
