package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// unary applies an instruction whose source must be a register.
func (s *stream) unary(f instruction, a *vec) *vec {
	out := new(vec)
	s.record(func(r *registers) {
		source := r.load(a)
		f(source, r.result(out))
	}, a)
	return out
}

// binary computes a∘b, where b may stay in memory.
func (s *stream) binary(f instruction, a, b *vec) *vec {
	out := new(vec)
	s.record(func(r *registers) {
		left, right := r.load(a), r.operand(b)
		f(right, left, r.result(out))
	}, a, b)
	return out
}

func (s *stream) commutative(f instruction, a, b *vec) *vec {
	out := new(vec)
	s.record(func(r *registers) {
		if !r.holds(a) && r.holds(b) {
			a, b = b, a
		}
		left, right := r.load(a), r.operand(b)
		f(right, left, r.result(out))
	}, a, b)
	return out
}

// Operations on integers and bits.

func (s *stream) and(a, b *vec) *vec    { return s.commutative(andOp, a, b) }
func (s *stream) andNot(a, b *vec) *vec { return s.binary(notAndOp, b, a) }
func (s *stream) or(a, b *vec) *vec     { return s.commutative(orOp, a, b) }
func (s *stream) xor(a, b *vec) *vec    { return s.commutative(xorOp, a, b) }
func (s *stream) add32(a, b *vec) *vec  { return s.commutative(add32Op, a, b) }
func (s *stream) add64(a, b *vec) *vec  { return s.commutative(add64Op, a, b) }
func (s *stream) sub64(a, b *vec) *vec  { return s.binary(sub64Op, a, b) }

// xor3 is one instruction in AVX-512. Elsewhere a is xored last.
func (s *stream) xor3(a, b, c *vec) *vec {
	if isa != avx512 {
		return s.xor(a, s.xor(b, c))
	}
	out := new(vec)
	s.record(func(r *registers) {
		const oddCount = 0x96
		second, third := r.load(b), r.operand(c)
		build.VPTERNLOGD(operand.U8(oddCount), third, second, overwrite(r, a, out))
	}, a, b, c)
	return out
}

// mulWide multiplies the low halves of 64-bit lanes.
func (s *stream) mulWide(a, b *vec) *vec {
	if isa == neon {
		return s.binary(mulFrontOp, s.unary(narrowOp, a), s.unary(narrowOp, b))
	}
	return s.commutative(build.VPMULUDQ, a, b)
}

// less64 compares signed lanes. Like every comparison it gives all ones or zero.
func (s *stream) less64(a, b *vec) *vec { return s.binary(greater64Op, b, a) }

func (s *stream) shl32(a *vec, n uint8) *vec { return s.unary(withImmediate(shl32Op, n), a) }
func (s *stream) shr32(a *vec, n uint8) *vec { return s.unary(withImmediate(shr32Op, n), a) }
func (s *stream) sar32(a *vec, n uint8) *vec { return s.unary(withImmediate(sar32Op, n), a) }
func (s *stream) shl64(a *vec, n uint8) *vec { return s.unary(withImmediate(shl64Op, n), a) }
func (s *stream) shr64(a *vec, n uint8) *vec { return s.unary(withImmediate(shr64Op, n), a) }

func (s *stream) rotate32(a *vec, n uint8) *vec { return s.or(s.shl32(a, n), s.shr32(a, 32-n)) }

func (s *stream) rotate64(a *vec, n uint8) *vec {
	if isa == avx512 {
		return s.unary(withImmediate(build.VPROLQ, n), a)
	}
	return s.or(s.shl64(a, n), s.shr64(a, 64-n))
}

// shl64By and shr64By give zero for counts above 63, as Go does.
func (s *stream) shl64By(a, n *vec) *vec {
	if isa == neon { // which reads one signed byte of a count
		return s.and(s.binary(shiftByOp, a, n), s.isCount(n))
	}
	return s.binary(build.VPSLLVQ, a, n)
}

func (s *stream) shr64By(a, n *vec) *vec {
	if isa == neon {
		return s.and(s.binary(shiftByOp, a, s.sub64(u64(0), n)), s.isCount(n))
	}
	return s.binary(build.VPSRLVQ, a, n)
}

func (s *stream) isCount(n *vec) *vec { return s.commutative(equal64Op, s.shr64(n, 6), u64(0)) }

