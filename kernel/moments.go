package kernel

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/parand-go/parand/internal/core/saved"
)

// Moments is a [Sum] that also counts its terms and sums their squares, exactly.
// So its variance does not cancel, however large the mean. The zero value has no
// terms. It takes 52 KiB.
type Moments struct {
	_ aligned
	momentsState
}

type momentsState struct{ shards [shards]momentsShard }

type momentsShard struct {
	count   [1]uint64
	sum     tally
	squares [squareLimbs]uint64
	_       uint64 // fills a cache line
}

// Add adds the term x. Any number of threads may call it at once.
func (m *Moments) Add(x float64) {
	s := &m.shards[ownShard()%shards]
	if addShifted(s.count[:], 0, 1, 0, false); s.sum.add(x) {
		significand, shift := split(x)
		high, low := bits.Mul64(significand, significand)
		addShifted(s.squares[:], high, low, 2*shift, false)
	}
}

func (s *momentsShard) merge(other *momentsShard) {
	s.count[0] += other.count[0]
	s.sum.merge(&other.sum)
	addLimbs(s.squares[:], other.squares[:])
}

func (m *momentsState) total() *momentsShard {
	total := new(momentsShard)
	for i := range m.shards {
		total.merge(&m.shards[i])
	}
	return total
}

// Merge adds all the terms of other.
func (m *Moments) Merge(other *Moments) { m.shards[0].merge(other.total()) }

// Count returns the number of terms.
func (m *Moments) Count() uint64 { return m.total().count[0] }

// Sum returns the float64 nearest to the sum of the terms.
func (m *Moments) Sum() float64 { return m.total().sum.over(1) }

// Mean returns the float64 nearest to the mean, or NaN if there are no terms.
func (m *Moments) Mean() float64 {
	if t := m.total(); t.count[0] > 0 {
		return t.sum.over(t.count[0])
	}
	return math.NaN()
}

// Variance returns the float64 nearest to the sample variance, which divides by
// Count()−1. It is NaN with fewer than two terms, or with one that is not finite.
func (m *Moments) Variance() float64 { return m.total().varianceOver(1) }

// StdErr returns the standard error of the mean: √(Variance()/Count()).
func (m *Moments) StdErr() float64 {
	t := m.total()
	return math.Sqrt(t.varianceOver(t.count[0]))
}

// spread returns n·Σx² − (Σx)², which is never negative.
func (s *momentsShard) spread() *big.Int {
	sum, spread := integerOf(s.sum.limbs[:]), integerOf(s.squares[:])
	return spread.Mul(spread, new(big.Int).SetUint64(s.count[0])).Sub(spread, sum.Mul(sum, sum))
}

func (s *momentsShard) varianceOver(divisor uint64) float64 {
	if s.count[0] < 2 || s.sum.met != 0 {
		return math.NaN()
	}
	product := big.NewInt(1)
	for _, factor := range []uint64{s.count[0], s.count[0] - 1, divisor} {
		product.Mul(product, new(big.Int).SetUint64(factor))
	}
	return quotient(s.spread(), product, 2*unitBits)
}

const momentsName = "kernel/moments"

// MarshalBinary saves the moments, as [Sum.MarshalBinary] does.
func (m momentsState) MarshalBinary() ([]byte, error) {
	t := m.total()
	return saved.Marshal(momentsName, slices.Concat(t.count[:], t.sum.save(), t.squares[:])...), nil
}

// UnmarshalBinary loads what [Moments.MarshalBinary] saved. On an error m does not change.
func (m *Moments) UnmarshalBinary(state []byte) error {
	fields, err := unmarshal(state, momentsName, 1+tallyFields+squareLimbs)
	if err != nil {
		return err
	}
	sum, ok := loadTally(fields[1:])
	loaded := momentsShard{count: [1]uint64(fields), sum: sum, squares: [squareLimbs]uint64(fields[1+tallyFields:])}
	if !ok || loaded.spread().Sign() < 0 {
		return errDamaged()
	}
	m.shards = [shards]momentsShard{loaded}
	return nil
}

// MarshalText is MarshalBinary in base64, for JSON and its like.
func (m momentsState) MarshalText() ([]byte, error) { return saved.Text(m) }

// UnmarshalText loads what MarshalText saved.
func (m *Moments) UnmarshalText(text []byte) error { return saved.FromText(m, text) }
