package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
)

func threefries() {
	threefry(2, 32, 13, 15, 26, 6, 17, 29, 16, 24)
	threefry(2, 64, 16, 42, 12, 31, 16, 32, 24, 21)
	threefry(4, 32, 10, 26, 11, 21, 13, 27, 23, 5, 6, 20, 17, 11, 25, 10, 18, 20)
	threefry(4, 64, 14, 16, 52, 57, 23, 40, 5, 37, 25, 33, 46, 12, 58, 22, 32, 32)
}

// threefry takes the counter and the six injections of the key, four words each.
func threefry(words, width int, rotations ...uint8) {
	r := newRoutine(fmt.Sprintf("threefry%dx%d", words, width), "dst *uint32, n int, inputs *[28]uint64",
		shape{lanes: 256 / width, outBytes: words * width / 8, streams: 12 / words})
	r.load("inputs", tablePointer)
	var rows [7][4]*vec
	for row := range rows {
		for i := range words {
			rows[row][i] = broadcast(operand.Mem{Base: tablePointer, Disp: 8 * (4*row + i)}, width/8)
		}
	}

	// Lanes count in the order that storeColumns puts right.
	add, rotate, step := (*stream).add64, (*stream).rotate64, u64(uint64(r.lanes))
	order := map[int]*vec{2: lanes64(0, 2, 1, 3), 4: lanes64(0, 1, 2, 3)}[words]
	if width == 32 {
		add, rotate, step = (*stream).add32, (*stream).rotate32, u32(uint32(r.lanes))
		order = map[int]*vec{2: lanes32(0, 1, 4, 5, 2, 3, 6, 7), 4: lanes32(0, 2, 4, 6, 1, 3, 5, 7)}[words]
	}
	if isa == neon {
		order = map[int]*vec{32: lanes64(1<<32, 3<<32|2), 64: lanes64(0, 1)}[width]
	}
	counter := rows[0][0]
	r.once(func(s *stream) { s.store(add(s, counter, order), *counter.home) })

	r.loop(func(s *stream) *vec {
		x := rows[0]
		s.together(func() { x[0] = s.advance(*counter.home, step, add) })
		inject := func(injection int) {
			for i := range words {
				x[i] = add(s, x[i], rows[1+injection][i])
			}
		}
		inject(0)
		for round := range 20 {
			for pair := range words / 2 {
				s.together(func() {
					x[2*pair] = add(s, x[2*pair], x[2*pair+1])
					x[2*pair+1] = s.xor(rotate(s, x[2*pair+1], rotations[round%8*words/2+pair]), x[2*pair])
				})
			}
			if words == 4 {
				x[1], x[3] = x[3], x[1]
			}
			if round%4 == 3 {
				inject(round/4 + 1)
			}
		}
		s.together(func() { s.storeColumns(x[:words], width) })
		return nil
	})
}

// storeColumns writes each lane's words together.
func (s *stream) storeColumns(x []*vec, width int) {
	var out []*vec
	switch {
	case width == 32 && len(x) == 2:
		out = []*vec{s.zipLow32(x[0], x[1]), s.zipHigh32(x[0], x[1])}
	case width == 64 && len(x) == 4:
		front, back := s.transpose(x[:2]), s.transpose(x[2:])
		if out = []*vec{front[0], back[0], front[1], back[1]}; isa == neon {
			break
		}
		out = []*vec{s.lowHalves(front[0], back[0]), s.lowHalves(front[1], back[1]), s.highHalves(front[0], back[0]), s.highHalves(front[1], back[1])}
	default:
		out = s.transpose(x)
	}
	for i, v := range out {
		s.store(v, s.output().Offset(i*isa.bytes))
	}
}
