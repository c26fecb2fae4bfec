package dist

import "math"

// Discrete is the distribution of the indices of a list of weights, each in proportion to its
// weight.
//
// Method: two words look up an alias table, which is built in linear time. It holds 8 to 16 bytes a
// weight, and building it takes as much again.
//
// Each probability is right to a relative 1e-15, give or take 2^-64. A weight of 0, or of less than
// 2^-65 of the sum, is never drawn; its share goes to the largest weight.
type Discrete[T Integer] struct {
	builtin[*Discrete[T]]
	bySearch[T]
	table aliasSampler
}

// NewDiscrete returns the distribution for up to 2^28 finite weights, none negative and not all
// zero. They need not add up to 1, and it keeps no reference to them. T must hold the last index.
//
//parand:distribution discrete weights
//parand:summary indices from 0, in proportion to a list of weights
//parand:range an index
//parand:method alias table
//parand:words 2
//parand:limits up to 2^28 weights; each probability is within a relative 1e-15 plus 2^-64
//parand:numpy `choice`
//parand:gonum `Categorical`
//parand:also categorical
//parand:bench weights=1,…,1000; weights=1,2,3,4
func NewDiscrete[T Integer](weights []float64) (*Discrete[T], error) {
	if err := either(checkInteger[T]("discrete"), checkWeights("discrete", weights)); err != nil {
		return nil, err
	}
	if last := uint64(len(weights) - 1); last > largest[T]() {
		return nil, invalid("discrete", "weights", " has %d entries, want fewer or a wider type than %T", len(weights), T(0))
	}
	table, first, _ := newAliasTable(weights)
	d := &Discrete[T]{table: aliasSampler{table, uint64(first)}}
	d.inverse = new(countInverse[T])
	d.inverse.build = func() error {
		d.inverse.sampler = countQuantile{index: newCumulativeTable(d.table.first, table.units(), 0), smooth: math.MaxUint64, most: math.MaxUint64}
		return finishInverse(d.inverse, d, nil)
	}
	return finish(d, nil, "discrete weights=%v", listed(weights))
}

func (d *Discrete[T]) traits() info {
	return info{Sampler: &d.table, Faster: d.table.faster(), HasTable: true}
}

func (*Discrete[T]) wordsToDraw() int { return 2 }

func (d *Discrete[T]) value(first, _ uint64) T { return T(d.table.sample(first)) }

// Map implements [Distribution].
func (d *Discrete[T]) Map(dst []T, words []uint32) { fillAlias(&d.table, dst, words) }
