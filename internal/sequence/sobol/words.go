package sobol

import (
	"math/bits"

	"github.com/parand-go/parand/internal/numeric/gf2"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// A Layout turns a coordinate into the words of a distribution, which reads them
// as one fraction, lowest word first.
type Layout struct {
	Words int
	// Midpoint asks for the middle of a coordinate's cell rather than its start,
	// if there are words to spare for that.
	Midpoint bool
	// Small asks for the blocks of Plan.Units.
	Small bool
}

// Half returns what Midpoint adds to the top 64 bits of the words.
func (t *Tables) Half(midpoint bool) uint64 { return half(t.Mask, midpoint) }

func half(mask uint64, midpoint bool) uint64 {
	if !midpoint {
		return 0
	}
	return ^mask ^ ^mask>>1
}

func (l Layout) get(words []uint32) uint64 {
	if l.Words == 1 {
		return uint64(words[0]) << 32
	}
	return uint64(words[l.Words-1])<<32 | uint64(words[l.Words-2])
}

func (l Layout) put(words []uint32, x uint64) {
	if words[l.Words-1] = uint32(x >> 32); l.Words > 1 {
		words[l.Words-2] = uint32(x)
	}
}

// finish writes a coordinate as the distribution gets it, but for Owen's scramble.
func (t *Tables) finish(l Layout, words []uint32, x uint64) {
	if l.put(words, x|t.Half(l.Midpoint)); l.Words > 2 {
		if clear(words[:l.Words-2]); l.Midpoint && t.Half(true) == 0 {
			words[l.Words-3] = 1 << 31
		}
	}
}

// ByDimension writes the words of one dimension of the points from n on.
func (t *Tables) ByDimension(dst []uint32, l Layout, dim uint32, n uint64) {
	// As in a Plan, each whole block is its first point xored onto a pattern.
	const block = 32
	var pattern [block]uint64
	all, inBlocks := dst, l.Words <= 2 && len(dst) >= 4*block
	for i := 1; i < block && inBlocks; i++ {
		pattern[i] = pattern[i-1] ^ t.Vector(dim, uint32(bits.TrailingZeros(uint(i))))
	}
	for x := t.Coordinate(dim, n); len(dst) > 0; x ^= t.Vector(dim, uint32(bits.TrailingZeros64(n))) {
		points := 1
		switch whole := inBlocks && n%block == 0 && len(dst) >= block*l.Words; {
		case whole && l.Words == 1:
			words := (*[block]uint32)(dst)
			for i := range pattern {
				words[i] = uint32((x ^ pattern[i]) >> 32)
			}
			points = block
		case whole:
			words, first := (*[2 * block]uint32)(dst), x|t.Half(l.Midpoint)
			for i := range pattern {
				words[2*i], words[2*i+1] = uint32(first^pattern[i]), uint32((first^pattern[i])>>32)
			}
			points = block
		default:
			t.finish(l, dst, x)
		}
		x, n, dst = x^pattern[points-1], n+uint64(points), dst[points*l.Words:]
	}
	if t.Owen {
		var planes *owenPlanes
		if len(all) >= owenRun {
			planes = t.newOwenPlanes(t.keys[dim:dim+1], l)
		}
		t.scramble(all, l, t.keys[dim:dim+1], planes, 0)
	}
}

// A Plan gives whole points quickly. The Gray code is linear, so a block of 2^b
// points that starts at a multiple of 2^b is its first point xored onto a pattern
// that all blocks share. A Plan is immutable.
type Plan struct {
	Layout
	tables    *Tables
	width     int // words in a point
	blockBits int
	pattern   []uint32
	origin    []uint32 // point 0
	// steps[k] takes the first point of a block to that of the next, if the next
	// one's number ends in k zero bits.
	steps [][]uint32
	rows  *[64][simd.PeriodOverlap]uint32 // their first words, if the layout is Small
	owen  *owenPlanes
}

// NewPlan prepares for distributions with the given Layout.
func (t *Tables) NewPlan(l Layout) *Plan {
	blockWords := 4096 // the pattern stays in the first-level cache
	p := &Plan{Layout: l, tables: t, width: int(t.Dims) * l.Words, owen: t.newOwenPlanes(t.keys, l)}
	if l.Small {
		blockWords, p.rows = simd.SmallBlock, new([64][simd.PeriodOverlap]uint32)
	}
	p.blockBits = max(0, bits.Len(uint(blockWords/p.width))-1)
	p.pattern = make([]uint32, p.width<<p.blockBits)
	offset := func(dim uint32, from, to uint64) uint64 { return t.Coordinate(dim, from) ^ t.Coordinate(dim, to) }
	for i := range len(p.pattern) / l.Words {
		l.put(p.pattern[i*l.Words:], offset(uint32(i)%t.Dims, 0, uint64(i)/uint64(t.Dims)))
	}
	p.origin = p.periodic(func(words []uint32, dim uint32) { t.finish(l, words, t.Coordinate(dim, 0)) })
	for k := range 64 - p.blockBits {
		next := uint64(1) << (k + p.blockBits)
		p.steps = append(p.steps, p.periodic(func(words []uint32, dim uint32) { l.put(words, offset(dim, next-1<<p.blockBits, next)) }))
		if l.Small {
			copy(p.rows[k][:], p.steps[k])
		}
	}
	return p
}

// periodic returns the words of a point, repeated as far as vector routines read.
func (p *Plan) periodic(write func(words []uint32, dim uint32)) []uint32 {
	words := make([]uint32, p.width+simd.PeriodOverlap)
	for dim := range p.tables.Dims {
		write(words[int(dim)*p.Words:], dim)
	}
	for i := p.width; i < len(words); i++ {
		words[i] = words[i-p.width]
	}
	return words
}

// BlockPoints returns the most points in a run.
func (p *Plan) BlockPoints() int { return 1 << p.blockBits }

// firstOf sets first to the leading words of a block's first point, and returns it.
func (p *Plan) firstOf(block uint64, first []uint32) []uint32 {
	copy(first, p.origin)
	for gray := block ^ block>>1; gray != 0; gray &= gray - 1 { // the steps so far, less those that cancel
		gf2.AddWords(first, first, p.steps[bits.TrailingZeros64(gray)][:len(first)])
	}
	return first
}

// HasSmallBlocks reports whether a Layout of one word can be Small. Larger blocks cost more
// in loads from the second-level cache than the values do.
func (t *Tables) HasSmallBlocks() bool {
	return simd.PeriodOverlap%t.Dims == 0 && simd.Active() != simd.None
}

// Units writes the coordinates in the whole blocks of a Small layout, from point n on. It returns which points those are.
func (p *Plan) Units(dst []float32, n uint64) (from, to int) {
	from = min(int(-n&(1<<p.blockBits-1)), len(dst)/p.width)
	block := (n + uint64(from)) >> p.blockBits
	var first [simd.PeriodOverlap]uint32
	p.firstOf(block, first[:])
	return from, from + simd.SobolBlocks(dst[from*p.width:], (*[simd.SmallBlock]uint32)(p.pattern), &first, p.rows, block)<<p.blockBits
}

// Runs calls visit with the count points from n on, in order, a block at a time.
func (p *Plan) Runs(n uint64, count int, visit func(simd.Periodic)) {
	if count == 0 {
		return
	}
	block, within := n>>p.blockBits, int(n&(1<<p.blockBits-1))
	first := p.firstOf(block, make([]uint32, len(p.origin)))
	for {
		points := min(count, p.BlockPoints()-within)
		visit(simd.Periodic{Pattern: p.pattern[within*p.width:][:points*p.width], Repeated: first})
		if count -= points; count == 0 {
			return
		}
		block, within = block+1, 0
		gf2.AddWords(first, first, p.steps[bits.TrailingZeros64(block)])
	}
}

// Expand writes the words of a run from word from on, which starts a coordinate.
func (p *Plan) Expand(dst []uint32, run simd.Periodic, from int) {
	done := from
	if from == 0 {
		done = simd.XorPeriodic(dst, run)
	}
	for i, at := done, done%p.width; i < len(run.Pattern); i++ {
		dst[i-from] = run.Pattern[i] ^ run.Repeated[at]
		if at++; at == p.width {
			at = 0
		}
	}
	if p.tables.Owen {
		p.tables.scramble(dst, p.Layout, p.tables.keys, p.owen, from%p.width)
	}
}
