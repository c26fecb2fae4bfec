package dist

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/parand-go/parand/internal/approx"
	"github.com/parand-go/parand/internal/intrinsic"
	"github.com/parand-go/parand/internal/philox"
	"github.com/parand-go/parand/internal/simd"
)

// Poisson is the distribution with P(k) = λ^k·e^-λ / k! for k = 0, 1, ….
//
// Method: up to λ = 2^19, two words look up an alias table of every value whose
// probability reaches 2^-65. Beyond, four words pick one of up to 4096 equal
// blocks of values from such a table, then a value in the block, which is accepted in
// proportion to its probability. It is never approximated by a normal.
//
// Each probability is right to a relative 1e-12, give or take 2^-64.
type Poisson[T Integer] struct {
	builtin[*Poisson[T]]
	table   aliasSampler
	blocks  poissonBlocks
	inverse *poissonInverse[T] // built by Prepare
}

// poissonTableLimit keeps a table of single values within 2^14 columns.
const poissonTableLimit = 1 << 19

// NewPoisson returns the Poisson distribution with mean lambda, from 0 to 1e18.
// T must hold every value that can occur, which is up to about λ + 9√λ + 18.
func NewPoisson[T Integer](lambda float64) (*Poisson[T], error) {
	if err := checkPoisson(lambda); err != nil {
		return nil, err
	}
	d := &Poisson[T]{inverse: new(poissonInverse[T])}
	var most uint64
	if lambda <= poissonTableLimit {
		d.table, most = newPoissonTable(lambda)
		d.builtin = newBuiltin(d, &d.table, 2)
	} else {
		d.blocks, most = newPoissonBlocks(lambda)
		d.builtin = newBuiltin(d, &d.blocks, 4)
	}
	d.Prepare = sync.OnceFunc(func() { d.inverse.build(lambda) })
	if most > largest[T]() {
		return nil, paramError("poisson", "lambda", lambda,
			fmt.Sprintf("a smaller one or a wider type: values reach %d, and %T ends at %d", most, T(0), largest[T]()))
	}
	return d, nil
}

func checkPoisson(lambda float64) error {
	if !(lambda >= 0 && lambda <= 1e18) {
		return paramError("poisson", "lambda", lambda, "0 to 1e18")
	}
	return nil
}

// Inverse implements [Invertible]. It takes two words, has values of its own, and
// is [PoissonQuantile] with a table for speed up to λ = 2^19.
func (d *Poisson[T]) Inverse() Distribution[T] {
	d.Prepare()
	return d.inverse
}

func (d *Poisson[T]) quantile(u uint64) T {
	if !intrinsic.Translated() { // a launch has done it
		d.Prepare()
	}
	return d.inverse.quantile(u)
}

func (d *Poisson[T]) value(first, second uint64) T {
	if d.words == 2 {
		return T(d.table.sample(first))
	}
	return T(d.blocks.sample(first, second))
}

// Map implements [Distribution].
func (d *Poisson[T]) Map(dst []T, words []uint32) {
	if d.words == 2 {
		fillAlias(&d.table, dst, words)
		return
	}
	s := &d.blocks
	one := func(i int) { dst[i] = T(s.sample(word128(words, i))) }
	for i := simd.PoissonBlocks(dst, words, s.table.entries, s.first, s.middle, s.shift, s.slope, one); i < len(dst); i++ {
		one(i)
	}
}

// poissonWeights walks out from the mode by P(k)/P(k−1) = λ/k. It returns the
// weights of the values from lowest on.
func poissonWeights(lambda float64) (lowest uint64, weights []float64) {
	// The mode's probability is within a factor of 2 of 1/spread.
	spread := math.Sqrt(math.FMA(2*math.Pi, lambda, 1))
	negligible := float64(spread * 0x1p-66)
	mode := math.Floor(lambda)

	weights = make([]float64, 0, 8*int(spread)+32)
	for k, w := mode, 1.0; k >= 0 && w > negligible; k-- {
		weights = append(weights, w)
		w = float64(w * (k / lambda))
	}
	slices.Reverse(weights)
	lowest = uint64(mode) + 1 - uint64(len(weights))
	for k, w := mode+1, lambda/(mode+1); w > negligible; k++ {
		weights = append(weights, w)
		w = float64(w * (lambda / (k + 1)))
	}
	return lowest, weights
}

