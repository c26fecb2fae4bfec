package lanelayout

import (
	"github.com/parand-go/parand/internal/core/parallel"
	"github.com/parand-go/parand/internal/sequence/prng"
)

// eachLane shares out work that takes some time for each lane.
func (l *Layout) eachLane(grain int, work func(first, end int)) {
	parallel.For(l.Lanes, grain, parallel.Threads(l.Threads, uint64(l.Lanes/grain)), func() func(int, int) { return work })
}

func (l *Layout) xorwowStates(p *Position) []prng.XORWOW {
	const seedStep = 3133713
	states := make([]prng.XORWOW, l.Lanes)
	if l.Reseeded {
		for lane := range states {
			states[lane].Seed(l.Seed+seedStep*uint64(lane), 0)
		}
	} else {
		prng.SpreadXORWOW(states, l.Seed)
	}
	for r := range p.runs(l) {
		prng.SkipXORWOW(states[r.first:r.end], r.words)
	}
	return states
}

func (l *Layout) mrgStates(p *Position) []prng.MRG32k3a {
	states := make([]prng.MRG32k3a, l.Lanes)
	prng.SpreadMRG32k3a(states, l.Seed)
	for r := range p.runs(l) {
		prng.SkipMRG32k3a(states[r.first:r.end], r.words)
	}
	return states
}

// philoxStates returns each lane's next block.
func (l *Layout) philoxStates(p *Position) []uint64 {
	states := make([]uint64, l.Lanes)
	for r := range p.runs(l) {
		for lane := r.first; lane < r.end; lane++ {
			states[lane] = r.words / 4
		}
	}
	return states
}

// twisterWords returns the outputs that a lane of a twister has given.
func (l *Layout) twisterWords(p *Position, lane int) uint64 {
	if lane < p.lane {
		return p.leastWords() + uint64(l.cell(1, 1).words)
	}
	return p.leastWords()
}

func (l *Layout) mtgpStates(p *Position) []prng.MTGP32 {
	states := make([]prng.MTGP32, l.Lanes)
	l.eachLane(8, func(first, end int) {
		for lane := first; lane < end; lane++ {
			states[lane].Seed(l.Sets[lane], uint64(lane), l.Seed)
			states[lane].Skip(l.twisterWords(p, lane))
		}
	})
	return states
}

// A lane of MT19937 gives the 624 outputs of an epoch in 78 cells.
const (
	mtWords = prng.MTWords
	mtRows  = mtWords / 8
)

// mtOrder is which output of its epoch each value of each cell is.
var mtOrder = func() (order [mtWords]uint16) {
	copy(order[:], []uint16{0, 113, 170, 283, 340, 397, 510, 567})
	starts := [...]int{1, 57, 114, 171, 227, 284, 341, 398, 454, 511, 568}
	for i := 8; i < mtWords; i++ {
		row := i/8 - 1
		order[i] = uint16(starts[row/7] + row%7 + 7*(i%8))
	}
	return order
}()

// An mtState has an epoch's words before and after tempering.
type mtState struct {
	words, outputs [mtWords]uint32
	given          int
}

func (s *mtState) fill(dst []uint32) {
	for len(dst) > 0 {
		if s.given == mtWords {
			prng.TwistMT(&s.words, &s.outputs)
			s.given = 0
		}
		order := mtOrder[s.given:min(s.given+len(dst), mtWords)]
		for i, output := range order {
			dst[i] = s.outputs[output]
		}
		dst, s.given = dst[len(order):], s.given+len(order)
	}
}

// mtOrigin returns a lane at the start of the epoch that the position is in.
func (l *Layout) mtOrigin(p *Position, lane int) *prng.MT19937 {
	e := new(prng.MT19937)
	e.Seed(uint32(l.Seed), uint64(lane))
	e.Skip(p.leastWords() / mtWords * mtWords)
	return e
}

func (l *Layout) mtStates(p *Position) []mtState {
	states := make([]mtState, l.Lanes)
	l.eachLane(512, func(first, end int) {
		for e, lane := l.mtOrigin(p, first), first; lane < end; lane++ {
			s := &states[lane]
			s.words, s.given = [mtWords]uint32(e.Window()), int(l.twisterWords(p, lane)-p.leastWords()/mtWords*mtWords)
			prng.TwistMT(&s.words, &s.outputs)
			e.NextSubsequence()
		}
	})
	return states
}
