package prng

import "sync"

// A leaper is a recurrent engine whose state fits a GPU thread. L is a jump that
// has been worked out, and can be applied to any state.
type leaper[E, L any] interface {
	*E
	leapOf(words uint64) L
	leap(*L)
	// nextWords returns the next four words.
	nextWords() [4]uint32
}

// A segment starts at a multiple of segmentUnit words, so that jumps to its start
// can come from a small table.
const segmentUnit = 128

// leapTable[d][n] is the jump over n·256^d units.
type leapTable[L any] [4][256]L

// Segments shares one sequence out among GPU threads, each of which jumps to a
// segment of its own.
type Segments[E, L any, P leaper[E, L]] struct {
	origin E
	leaps  *leapTable[L]
	units  uint32 // in a segment
}

// Start returns the state at the start of segment i.
func (s *Segments[E, L, P]) Start(i uint32) E { return s.Ahead(s.origin, i*s.units) }

// Ahead returns e after so many times 128 words.
func (s *Segments[E, L, P]) Ahead(e E, units uint32) E {
	for digit, rest := 0, units; rest != 0; digit, rest = digit+1, rest>>8 {
		if rest&255 != 0 {
			P(&e).leap(&s.leaps[digit][rest&255])
		}
	}
	return e
}

// Thread writes segment i.
func (s *Segments[E, L, P]) Thread(i uint32, out [][4]uint32) {
	e, rows := s.Start(i), uint64(s.units)*(segmentUnit/4)
	for row := range rows {
		out[uint64(i)*rows+row] = P(&e).nextWords()
	}
}

func lazyLeaps[E, L any, P leaper[E, L]]() func() *leapTable[L] {
	return sync.OnceValue(func() *leapTable[L] {
		table := new(leapTable[L])
		for digit := range table {
			for n := range table[digit] {
				table[digit][n] = P(new(E)).leapOf(uint64(n) << (8 * digit) * segmentUnit)
			}
		}
		return table
	})
}

// segmentLaunch uses enough threads to fill a large GPU, and no more, since each
// has to jump.
func segmentLaunch[E, L any, P leaper[E, L]](origin P, leaps *leapTable[L], words uint64) Launch {
	const plentyOfThreads = 1 << 18
	units := max(1, words/segmentUnit/plentyOfThreads)
	length := units * segmentUnit
	return Launch{
		Argument: &Segments[E, L, P]{*origin, leaps, uint32(units)},
		Threads:  (words + length - 1) / length, ThreadWords: length,
	}
}
