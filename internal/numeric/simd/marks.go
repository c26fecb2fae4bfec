package simd

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// wideLanes returns the 64-bit lanes in a register.
func wideLanes() int { return 1 << active }

// redoMarks has a bit for each value that a routine leaves to the Go, and starts a new byte with each vector.
type redoMarks [maxPiece / 2]byte

func (m *redoMarks) visit(at, n, lanes int, redo func(int)) {
	for vector := 0; vector < n/lanes; vector += 8 {
		for set := binary.LittleEndian.Uint64(m[vector:]); set != 0; set &= set - 1 {
			bit := bits.TrailingZeros64(set)
			redo(at + lanes*(vector+bit/8) + bit%8)
		}
	}
}

// StepValues is the most that a step takes. Steps are the functions named Each…, which are translated from package dist.
const StepValues = 256

// Whole returns how many of n values a step can take.
func Whole(n int) int { return wholeVectors(min(n, StepValues), 4) }

// Marks is redoMarks for a step.
type Marks [StepValues / 2]byte

// AndRest yields the marked indices, and then those from done up to n.
func (m *Marks) AndRest(done, n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for vector, lanes := 0, wideLanes(); vector*lanes < done; vector += 8 {
			for set := binary.LittleEndian.Uint64(m[vector:]); set != 0; set &= set - 1 {
				if bit := bits.TrailingZeros64(set); !yield(lanes*(vector+bit/8) + bit%8) {
					return
				}
			}
		}
		for i := done; i < n && yield(i); i++ {
		}
	}
}
