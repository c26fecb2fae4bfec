// Package simd holds the vector routines for the engine and the samplers.
//
// Each function handles as many leading values as fill whole vectors and returns their number,
// which is 0 without a vector unit. The caller does the rest with the portable Go that the routine
// equals bit for bit. A comment that says a routine "follows" a function names that portable Go.
package simd

//go:generate go run -C gen . -out ../asm_amd64.s

import (
	"fmt"
	"iter"
	"os"
	"slices"
)

// A Level is a set of vector instructions.
type Level int

// The levels. All have every routine, but AVX-512 leaves a few to AVX2.
const (
	None Level = iota
	NEON
	AVX2
	AVX512
)

var levelNames = []string{"none", "neon", "avx2", "avx512"}

func (l Level) String() string { return levelNames[l] }

var active, errEnvironment = capped(supported(), os.Getenv("PARAND_SIMD"))

// capped returns the best of the levels that is not above the named one.
func capped(levels []Level, limit string) (best Level, err error) {
	most := Level(slices.Index(levelNames, limit))
	if most < 0 {
		if most = AVX512; limit != "" {
			err = fmt.Errorf("PARAND_SIMD = %q, want none, neon, avx2 or avx512", limit)
		}
	}
	for _, level := range levels {
		if level <= most {
			best = level
		}
	}
	return best, err
}

// Active returns the level in use.
func Active() Level { return active }

// CheckEnvironment reports a PARAND_SIMD that names no level and was ignored.
func CheckEnvironment() error { return errEnvironment }

// rehearsing has AVX2 take the multiples of AVX-512, so that a processor without that
// finds a caller that counts on narrower vectors.
var rehearsing bool

// Levels returns the levels that this processor supports.
func Levels() []Level { return supported() }

// With runs f with the given level active. Nothing else may generate values meanwhile.
func With(level Level, f func()) {
	defer func(was Level) { active = was }(active)
	active = level
	f()
}

// EachLevel is With for each level in turn, for tests.
func EachLevel() iter.Seq[Level] {
	return func(yield func(Level) bool) {
		defer func(was Level) { active = was }(active)
		for _, level := range supported() {
			if active = level; !yield(level) {
				return
			}
		}
		if active == AVX2 {
			defer func() { rehearsing = false }()
			rehearsing = true
			yield(AVX2)
		}
	}
}

// maxPiece bounds the values in one call, since assembly cannot be pre-empted.
const maxPiece = 4096

// lanesOf scales the lanes that a routine has in AVX2. At one level all routines
// take the same multiples, also those that run narrower code.
func lanesOf(inAVX2 int) int {
	if active == AVX512 {
		return 2 * inAVX2
	}
	return inAVX2
}

// inPieces passes the leading whole vectors of n values to run, a piece at a
// time, and returns their number.
func inPieces(n, lanes int, run func(at, n int)) int {
	n = wholeVectors(n, lanes)
	for at := 0; at < n; at += maxPiece {
		run(at, min(n-at, maxPiece))
	}
	return n
}

func wholeVectors(n, lanes int) int {
	switch {
	case active == None:
		return 0
	case rehearsing:
		return n &^ (2*lanes - 1)
	}
	return n &^ (lanesOf(lanes) - 1)
}
