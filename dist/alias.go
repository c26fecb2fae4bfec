package dist

import (
	"math"
	"math/bits"

	"github.com/parand-go/parand/internal/simd"
)

// An aliasTable picks one of its columns with given probabilities, from 64 bits
// and one load (Walker, "An efficient method for generating discrete random
// variables with general distributions", 1977).
//
// Its length is a power of two. The low bits of the input name a column, and
// those of an entry its alias. The column stands if the input's other bits are
// less than the entry's. The comparison is signed, which is all that AVX2 has.
type aliasTable []int64

func (t aliasTable) pick(w uint64) uint32 {
	mask := uint32(len(t) - 1)
	entry := t[uint32(w)&mask]
	if int64(w|uint64(mask)) < entry {
		return uint32(w) & mask
	}
	return uint32(entry) & mask
}

// newAliasTable returns a table in which each column's probability is its share
// of the weights, rounded to a multiple of 2^-64, and the last column that can
// be drawn.
func newAliasTable(weights []float64) (table aliasTable, last int) {
	columnBits := max(1, bits.Len(uint(len(weights)-1)))
	table = make(aliasTable, 1<<columnBits)
	units := make([]uint64, len(table))
	heaviest := shareOut(units, weights)
	for last = len(weights) - 1; last > heaviest && units[last] == 0; {
		last--
	}
	set := func(column int, own uint64, alias int) {
		table[column] = int64(own<<columnBits|uint64(alias)) ^ math.MinInt64
	}
	if units[heaviest] == 0 { // it has all 2^64
		for column := range table {
			set(column, 0, heaviest)
		}
		return table, last
	}

	// Each column short of its capacity is topped up from a donor. A donor that
	// falls short behind the sweep is topped up at once. The sums are exact, so
	// a donor is always found, and what remains is exactly full.
	capacity := uint64(1) << (64 - columnBits)
	for column := range table {
		set(column, 0, column)
	}
	donor := 0
	for next := range table {
		for column := next; column <= next && units[column] < capacity; column = donor {
			for units[donor] <= capacity {
				donor++
			}
			set(column, units[column], donor)
			units[donor] -= capacity - units[column]
			units[column] = capacity
		}
	}
	return table, last
}

// shareOut divides 2^64 units in proportion to the weights. The heaviest, which
// it returns, takes up the rounding.
func shareOut(units []uint64, weights []float64) (heaviest int) {
	var sum, lost float64 // Kahan's compensated sum
	for i, w := range weights {
		if w > weights[heaviest] {
			heaviest = i
		}
		next := sum + (w - lost)
		sum, lost = next, (next-sum)-(w-lost)
	}
	scale := 0x1p64 / sum
	for i, w := range weights {
		if i != heaviest {
			units[i] = uint64(math.Round(float64(w * scale)))
			units[heaviest] -= units[i]
		}
	}
	return heaviest
}

// An aliasSampler draws consecutive integers from first on.
type aliasSampler struct {
	table aliasTable
	first uint64
}

func (s *aliasSampler) sample(w uint64) uint64 { return s.first + uint64(s.table.pick(w)) }

func fillAlias[T Integer](s *aliasSampler, dst []T, words []uint32) {
	for i := simd.Alias(dst, words, s.table, s.first); i < len(dst); i++ {
		dst[i] = T(s.sample(word64(words, i)))
	}
}
