package dist

import (
	"math"
	"math/bits"
)

// A cumulativeTable inverts a distribution on the integers from first on.
//
//parand:sampler tuned
type cumulativeTable struct {
	// upper[i] is the last input that gives first+i.
	upper []uint64
	// A cell is the inputs with the same top bits. guide has the least and the
	// greatest result of each, as halves (Chen and Asau, "On generating random
	// variates from an empirical distribution", 1974).
	guide []uint64
	shift uint64
	first uint64
}

// newCumulativeTable takes over units, which add up to 2^64. That wraps to 0 if the one
// at certain has all.
func newCumulativeTable(first uint64, units []uint64, certain int) cumulativeTable {
	guideBits := min(max(10, bits.Len(uint(len(units)))+2), 22)
	low, high := trimZeros(units, certain)
	t := cumulativeTable{units[low : high+1], make([]uint64, 1<<guideBits), uint64(64 - guideBits), first + uint64(low)}
	last := uint64(math.MaxUint64)
	for i, n := range t.upper {
		last += n
		t.upper[i] = last
	}
	var result uint32
	resultFor := func(w uint64) uint32 {
		for t.upper[result] < w {
			result++
		}
		return result
	}
	for cell := range uint64(len(t.guide)) {
		low := resultFor(cell << t.shift)
		t.guide[t.indexOf(cell<<t.shift)] = uint64(resultFor((cell+1)<<t.shift-1))<<32 | uint64(low)
	}
	return t
}

// cellOf moves the top five bits to the bottom. Any 32 Sobol points in a row differ
// in those, and a GPU would otherwise fetch all their entries from one bank of its cache.
func cellOf(top uint32, shift uint64, cells int) uint32 {
	return top>>(shift&31)<<5&uint32(cells-1) | top>>27
}

func (t *cumulativeTable) indexOf(w uint64) uint32 {
	return cellOf(uint32(w>>32), t.shift, len(t.guide))
}

// fill is sample for many values. It settles a cell of two results without a branch.
func (t *cumulativeTable) fill(dst []uint64, words []uint32) {
	guide, upper, shift, first := t.guide, t.upper, t.shift, t.first
	for i, pair := range pairs(words[:2*len(dst)]) {
		w := uint64(pair[1])<<32 | uint64(pair[0])
		entry := guide[cellOf(pair[1], shift, len(guide))]
		_, isPast := bits.Sub64(upper[uint32(entry)], w, 0)
		if dst[i] = first + uint64(uint32(entry)) + isPast; uint32(entry>>32)-uint32(entry) > 1 {
			dst[i] = t.sample(w)
		}
	}
}

func (t *cumulativeTable) sample(w uint64) uint64 {
	entry := t.guide[t.indexOf(w)]
	low, high := uint32(entry), uint32(entry>>32)
	for low < high {
		if middle := (low + high) >> 1; t.upper[middle] < w {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return t.first + uint64(low)
}
