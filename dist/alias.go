package dist

import (
	"math"
	"math/bits"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// An aliasTable picks one of its columns with given probabilities, from 64 bits
// and one load (Walker, "An efficient method for generating discrete random
// variables with general distributions", 1977).
//
// Its length is a power of two. The low bits of the input name a column, and
// those of its entry an alias. The column stands if the input, with the bits of ties set, is less than
// the entry as signed numbers, which is the only comparison that AVX2 has.
type aliasTable struct {
	entries []int64
	// mask is len(entries)−1. A GPU compiler that cannot see this makes pick one
	// instruction shorter.
	mask uint32
	// ties is mask, so that only the high bits decide, or 0 if the entries allow for the low ones.
	ties uint32
}

func (t *aliasTable) pick(w uint64) uint32 {
	column := uint32(w) & uint32(len(t.entries)-1)
	if entry := t.entries[column]; int64(w|uint64(t.ties)) >= entry {
		return uint32(entry) & t.mask
	}
	return column
}

// set makes a column stand for own of its inputs, and give its alias for the rest.
func (t *aliasTable) set(column int, own uint64, alias int) {
	t.entries[column] = int64(own*uint64(len(t.entries))+uint64(alias)) ^ math.MinInt64
}

// newAliasTable gives each weight its share of the probability, rounded to a
// multiple of 2^-64. Only those from first to last get any, and column 0 stands
// for first.
func newAliasTable(weights []float64) (table aliasTable, first, last int) {
	units := make([]uint64, len(weights), 1<<max(1, bits.Len(uint(len(weights)-1))))
	first, last = trimZeros(units, shareOut(units, weights))
	columnBits := max(1, bits.Len(uint(last-first)))
	table = aliasTable{make([]int64, 1<<columnBits), 1<<columnBits - 1, 1<<columnBits - 1}
	kept := copy(units, units[first:last+1])
	units = units[:len(table.entries)]
	clear(units[kept:])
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
	table.dropTies()
	return table, first, last
}

// dropTies changes no pick. Without ties, a column below its alias stands for one more input, so
// it must give one up. One that has none, for a weight of 0, cannot.
func (t *aliasTable) dropTies() {
	for column, entry := range t.entries {
		if t.isBelowAlias(column) && entry|int64(t.mask) == math.MinInt64|int64(t.mask) {
			return
		}
	}
	for column := range t.entries {
		if t.isBelowAlias(column) {
			t.entries[column] -= int64(len(t.entries))
		}
	}
	t.ties = 0
}

func (t *aliasTable) isBelowAlias(column int) bool {
	return uint32(column) < uint32(t.entries[column])&t.mask
}

// units returns how many inputs give each column, modulo 2^64.
func (t *aliasTable) units() []uint64 {
	units, columnBits := make([]uint64, len(t.entries)), bits.Len32(t.mask)
	for column, entry := range t.entries {
		own := uint64(entry^math.MinInt64) >> columnBits
		if t.ties == 0 && t.isBelowAlias(column) {
			own++
		}
		units[column] += own
		units[uint32(entry)&t.mask] += 1<<(64-columnBits) - own
	}
	return units
}

// trimZeros returns the first and the last index that has any units, counting the one at kept.
func trimZeros(units []uint64, kept int) (first, last int) {
	for first < kept && units[first] == 0 {
		first++
	}
	for last = len(units) - 1; last > kept && units[last] == 0; {
		last--
	}
	return first, last
}

// shareOut divides 2^64 units in proportion to the weights. Less than half a unit is none.
// Other rounding is carried on to the next, and the heaviest, which it returns, takes up what is left.
func shareOut(units []uint64, weights []float64) (heaviest int) {
	for i, w := range weights {
		if w > weights[heaviest] {
			heaviest = i
		}
	}
	toUnit := unitScale(weights[heaviest])
	var sum, lost float64 // Kahan's compensated sum
	for _, w := range weights {
		w = float64(w * toUnit)
		next := sum + (w - lost)
		sum, lost = next, (next-sum)-(w-lost)
	}
	scale, carried := 0x1p64/sum, 0.0
	for i, w := range weights {
		if share := float64(w * toUnit * scale); i != heaviest && share >= 0.5 {
			rounded := math.RoundToEven(share + carried)
			units[i], carried = uint64(rounded), approx.Clamp(carried+(share-rounded), -0.5, 0.5)
			units[heaviest] -= units[i]
		}
	}
	return heaviest
}

// unitScale returns a power of two that keeps sums of weights up to heaviest clear of
// overflow and underflow.
func unitScale(heaviest float64) float64 {
	_, exponent := math.Frexp(heaviest)
	return math.Ldexp(1, -min(max(exponent, -1000), 1000))
}

// An aliasSampler draws consecutive integers from first on.
//
//parand:sampler tuned
//parand:curand xorwow philox4x32-10 mrg32k3a mtgp32 mt19937
//parand:widen *(w)
type aliasSampler struct {
	table aliasTable
	first uint64
}

func (s *aliasSampler) sample(w uint64) uint64 { return s.first + uint64(s.table.pick(w)) }

// A tielessAlias is an aliasSampler whose ties are 0, which saves a GPU 3%.
//
//parand:sampler tuned
type tielessAlias aliasSampler

//nolint:unused // genkernels translates it
func (s *tielessAlias) sample(w uint64) uint64 {
	table := aliasTable{s.table.entries, s.table.mask, 0}
	return s.first + uint64(table.pick(w))
}

// faster is for the field of that name in a handle.
func (s *aliasSampler) faster() any {
	if s.table.ties != 0 {
		return nil
	}
	return (*tielessAlias)(s)
}

func fillAlias[T Integer](s *aliasSampler, dst []T, words []uint32) {
	for i := simd.Alias(dst, words, s.table.entries, s.table.ties, s.first); i < len(dst); i++ {
		dst[i] = T(s.sample(word64(words, i)))
	}
}
