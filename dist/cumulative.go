package dist

import (
	"math"
	"math/bits"
)

// A cumulativeTable inverts a distribution on the integers from first on.
type cumulativeTable struct {
	// upper[i] is the last input that gives first+i.
	upper []uint64
	// guide[j] is the result for the first input whose top bits are j (Chen and
	// Asau, "On generating random variates from an empirical distribution", 1974).
	guide []uint32
	shift uint64
	first uint64
}

func newCumulativeTable(first uint64, weights []float64) cumulativeTable {
	units := make([]uint64, len(weights))
	heaviest, guideBits := shareOut(units, weights), max(10, bits.Len(uint(len(weights)))+2)
	t := cumulativeTable{guide: make([]uint32, 1<<guideBits+1), shift: uint64(64 - guideBits), first: first}
	last := uint64(math.MaxUint64)
	for i, n := range units {
		if n != 0 || i == heaviest {
			last += n
			t.upper = append(t.upper, last)
		} else if i < heaviest {
			t.first++
		}
	}
	i := 0
	for j := range 1 << guideBits {
		for t.upper[i] < uint64(j)<<t.shift {
			i++
		}
		t.guide[j] = uint32(i)
	}
	t.guide[1<<guideBits] = uint32(len(t.upper) - 1)
	return t
}

func (t *cumulativeTable) sample(w uint64) uint64 {
	j := uint32(w >> (t.shift & 63))
	low, high := t.guide[j], t.guide[j+1]
	for low < high {
		if middle := (low + high) >> 1; t.upper[middle] < w {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return t.first + uint64(low)
}
