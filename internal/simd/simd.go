// Package simd holds the vector routines for the engine and the samplers.
//
// Each function handles as many leading values as fill whole vectors and
// returns their number, which is 0 without a vector unit. The caller does the
// rest with the portable Go that the routine equals bit for bit.
package simd

//go:generate go run -C gen . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -fallback ../avx2_other.go -pkg simd

import (
	"fmt"
	"iter"
	"os"
	"slices"
)

// A Level is a set of vector instructions.
type Level int

// The levels, each of which includes those before it.
const (
	None Level = iota
	AVX2
)

var levelNames = []string{"none", "avx2", "avx512"}

func (l Level) String() string { return levelNames[l] }

var active, errEnvironment = capped(supported(), os.Getenv("PARAND_SIMD"))

func capped(best Level, limit string) (Level, error) {
	if limit == "" {
		return best, nil
	}
	i := slices.Index(levelNames, limit)
	if i < 0 {
		return best, fmt.Errorf("PARAND_SIMD = %q, want none, avx2 or avx512", limit)
	}
	return min(best, Level(i)), nil
}

// Active returns the level in use.
func Active() Level { return active }

// CheckEnvironment reports a PARAND_SIMD that names no level and was ignored.
func CheckEnvironment() error { return errEnvironment }

// EachLevel makes each level of this processor active in turn. It is for tests,
// and nothing else may generate values meanwhile.
func EachLevel() iter.Seq[Level] {
	return func(yield func(Level) bool) {
		defer func(was Level) { active = was }(active)
		for level := range supported() + 1 {
			if active = level; !yield(level) {
				return
			}
		}
	}
}

// maxPiece bounds the values in one call, since assembly cannot be pre-empted.
const maxPiece = 4096

// inPieces passes the leading whole vectors of n values to run, a piece at a
// time, and returns their number.
func inPieces(n, lanes int, run func(at, n int)) int {
	if active == None {
		return 0
	}
	n &^= lanes - 1
	for at := 0; at < n; at += maxPiece {
		run(at, min(n-at, maxPiece))
	}
	return n
}
