package main

import "fmt"

// owens follows sobol.OwenKey.Apply. No digit affects those before it, so the first 32 need only 32-bit arithmetic.
func owens() {
	owen(32, (*stream).add32, func(s *stream, a, b *vec) *vec { return s.commutative(mul32Op, a, b) }, lanes64(0x04050607_00010203, 0x0c0d0e0f_08090a0b))
	owen(64, (*stream).add64, (*stream).mul64, lanes64(0x00010203_04050607, 0x08090a0b_0c0d0e0f))
}

// owen takes a key's three factors as they are multiplied by. Each 64 bits of the result are anded with keep, and ored with set.
func owen(width int, add, mul func(s *stream, a, b *vec) *vec, bytesReversed *vec) {
	r := newRoutine(fmt.Sprint("owen", width), "dst *uint32, n int, k0, k1, k2, k3, k4, k5 *uint32, keep, set uint64", shape{lanes: 8, outBytes: 4, streams: 4, held: 4})
	keep, set := r.argument("keep"), r.argument("set")
	var keys [6]array
	for i := range keys {
		keys[i] = r.array(fmt.Sprint("k", i), 4)
	}
	r.mapValues(func(s *stream) *vec {
		key := func(i int) *vec { return inMemory(keys[i].in(s)) }
		reverse := func(x *vec) *vec { return s.reverseBits(s.binary(lookUpOp, x, bytesReversed)) }
		x := add(s, reverse(inMemory(s.output())), key(0))
		x = add(s, s.xor(x, mul(s, x, key(1))), key(2))
		x = s.xor(x, mul(s, x, key(3)))
		return s.or(s.and(reverse(add(s, mul(s, x, key(4)), key(5))), keep), set)
	})
}

// reverseBits works within each byte.
func (s *stream) reverseBits(x *vec) (reversed *vec) {
	if isa == neon {
		return s.unary(reverseBitsOp, x)
	}
	const front, back = 0x0e060a02_0c040800, 0x0f070b03_0d050901 // the reverse of each four bits
	s.together(func() {
		low, high := s.and(x, u32(0x0f0f0f0f)), s.and(s.shr32(x, 4), u32(0x0f0f0f0f))
		reversed = s.or(s.binary(lookUpOp, lanes64(front<<4, back<<4), low), s.binary(lookUpOp, lanes64(front, back), high))
	})
	return reversed
}
