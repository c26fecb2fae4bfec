package tally

import (
	"math/bits"

	"github.com/parand-go/parand/kernel"
)

// MaxCells is a power of two.
const MaxCells = 256

// A Sorter finds the cell of a value from its key; see package catalog.
type Sorter struct {
	// Ends holds the last key of each cell, and then the greatest key.
	Ends            [MaxCells]uint64
	Usual, IfTopBit uint64
	Width           int
	// Only every Stride-th value counts, from the First.
	First, Stride int
}

// cellOf has no branches, which would be taken at random.
func (s *Sorter) cellOf(value uint64) (cell uint64) {
	key := value ^ s.Usual ^ (s.Usual^s.IfTopBit)&-(value>>(s.Width-1))
	for step := uint64(MaxCells / 2); step > 0; step /= 2 {
		_, isBeyond := bits.Sub64(s.Ends[(cell+step-1)%MaxCells], key, 0)
		cell += step & -isBeyond
	}
	return cell % MaxCells
}

type unsigned interface {
	uint8 | uint16 | uint32 | uint64
}

// A device has that many threads, and sets of counts so that few of those wait for each other.
const deviceThreads, deviceSets = 1 << 18, 1 << 12

func countInThread[T unsigned](t *kernel.Thread, s *Sorter, values []T, counts []uint64) {
	own := counts[t.Index%deviceSets*MaxCells:]
	for i := s.First + int(t.Index)*s.Stride; i < len(values); i += deviceThreads * s.Stride {
		kernel.AtomicAdd(&own[s.cellOf(uint64(values[i]))], 1)
	}
}

//parand:kernel
func count8(t *kernel.Thread, s *Sorter, values []uint8, counts []uint64) {
	countInThread(t, s, values, counts)
}

//parand:kernel
func count16(t *kernel.Thread, s *Sorter, values []uint16, counts []uint64) {
	countInThread(t, s, values, counts)
}

//parand:kernel
func count32(t *kernel.Thread, s *Sorter, values []uint32, counts []uint64) {
	countInThread(t, s, values, counts)
}

//parand:kernel
func count64(t *kernel.Thread, s *Sorter, values []uint64, counts []uint64) {
	countInThread(t, s, values, counts)
}
