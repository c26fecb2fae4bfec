// Package lanelayout reproduces the order of a pseudo-random engine's bulk output. Many sequences,
// the lanes, take turns to give a cell of one or more values.
//
// A Position says exactly where each lane is. The lanes' states, on the host or on a device, only
// save work: they can always be made again from the Position.
package lanelayout

import (
	"iter"
	"maps"
	"slices"

	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/sequence/prng"
)

// An Engine has the name that package prng gives it.
type Engine string

// The engines.
const (
	XORWOW   Engine = "xorwow"
	MRG32k3a Engine = "mrg32k3a"
	Philox   Engine = "philox4x32-10"
	MTGP32   Engine = "mtgp32"
	MT19937  Engine = "mt19937"
)

// A Layout is a set of lanes.
type Layout struct {
	Engine Engine
	Lanes  int
	Seed   uint64
	// Reseeded gives each lane of XORWOW a seed, rather than a subsequence.
	Reseeded bool
	Sets     []prng.MTGPSet // one for each lane of MTGP32
	Threads  int            // the limit on goroutines, or 0
}

// A cell is what a lane gives in one turn, and the outputs that it takes.
type cell struct{ values, words int }

// cell returns that for a conversion of so many words to so many values.
func (l *Layout) cell(words, values int) cell {
	switch l.Engine {
	case Philox:
		return cell{4, 4 * words / values}
	case MTGP32:
		return cell{256, 256}
	case MT19937:
		return cell{8, 8}
	}
	return cell{values, words}
}

// A Position is a place in the output.
type Position struct {
	lane int // whose turn it is
	// A lane moves on when its cell is used up. So far, within values of a cell like
	// begun have been handed out.
	within int
	begun  cell
	// A lane has given as many outputs as the sum of the steps up to its own.
	steps map[int]uint64
}

// Clone returns a position that shares nothing with p.
func (p Position) Clone() Position {
	p.steps = maps.Clone(p.steps)
	return p
}

// Start returns the position for one of cuRAND's offsets, which counts 32-bit values.
func (l *Layout) Start(offset uint64) Position {
	p := Position{steps: map[int]uint64{}}
	p.advance(l, l.cell(1, 1), offset)
	return p
}

// advance moves to the given value, counted from the start of the current cell.
func (p *Position) advance(l *Layout, c cell, end uint64) {
	step := func(lane int, words uint64) {
		if p.steps[lane] += words; p.steps[lane] == 0 {
			delete(p.steps, lane)
		}
	}
	cells, words := end/uint64(c.values), uint64(c.words)
	next := p.lane + int(cells%uint64(l.Lanes))
	step(0, (cells/uint64(l.Lanes)+uint64(next/l.Lanes))*words)
	step(p.lane, words)
	p.lane, p.within, p.begun = next%l.Lanes, int(end%uint64(c.values)), c
	step(p.lane, -words)
}

// hasSpare reports whether a pair of normals is half used, and c cannot finish it.
func (p *Position) hasSpare(c cell) bool { return p.within > 0 && p.begun.values == 2 && c != p.begun }

// A run is the lanes from first up to end, which have given as many outputs.
type run struct {
	first, end int
	words      uint64
}

func (p *Position) runs(l *Layout) iter.Seq[run] {
	return func(yield func(run) bool) {
		var r run
		for _, lane := range append(slices.Sorted(maps.Keys(p.steps)), l.Lanes) {
			if r.end = lane; r.first < r.end && !yield(r) {
				return
			}
			r.first, r.words = lane, r.words+p.steps[lane]
		}
	}
}

// leastWords returns the outputs that the last lane has given. No lane of a twister has given fewer.
func (p *Position) leastWords() (words uint64) {
	for _, step := range p.steps {
		words += step
	}
	return words
}

// Save returns numbers from which Load restores the position. They are a stored format.
func (p *Position) Save() []uint64 {
	fields := []uint64{uint64(p.lane), uint64(p.within), 0}
	if p.within > 0 && p.begun.values == 2 {
		fields[2] = uint64(p.begun.words)
	}
	for _, lane := range slices.Sorted(maps.Keys(p.steps)) {
		fields = append(fields, uint64(lane), p.steps[lane])
	}
	return fields
}

// Load refuses a position that no calls can reach.
func (l *Layout) Load(fields []uint64) (p Position, err error) {
	if len(fields) < 3 || len(fields)%2 == 0 || fields[0] >= uint64(l.Lanes) {
		return p, saved.ErrDamaged
	}
	p = Position{lane: int(fields[0]), begun: l.cell(1, 1), steps: map[int]uint64{}}
	if p.begun.values == 1 && (fields[2] == 2 || fields[2] == 4) {
		p.begun = cell{2, int(fields[2])}
	}
	p.within = int(fields[1] % uint64(p.begun.values))
	for pair := range slices.Chunk(fields[3:], 2) {
		p.steps[int(pair[0]%uint64(l.Lanes))] = pair[1]
	}
	valid := slices.Equal(p.Save(), fields)
	for r := range p.runs(l) {
		valid = valid && r.words%uint64(l.cell(1, 1).words) == 0 && r.words < 1<<62
		if l.Engine == MTGP32 || l.Engine == MT19937 {
			ahead := r.words - p.leastWords()
			valid = valid && (r.end <= p.lane && ahead == uint64(p.begun.words) || r.first >= p.lane && ahead == 0)
		}
	}
	if !valid {
		return Position{}, saved.ErrDamaged
	}
	return p, nil
}
