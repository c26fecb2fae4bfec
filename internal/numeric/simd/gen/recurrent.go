package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The routines here follow the engines of the same names in package prng.

func stateAt(row, rowBytes, vector int) operand.Mem {
	return operand.Mem{Base: tablePointer, Disp: row*rowBytes + vector*isa.bytes}
}

func mt19937() {
	r := newRoutine("mt19937", "dst *uint32, words *uint32, n int", shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 6, held: 4})
	r.mapValues(func(s *stream) *vec {
		at := func(i int) *vec { return inMemory(s.input().Offset(4 * i)) }
		first, second := at(0), s.load(*at(1).home)
		joined := s.xor(s.and(s.xor(second, first), u32(1<<31)), second)
		var odd *vec
		if isa == neon {
			odd = s.and(s.sar32(s.shl32(second, 31), 31), u32(0x9908B0DF))
		} else {
			odd = s.binary(build.VPERMILPS, u64(0x9908B0DF<<32), second) // picks by the low bits
		}
		y := s.xor(s.xor(s.shr32(joined, 1), at(397)), odd)
		s.store(y, *at(624).home)
		y = s.xor(y, s.shr32(y, 11))
		y = s.xor(y, s.and(s.shl32(y, 7), u32(0x9D2C5680)))
		y = s.xor(y, s.and(s.shl32(y, 15), u32(0xEFC60000)))
		return s.xor(y, s.shr32(y, 18))
	})
}

// addRows xors four rows onto dst, for a twister's jump.
func addRows() {
	r := newRoutine("addRows", "dst, a, b, c, d *uint32, n int", shape{lanes: 8, outBytes: 4, streams: 4})
	a, b, c, d := r.array("a", 4), r.array("b", 4), r.array("c", 4), r.array("d", 4)
	r.mapValues(func(s *stream) *vec {
		return s.xor3(s.xor3(s.load(s.output()), inMemory(a.in(s)), inMemory(b.in(s))), inMemory(c.in(s)), inMemory(d.in(s)))
	})
}

// xoshiros emits a routine for the words, and two that turn them into uniforms in [0, 1) without storing them.
func xoshiros() {
	xoshiro("xoshiro", func(_ *stream, w *vec) *vec { return w })
	xoshiro("xoshiroUnit32", func(s *stream, w *vec) *vec { return s.unit32(s.shr32(w, 8)) })
	xoshiro("xoshiroUnit64", func(s *stream, w *vec) *vec { return s.unit64(w, nil) })
}

// xoshiro makes one row a turn, with the state in memory.
func xoshiro(name string, convert func(s *stream, w *vec) *vec) {
	const lanes = 32
	r := newRoutine(name, "dst *uint32, n int, table *uint64", shape{lanes: 1, outBytes: 16 * lanes, streams: 8, banked: true, held: 4})
	r.loop(func(s *stream) *vec {
		s.together(func() {
			var x [4]*vec
			for i := range x {
				x[i] = s.load(stateAt(i, 8*lanes, s.index))
			}
			next := func() *vec {
				out, shifted := s.add64(s.rotate64(s.add64(x[0], x[3]), 23), x[0]), s.shl64(x[1], 17)
				x[2], x[3] = s.xor(x[2], x[0]), s.xor(x[3], x[1])
				x[1], x[0] = s.xor(x[1], x[2]), s.xor(x[0], x[3])
				x[2], x[3] = s.xor(x[2], shifted), s.rotate64(x[3], 45)
				return out
			}
			out := s.transpose([]*vec{convert(s, next()), convert(s, next())})
			if isa == avx512 {
				out = []*vec{s.lowHalves(out[0], out[1]), s.highHalves(out[0], out[1])}
			}
			for i, v := range out {
				vector := 2*s.index + i
				if isa == neon { // see simd.XoshiroSlot
					vector = vector&^3 | vector&1<<1 | vector>>1&1
				}
				s.store(v, operand.Mem{Base: dstPointer, Disp: vector * isa.bytes})
			}
			for i, v := range x {
				s.store(v, stateAt(i, 8*lanes, s.index))
			}
		})
		return nil
	})
}

// mrg32k3a makes four words of every lane a turn. It computes in float64, where
// the products are exact, and keeps residues between −m/2 and m/2.
func mrg32k3a() {
	const lanes, laneBytes, m1, m2 = 16, 4 * 192, 1<<32 - 209, 1<<32 - 22853
	r := newRoutine("mrg32k3a", "dst *uint32, n int, table *float64", shape{lanes: 4, outBytes: 4, streams: lanes / 4, banked: true})
	r.loop(func(s *stream) *vec {
		f := s.doubles()
		var x, y, words []*vec
		for i := range 3 {
			x, y = append(x, inMemory(stateAt(i, 8*lanes, s.index))), append(y, inMemory(stateAt(3+i, 8*lanes, s.index)))
		}
		reduce := func(p *vec, m float64) *vec {
			return f.fma(f.sub(f.fma(p, f64(1/m), f64(0x1.8p52)), f64(0x1.8p52)), f64(-m), p)
		}
		for i := range 4 {
			x = append(x, reduce(f.fma(x[i+1], f64(1403580), f.mul(x[i], f64(-810728))), m1))
			y = append(y, reduce(f.fma(y[i+2], f64(527612), f.mul(y[i], f64(-1370589))), m2))
		}
		for i := 3; i < 7; i++ {
			wrap := func(v *vec, below, m float64) *vec { return f.add(v, s.and(f.less(v, f64(below)), f64(m))) }
			// x−y is within (−1.5·m1, 0.5·m1), once y is a residue from 0 on.
			z := wrap(wrap(f.sub(x[i], wrap(y[i], 0, m2)), 1, m1), 1, m1)
			scaled := f.binary(f.minOp, f.mul(z, f64(1.000000048662)), f64(1<<32-1))
			words = append(words, f.add(s.floor64(scaled), f64(0x1p52)))
		}
		// The stores come after every read of the old state.
		for i := range 3 {
			s.store(x[4+i], stateAt(i, 8*lanes, s.index))
			s.store(y[4+i], stateAt(3+i, 8*lanes, s.index))
		}
		s.together(func() {
			front, back := s.evens32(words[0], words[1]), s.evens32(words[2], words[3])
			first := operand.Mem{Base: dstPointer, Disp: s.index * isa.bytes / 8 * laneBytes}
			s.storeParts(s.evens32(front, back), apart(first, 2*laneBytes)...)
			s.storeParts(s.odds32(front, back), apart(first.Offset(laneBytes), 2*laneBytes)...)
		})
		return nil
	})
}
