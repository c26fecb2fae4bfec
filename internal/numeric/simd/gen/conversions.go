package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// conversions emits the routines that bring values into the form that steps take, and out of it.
func conversions() {
	r := newRoutine("narrowIntegers", "dst *byte, size int, words *uint64, n int", shape{lanes: 4, inBytes: 8, streams: 4})
	r.mapValues(func(s *stream) *vec { return s.load(s.input()) })

	r = newRoutine("narrowFloats", "dst *float32, words *float64, n int", shape{lanes: 4, inBytes: 8, outBytes: 4, streams: 4})
	r.loop(func(s *stream) *vec {
		s.storeSingles(s.load(s.input()), s.output())
		return nil
	})

	r = newRoutine("widenFloats", "dst *float64, words *float32, n int", shape{lanes: 4, inBytes: 4, outBytes: 8, streams: 4})
	r.mapValues(func(s *stream) *vec { return s.widened(build.VCVTPS2PD, toDoubleOp) })

	r = newRoutine("split", "first, second, words *uint32, n int", shape{lanes: 4, inBytes: 16, streams: 4})
	first, second := r.array("first", 8), r.array("second", 8)
	r.loop(func(s *stream) *vec {
		a, b := s.wordPairs()
		s.store(a, first.in(s))
		s.store(b, second.in(s))
		return nil
	})

	r = newRoutine("outside", "words *float64, n int, redo *byte, least, most float64", shape{lanes: 4, inBytes: 8, streams: 4, held: 3})
	least, most := r.argument("least"), r.argument("most")
	r.loop(func(s *stream) *vec {
		x := s.load(s.input())
		s.redoWhere(s.andNot(u64(allOnes), s.and(s.binary(atMost64Op, least, x), s.binary(atMost64Op, x, most))))
		return nil
	})

	r = newRoutine("place32", "dst, factors, terms *float32, n int", shape{lanes: 8, outBytes: 4, streams: 4})
	factors, terms := r.array("factors", 4), r.array("terms", 4)
	r.mapValues(func(s *stream) *vec {
		return s.singles().fma(inMemory(s.output()), inMemory(factors.in(s)), inMemory(terms.in(s)))
	})
}

func (s *stream) storeSingles(doubles *vec, to operand.Mem) {
	s.record(func(r *registers) {
		from, narrow := r.load(doubles), r.claim(new(vec))
		switch isa {
		case avx2:
			build.VCVTPD2PSY(from, narrow.AsX())
			isa.move(narrow.AsX(), to)
		case avx512:
			build.VCVTPD2PS(from, narrow.AsY())
			isa.move(narrow.AsY(), to)
		default:
			toSingleOp(from, narrow)
			arm.storeLow(narrow, 8, to)
		}
	}, doubles)
}

// halves follows dist's halfFormat.round for pairs of values, and stores each pair as one integer.
func halves() {
	for _, format := range []struct {
		name                string
		dropped             uint8
		rebias, leastNormal uint32
	}{{"roundFloat16", 13, 112 << 23, 113 << 23}, {"roundBFloat16", 16, 0, 0}} {
		r := newRoutine(format.name, "dst *byte, size int, words *float32, n int", shape{lanes: 4, inBytes: 8, streams: 3, held: 6})
		r.mapValues(func(s *stream) *vec {
			x := s.load(s.input())
			magnitude := s.and(x, u32(1<<31-1))
			tie := s.and(s.shr32(magnitude, format.dropped), u32(1))
			rounded := s.shr32(s.add32(s.add32(magnitude, u32(1<<format.dropped>>1-1-format.rebias)), tie), format.dropped)
			if format.leastNormal != 0 {
				tiny := s.and(s.singles().add(magnitude, f32(0.5)), u32(1<<16-1))
				rounded = s.pick(s.binary(greater32Op, u32(format.leastNormal), magnitude), tiny, rounded)
			}
			both := s.or(rounded, s.shr32(s.xor(x, magnitude), 16))
			return s.or(both, s.shr64(both, 16))
		})
	}
}