// mul64 keeps the low half of the product.
func (s *stream) mul64(a, b *vec) *vec {
	if isa == avx512 {
		return s.commutative(build.VPMULLQ, a, b)
	}
	return s.add64(s.mulWide(a, b), s.shl64(s.add64(s.mulWide(s.shr64(a, 32), b), s.mulWide(a, s.shr64(b, 32))), 32))
}

// join takes the low half of each 64-bit lane from low and the rest from high.
func (s *stream) join(low, high *vec) *vec {
	if isa == neon {
		return s.binary(pairEvensOp, low, s.unary(swapPairsOp, high))
	}
	return s.binary(joinOp, low, high)
}

// choose64 takes each lane from yes where the sign of mask is set, else from no.
func (s *stream) choose64(mask, yes, no *vec) *vec {
	if isa == neon {
		return s.pick(s.less64(mask, u64(0)), yes, no)
	}
	out := new(vec)
	s.record(func(r *registers) {
		m, n, y := r.load(mask), r.load(no), r.operand(yes)
		if isa == avx2 {
			build.VBLENDVPD(m, y, n, r.result(out))
			return
		}
		build.VPMOVQ2M(m, anyLanes)
		build.VBLENDMPD(y, n, anyLanes, r.result(out))
	}, mask, yes, no)
	return out
}

// pick is choose64 for a mask whose lanes, of any width, are all ones or zero.
func (s *stream) pick(mask, yes, no *vec) *vec {
	out := new(vec)
	s.record(func(r *registers) {
		const firstChooses = 0xca
		switch isa {
		case avx2:
			m, n, y := r.load(mask), r.load(no), r.operand(yes)
			build.VBLENDVPS(m, y, n, r.result(out))
		case avx512:
			y, n := r.load(yes), r.operand(no)
			build.VPTERNLOGD(operand.U8(firstChooses), n, y, overwrite(r, mask, out))
		default:
			y, n := r.load(yes), r.load(no)
			selectOp(n, y, overwrite(r, mask, out))
		}
	}, mask, yes, no)
	return out
}

// Shuffles, which work within each 128 bits.

func (s *stream) shuffle32(a, b *vec, selector uint8) *vec {
	return s.binary(shuffle(selector, nil), a, b)
}
func (s *stream) evens32(a, b *vec) *vec   { return s.binary(evens32Op, a, b) }
func (s *stream) odds32(a, b *vec) *vec    { return s.binary(odds32Op, a, b) }
func (s *stream) lows64(a, b *vec) *vec    { return s.binary(lows64Op, a, b) }
func (s *stream) highs64(a, b *vec) *vec   { return s.binary(highs64Op, a, b) }
func (s *stream) zipLow32(a, b *vec) *vec  { return s.binary(zipLow32Op, a, b) }
func (s *stream) zipHigh32(a, b *vec) *vec { return s.binary(zipHigh32Op, a, b) }

// lowHalves and highHalves join half of a with the same half of b.
func (s *stream) lowHalves(a, b *vec) *vec  { return s.binary(pickHalves(0x20, 0x44), a, b) }
func (s *stream) highHalves(a, b *vec) *vec { return s.binary(pickHalves(0x31, 0xee), a, b) }

func pickHalves(forAVX2, forAVX512 uint8) instruction {
	return each(func(ops ...operand.Op) { build.VPERM2I128(operand.U8(forAVX2), ops[0], ops[1], ops[2]) }, withImmediate(build.VSHUFI64X2, forAVX512), nil)
}

// Operations on floats.

// floats does arithmetic of one precision on a stream.
type floats struct {
	*stream
	precision
}

func (s *stream) singles() floats { return floats{s, single} }
func (s *stream) doubles() floats { return floats{s, double} }

func (f floats) add(a, b *vec) *vec { return f.commutative(f.addOp, a, b) }
func (f floats) sub(a, b *vec) *vec { return f.binary(f.subOp, a, b) }
func (f floats) mul(a, b *vec) *vec { return f.commutative(f.mulOp, a, b) }
func (f floats) div(a, b *vec) *vec { return f.binary(f.divOp, a, b) }

