package dist

import (
	"cmp"
	"math/bits"
	"slices"
)

// Empirical is the distribution that draws from a list of numbers, with replacement, as the bootstrap does.
//
// Method: two words pick an index, as [Int] does if the numbers are equally likely, and else as [Discrete] does.
// The inverse searches the sorted numbers.
type Empirical[T Number] struct {
	builtin[*Empirical[T]]
	lazy[T, empiricalInverse[T], *empiricalInverse[T]]
	even     evenPick
	weighted aliasPick
}

// NewEmpirical returns the distribution on up to 2^28 finite values. With nil weights all are equally likely.
// Otherwise each value has a weight, as [NewDiscrete] takes them. It keeps no reference to either list.
//
//parand:distribution empirical values weights=equal
//parand:summary the given numbers themselves, for the bootstrap
//parand:type f64
//parand:range the values
//parand:method an index, as for `int` or `discrete`
//parand:words 2
//parand:limits up to 2^28 values
//parand:numpy `choice`
//parand:also bootstrap resample
//parand:bench values=1,…,1000 weights=equal; values=1,2,3,5 weights=equal
func NewEmpirical[T Number](values []T, weights []float64) (*Empirical[T], error) {
	if err := checkLength("empirical", "values", len(values)); err != nil {
		return nil, err
	}
	d := new(Empirical[T])
	d.inverse, d.even.values = new(empiricalInverse[T]), make([]uint64, len(values))
	for i, x := range values {
		if d.even.values[i] = bitsOf(x); !isFinite(floatOf(x)) {
			return nil, errorAt("empirical", "values", i, x, "a finite number")
		}
	}
	d.inverse.build = d.sort
	if weights == nil {
		return finish(d, nil, "empirical values=%v", listed(values))
	}
	if err := checkWeights("empirical", weights); err != nil {
		return nil, err
	}
	if len(weights) != len(values) {
		return nil, invalid("empirical", "weights", " has %d entries, want %d, as values has", len(weights), len(values))
	}
	table, first, _ := newAliasTable(weights)
	d.weighted, d.even.values = aliasPick{table, d.even.values[first:]}, nil
	return finish(d, nil, "empirical values=%v weights=%v", listed(values), listed(weights))
}

func (d *Empirical[T]) isEven() bool { return len(d.even.values) > 0 }

func (d *Empirical[T]) traits() info {
	if d.isEven() {
		return info{Sampler: &d.even, HasTable: true}
	}
	return info{Sampler: &d.weighted, HasTable: true}
}

func (*Empirical[T]) wordsToDraw() int { return 2 }

func (d *Empirical[T]) value(first, _ uint64) T {
	if d.isEven() {
		return fromBits[T](d.even.sample(first))
	}
	return fromBits[T](d.weighted.sample(first))
}

// Map implements [Distribution].
func (d *Empirical[T]) Map(dst []T, words []uint32) {
	for i := mapBits(dst, words, d.pickEach); i < len(dst); i++ {
		dst[i] = d.value(word64(words, i), 0)
	}
}

func (d *Empirical[T]) pickEach(dst []uint64, words []uint32) {
	values := d.even.values
	if d.isEven() {
		fillIntNarrow(&intNarrow{0, uint64(len(values))}, dst, words)
	} else {
		values = d.weighted.values
		fillAlias(&aliasSampler{table: d.weighted.table}, dst, words)
	}
	for i, index := range dst {
		dst[i] = values[index]
	}
}

// These samplers hold the bits of the values.
type (
	evenPick  struct{ values []uint64 }
	aliasPick struct {
		table  aliasTable
		values []uint64
	}
	//parand:sampler unfused
	sortedPick struct {
		table  cumulativeTable
		values []uint64
	}
)

func (s *evenPick) sample(w uint64) uint64 {
	index, _ := bits.Mul64(w, uint64(len(s.values)))
	return s.values[index]
}

func (s *aliasPick) sample(w uint64) uint64  { return s.values[s.table.pick(w)] }
func (s *sortedPick) sample(w uint64) uint64 { return s.values[s.table.sample(w)] }

// sort builds the inverse, in which each value keeps its number of words.
func (d *Empirical[T]) sort() error {
	values, units := d.even.values, []uint64(nil)
	if d.isEven() {
		units = evenUnits(len(values))
	} else {
		values, units = d.weighted.values, d.weighted.table.units()
	}
	type entry struct{ bits, units uint64 }
	var entries []entry
	for i, n := range units {
		if n > 0 {
			entries = append(entries, entry{values[i], n})
		}
	}
	if entries == nil { // the first has all 2^64
		entries = []entry{{values[0], 0}}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		x, y := fromBits[T](a.bits), fromBits[T](b.bits)
		return cmp.Or(cmp.Compare(floatOf(x), floatOf(y)), cmp.Compare(x, y))
	})
	values, units = make([]uint64, len(entries)), units[:len(entries)]
	for i, e := range entries {
		values[i], units[i] = e.bits, e.units
	}
	d.inverse.sampler = sortedPick{newCumulativeTable(0, units, 0), values}
	return finishInverse(d.inverse, d, nil)
}

// evenUnits divides 2^64 among n, modulo 2^64.
func evenUnits(n int) []uint64 {
	units := repeat(make([]uint64, n), ^uint64(0)/uint64(n))
	for i := range ^uint64(0)%uint64(n) + 1 {
		units[i]++
	}
	return units
}

type empiricalInverse[T Number] struct {
	builtin[*empiricalInverse[T]]
	deferred
	sampler sortedPick
}

func (d *empiricalInverse[T]) traits() info        { return info{Sampler: &d.sampler, HasTable: true} }
func (*empiricalInverse[T]) wordsToDraw() int      { return 2 }
func (d *empiricalInverse[T]) quantile(u uint64) T { return fromBits[T](d.sampler.sample(u)) }

func (d *empiricalInverse[T]) Map(dst []T, words []uint32) {
	for i := range dst {
		dst[i] = d.quantile(word64(words, i))
	}
}
