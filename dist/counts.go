package dist

import (
	"math"
	"slices"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// tableLimit is the greatest variance for which single values fit 2^14 columns.
const tableLimit = 1 << 19

// counts is a distribution D with the law of some cells, drawn from a table.
type counts[T Integer, D any] struct {
	builtin[D]
	table  aliasSampler
	blocks blockSampler
}

func (d *counts[T, D]) traits() info {
	if d.words == 2 {
		return info{Sampler: &d.table, Faster: d.table.faster()}
	}
	return info{Sampler: &d.blocks}
}

// build sets the sampler for a law.
func (d *counts[T, D]) build(c cells) {
	if c.variance > tableLimit {
		d.buildBlocks(c)
	} else {
		d.buildTable(c.weights())
	}
}

// buildTable and buildBlocks return the largest value that can be drawn.
func (d *counts[T, D]) buildTable(lowest uint64, weights []float64) (most uint64) {
	table, first, last := newAliasTable(weights)
	d.table, d.words = aliasSampler{table, lowest + uint64(first)}, 2
	return lowest + uint64(last)
}

func (d *counts[T, D]) buildBlocks(c cells) (most uint64) {
	d.blocks, most = newBlockSampler(c)
	d.words = 4
	return most
}

func (d *counts[T, D]) value(first, second uint64) T {
	if d.words == 2 {
		return T(d.table.sample(first))
	}
	return T(d.blocks.sample(first, second))
}

// Map implements [Distribution].
func (d *counts[T, D]) Map(dst []T, words []uint32) {
	if d.words == 2 {
		fillAlias(&d.table, dst, words)
		return
	}
	s := &d.blocks
	one := func(i int) { dst[i] = T(s.sample(word128(words, i))) }
	for i := simd.Blocks(dst, words, s.table.entries, s.table.ties, s.first, s.middle, s.shift, s.slope, one); i < len(dst); i++ {
		one(i)
	}
}

// weights returns those of the results from lowest on, as far as they can matter.
func (c *cells) weights() (lowest uint64, weights []float64) {
	if c.isCertain() {
		return c.origin, []float64{1}
	}
	const negligible = -46 // ln 2^-66
	low := c.mode()
	high, top := low, c.logWeight(low)
	for low > -c.whole[0] && c.logWeight(low-1)-top > negligible {
		low--
	}
	for high < c.last && c.logWeight(high+1)-top > negligible {
		high++
	}
	for offset := low; offset <= high; offset++ {
		weights = append(weights, approx.Exp(c.logWeight(offset)-top))
	}
	if c.direction != 1 {
		slices.Reverse(weights)
	}
	return min(c.result(low), c.result(high)), weights
}

// A blockSampler is rejection from a staircase. The mode starts the middle
// block, so each block's most likely value is its end nearest the middle, and
// that value's probability is the block's weight.
//
//parand:sampler unfused
type blockSampler struct {
	table  aliasTable
	first  uint64 // the first value of block 0
	middle uint64 // the block that starts at the mode
	shift  uint64 // a block has 2^shift values
	// At d blocks from the mode, a value is rejected with probability at most d·slope/2^32:
	// each step away from the mode loses about the distance over the variance.
	slope uint64
	cells cells
	mode  int64
}

const halfBlocks = 2048

func newBlockSampler(c cells) (s blockSampler, most uint64) {
	s.cells, s.mode = c, c.mode()
	// Past 9.5 standard deviations no block reaches 2^-65.
	for float64(uint64(halfBlocks)<<s.shift) < 9.5*math.Sqrt(c.variance) {
		s.shift++
	}
	s.slope = uint64(float64(float64(uint64(1)<<(2*s.shift))/c.variance*0x1p32)) + 1

	weights := make([]float64, 2*halfBlocks)
	for block := range weights {
		weights[block] = approx.Exp(s.logWeight(s.peak(int64(block) - halfBlocks)))
	}
	table, first, last := newAliasTable(weights)
	s.table, s.middle = table, uint64(halfBlocks-first)
	s.first = c.result(s.mode) - s.middle<<s.shift
	return s, s.first + uint64(last+1-first)<<s.shift - 1
}

// peak returns the most likely value in a block, both counted from the mode.
func (s *blockSampler) peak(block int64) int64 {
	if block < 0 {
		return (block+1)<<s.shift - 1
	}
	return block << s.shift
}

func (s *blockSampler) logWeight(fromMode int64) float64 {
	return s.cells.logWeight(s.mode + int64(s.cells.direction)*fromMode)
}

// sample picks the block with a. The low bits of b pick the value in it, and the
// other 40 or more decide on acceptance.
func (s *blockSampler) sample(a, b uint64) uint64 {
	within := uint64(1)<<(s.shift&63) - 1
	x, y := a, b
	for attempt := uint32(0); ; attempt++ {
		column := s.table.pick(x)
		block := int32(column) - int32(s.middle)
		position := uint64(column)<<(s.shift&63) + y&within
		distance := uint32(block^block>>31) + 1
		if uint32(y>>32) >= distance*uint32(s.slope) || s.accepts(block, position, y&^within) {
			return s.first + position
		}
		x, y = philox.Retry(a, b, attempt)
	}
}

func (s *blockSampler) accepts(block int32, position, w uint64) bool {
	fromMode := int64(position - s.middle<<s.shift)
	rejection := -approx.Expm1(s.logWeight(fromMode) - s.logWeight(s.peak(int64(block))))
	return float64(int64(w>>11))*0x1p-53 >= rejection
}
