package prng

import (
	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// A Word is an engine's output.
type Word interface{ uint32 | uint64 }

func wordsIn[W Word]() int { return 1 + int(uint64(^W(0))>>63) }

// A BlockFunction is the pure function behind a counter-based engine.
type BlockFunction[W Word] interface {
	Name() string
	// Outputs returns how many elements of a block are used: 2 or 4.
	Outputs() uint64
	Block(seed, subsequence, block uint64) [4]W
	// Vectors writes the leading whole vectors of blocks from the given one on, and
	// returns the number of blocks.
	Vectors(dst []uint32, seed, subsequence, block uint64) int
}

// A Counter is a counter-based engine. After 2^64 blocks it starts again.
type Counter[W Word, F BlockFunction[W]] struct {
	seed, subsequence uint64
	block, index      uint64 // of the next output
	computed          bool
	outputs           [4]W // from the next one on
}

// Philox is Philox4x32-10.
type Philox = Counter[uint32, philoxFunction]

type philoxFunction struct{}

func (philoxFunction) Name() string    { return "philox4x32-10" }
func (philoxFunction) Outputs() uint64 { return 4 }

func (philoxFunction) Block(seed, subsequence, block uint64) (out [4]uint32) {
	out[0], out[1], out[2], out[3] = philox.Block(seed, block, subsequence)
	return out
}

func (philoxFunction) Vectors(dst []uint32, seed, subsequence, block uint64) int {
	return philox.ManyBlocks(dst, seed, subsequence, block) / 4
}

// Name implements State.
func (*Counter[W, F]) Name() string { return (*new(F)).Name() }

// Seed moves to the start of a subsequence.
func (c *Counter[W, F]) Seed(seed, subsequence uint64) {
	*c = Counter[W, F]{seed: seed, subsequence: subsequence}
}

// Next returns the next output.
func (c *Counter[W, F]) Next() W {
	var f F
	if !c.computed {
		c.outputs, c.computed = f.Block(c.seed, c.subsequence, c.block), true
		for range c.index {
			c.shift()
		}
	}
	out := c.shift()
	if c.index++; c.index == f.Outputs() {
		c.block, c.index, c.computed = c.block+1, 0, false
	}
	return out
}

// shift keeps the outputs in a GPU's registers, as an index would not.
func (c *Counter[W, F]) shift() W {
	o := &c.outputs
	out := o[0]
	o[0], o[1], o[2] = o[1], o[2], o[3]
	return out
}

// Skip implements State.
func (c *Counter[W, F]) Skip(n uint64) {
	var f F
	index := c.index + n%f.Outputs()
	c.block, c.index, c.computed = c.block+n/f.Outputs()+index/f.Outputs(), index%f.Outputs(), false
}

// Fill implements State.
func (c *Counter[W, F]) Fill(dst []uint32) {
	var f F
	for len(dst) > 0 {
		if c.index == 0 {
			if blocks := f.Vectors(dst, c.seed, c.subsequence, c.block); blocks > 0 {
				dst = dst[blocks*int(f.Outputs())*wordsIn[W]():]
				c.block, c.computed = c.block+uint64(blocks), false
				continue
			}
		}
		out := uint64(c.Next())
		for i := range wordsIn[W]() {
			dst[0], dst = uint32(out>>(32*i)), dst[1:]
		}
	}
}

// Save implements State.
func (c *Counter[W, F]) Save() []uint64 { return []uint64{c.seed, c.subsequence, c.block, c.index} }

// Load implements State.
func (c *Counter[W, F]) Load(fields []uint64) error {
	var f F
	if len(fields) != 4 || fields[3] >= f.Outputs() {
		return saved.ErrDamaged
	}
	*c = Counter[W, F]{seed: fields[0], subsequence: fields[1], block: fields[2], index: fields[3]}
	return nil
}

// Thread writes block i from the engine's own on. It runs on a GPU.
func (c *Counter[W, F]) Thread(i uint32, out []W) {
	var f F
	block := f.Block(c.seed, c.subsequence, c.block+uint64(i))
	for j := range f.Outputs() {
		out[uint64(i)*f.Outputs()+j] = block[j]
	}
}

func (c *Counter[W, F]) launch(words uint64) Launch {
	var f F
	perBlock, skip := f.Outputs()*uint64(wordsIn[W]()), c.index*uint64(wordsIn[W]())
	return Launch{Argument: c, Skip: skip, Threads: (skip + words + perBlock - 1) / perBlock, ThreadWords: perBlock}
}