func (f floats) clamp(x, low, high *vec) *vec { return f.binary(f.minOp, f.atLeast(x, low), high) }
func (f floats) atLeast(x, low *vec) *vec     { return f.binary(f.maxOp, x, low) }

func (f floats) less(a, b *vec) *vec { return f.binary(f.lessOp, a, b) }
func (f floats) sqrt(a *vec) *vec    { return f.unary(f.sqrtOp, a) }

// fma computes a·b+c. The instruction overwrites one operand and may read one
// from memory; its three forms differ in which.
func (f floats) fma(a, b, c *vec) *vec {
	out := new(vec)
	f.record(func(r *registers) {
		target := overwritable(r, a, b, c)
		if isa == neon { // which has only this form
			target = c
		}
		if target == c {
			if !r.holds(a) {
				a, b = b, a
			}
			left, right := r.load(a), r.operand(b)
			f.fma231(right, left, overwrite(r, c, out))
			return
		}
		if target == b {
			a, b = b, a
		}
		if r.holds(c) {
			factor, addend := r.operand(b), r.load(c)
			f.fma132(factor, addend, overwrite(r, a, out))
			return
		}
		factor, addend := r.load(b), r.operand(c)
		f.fma213(addend, factor, overwrite(r, a, out))
	}, a, b, c)
	return out
}

// overwritable picks the value that is cheapest to overwrite: one that is not
// needed again, or else one that has to be loaded anyway.
func overwritable(r *registers, values ...*vec) *vec {
	for _, v := range values {
		if r.lastUse(v) {
			return v
		}
	}
	for _, v := range values {
		if !r.holds(v) {
			return v
		}
	}
	return values[0]
}

// overwrite returns a register that holds old and from now on stands for out.
func overwrite(r *registers, old, out *vec) operand.Op {
	if r.lastUse(old) {
		return r.replace(old, out)
	}
	var source operand.Op
	if r.holds(old) {
		source = r.load(old)
	} else {
		source = *old.home
	}
	copied := r.claim(out)
	isa.move(source, copied)
	return copied
}

// horner evaluates a polynomial whose coefficients come lowest first.
func (f floats) horner(x *vec, coefficients ...*vec) *vec {
	sum := coefficients[len(coefficients)-1]
	for i := len(coefficients) - 2; i >= 0; i-- {
		sum = f.fma(x, sum, coefficients[i])
	}
	return sum
}

func (f floats) polynomial(x *vec, coefficients ...float64) *vec {
	vectors := make([]*vec, len(coefficients))
	for i, c := range coefficients {
		vectors[i] = f.constant(c)
	}
	return f.horner(x, vectors...)
}

// powerOfTwo moves the low bits of each lane into its exponent field.
func (f floats) powerOfTwo(biased *vec) *vec {
	return f.unary(withImmediate(f.shlBits, f.significandBits), biased)
}

func (s *stream) int32ToFloat(a *vec) *vec { return s.unary(toFloat32Op, a) }

func (s *stream) floor64(a *vec) *vec { return s.unary(floor64Op, a) }

// uint64ToFloat returns a − bias, rounded once, for a bias of 0 or 2^63. AVX2 has
// no such conversion, so each half goes into the significand of a constant.
func (s *stream) uint64ToFloat(a *vec, bias float64) *vec {
	f := s.doubles()
	high := s.or(s.shr64(a, 32), f64(0x1p84))
	return f.add(f.sub(high, f64(0x1p84+0x1p52+bias)), s.join(a, f64(0x1p52)))
}

func (s *stream) int64ToFloat(a *vec) *vec {
	if isa == avx2 {
		return s.uint64ToFloat(s.xor(a, u64(1<<63)), 0x1p63)
	}
	return s.unary(toFloat64Op, a)
}

// floatToInt64 rounds toward zero. The result must fit.
func (s *stream) floatToInt64(a *vec) *vec {
	if isa != avx2 {
		return s.unary(toInt64Op, a)
	}
	const rounder = 0x1.8p52 // leaves an integer in the low bits of a sum
	f, whole := s.doubles(), s.unary(trunc64Op, a)
	high := f.fma(whole, f64(0x1p-32), f64(rounder))
	low := f.add(f.fma(f.sub(high, f64(rounder)), f64(-0x1p32), whole), f64(rounder))
	return s.add64(s.shl64(high, 32), s.sub64(low, f64(rounder)))
}
