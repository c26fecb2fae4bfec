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
// those of its entry an alias. The column stands if the input is less than the
// entry, as signed numbers, which is the only comparison that AVX2 has.
type aliasTable struct {
	entries []int64
	// mask is len(entries)−1. A GPU compiler that cannot see this makes pick one
	// instruction shorter.
	mask uint32
}

func (t *aliasTable) pick(w uint64) uint32 {
	column := uint32(w) & uint32(len(t.entries)-1)
	if entry := t.entries[column]; int64(w) >= entry {
		return uint32(entry) & t.mask
	}
	return column
}

// set makes a column stand for own of its inputs, and give its alias for the
// rest. A column before its alias wins the tie, so its own must be at least 1.
func (t *aliasTable) set(column int, own uint64, alias int) {
	if column < alias {
		own--
	}
	t.entries[column] = int64(own*uint64(len(t.entries))+uint64(alias)) ^ math.MinInt64
}

// newAliasTable gives each weight its share of the probability, rounded to a
// multiple of 2^-64. Only those from first to last get any, and column 0 stands
// for first. No share between them may round to zero.
func newAliasTable(weights []float64) (table aliasTable, first, last int) {
	units := make([]uint64, len(weights))
	heaviest := shareOut(units, weights)
	for first < heaviest && units[first] == 0 {
		first++
	}
	for last = len(units) - 1; last > heaviest && units[last] == 0; {
		last--
	}
	columnBits := max(1, bits.Len(uint(last-first)))
	table = aliasTable{make([]int64, 1<<columnBits), 1<<columnBits - 1}
	units = append(units[first:last+1], make([]uint64, len(table.entries)-(last+1-first))...)
	for column := range units {
		table.set(column, 0, min(column, last-first))
	}
	if first == last {
		return table, first, last // its 2^64 units have wrapped to 0
	}

	// Each column short of its capacity is topped up from a donor. A donor that
	// falls short behind the sweep is topped up at once. The sums are exact, so
	// a donor is always found, and what remains is exactly full.
	capacity := uint64(1) << (64 - columnBits)
	donor := 0
	for next := range units {
		for column := next; column <= next && units[column] < capacity; column = donor {
			for units[donor] <= capacity {
				donor++
			}
			table.set(column, units[column], donor)
			units[donor] -= capacity - units[column]
			units[column] = capacity
		}
	}
	return table, first, last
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
	for i := simd.Alias(dst, words, s.table.entries, s.first); i < len(dst); i++ {
		dst[i] = T(s.sample(word64(words, i)))
	}
}