// newPoissonTable also returns the largest value that can be drawn.
func newPoissonTable(lambda float64) (s aliasSampler, most uint64) {
	lowest, weights := poissonWeights(lambda)
	table, first, last := newAliasTable(weights)
	return aliasSampler{table, lowest + uint64(first)}, lowest + uint64(last)
}

// poissonBlocks is rejection from a staircase. The mode starts the middle
// block, so each block's most likely value is its end nearest the middle, and
// that value's probability is the block's weight.
//
// All values are integer offsets from ⌊λ⌋, so nothing cancels however large λ is.
type poissonBlocks struct {
	table  aliasTable
	first  uint64 // the first value of block 0
	middle uint64 // the block that starts at ⌊λ⌋
	shift  uint64 // a block has 2^shift values
	// At d blocks from the mode, a value is rejected with probability at most
	// d·slope/2^32: each step away from the mode loses at most |k−⌊λ⌋|/λ.
	slope            uint64
	lambda, fraction float64
}

const poissonHalfBlocks = 2048

func newPoissonBlocks(lambda float64) (s poissonBlocks, most uint64) {
	s.lambda, s.fraction = lambda, lambda-math.Floor(lambda)
	// Past 9.5 standard deviations no block reaches 2^-65.
	for float64(uint64(poissonHalfBlocks)<<s.shift) < 9.5*math.Sqrt(lambda) {
		s.shift++
	}
	s.slope = uint64(float64(float64(uint64(1)<<(2*s.shift))/lambda*0x1p32)) + 1

	weights := make([]float64, 2*poissonHalfBlocks)
	for block := range weights {
		weights[block] = approx.Exp(s.logWeight(s.peak(int64(block) - poissonHalfBlocks)))
	}
	table, first, last := newAliasTable(weights)
	s.table, s.middle = table, uint64(poissonHalfBlocks-first)
	s.first = uint64(lambda) - s.middle<<s.shift
	return s, s.first + uint64(last+1-first)<<s.shift - 1
}

// peak returns the offset of the most likely value in a block, both counted
// from the mode.
func (s *poissonBlocks) peak(block int64) int64 {
	if block < 0 {
		return (block+1)<<s.shift - 1
	}
	return block << s.shift
}

// logWeight returns ln P(⌊λ⌋+offset) + ½·ln 2πλ, by Loader's saddle-point form
// ("Fast and accurate computation of binomial probabilities", 2000). The terms
// left out of both series are below 1e-17 for the λ and offsets used here.
func (s *poissonBlocks) logWeight(offset int64) float64 {
	excess := float64(offset) - s.fraction
	k := s.lambda + excess
	v := excess / (k + s.lambda)
	v2 := float64(v * v)
	series := math.FMA(v2, math.FMA(v2, math.FMA(v2, math.FMA(v2, 2.0/11, 2.0/9), 2.0/7), 2.0/5), 2.0/3)
	deviance := float64(v * math.FMA(k*v2, series, excess))
	stirling := 1 / (12 * k)
	return math.FMA(-0.5, approx.Log1p(excess/s.lambda), -(deviance + stirling))
}

// sample picks the block with a. The low bits of b pick the value in it, and the
// other 41 or more decide on acceptance.
func (s *poissonBlocks) sample(a, b uint64) uint64 {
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

func (s *poissonBlocks) accepts(block int32, position, w uint64) bool {
	offset := int64(position - s.middle<<s.shift)
	rejection := -approx.Expm1(s.logWeight(offset) - s.logWeight(s.peak(int64(block))))
	return float64(int64(w>>11))*0x1p-53 >= rejection
}
