package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// An instruction takes its operands in Go's order, destination last.
type instruction func(...operand.Op)

// each picks the instruction of the target. Only routines for NEON need one for it.
func each(forAVX2, forAVX512, forNEON instruction) instruction {
	return func(ops ...operand.Op) {
		map[*target]instruction{avx2: forAVX2, avx512: forAVX512, neon: forNEON}[isa](ops...)
	}
}

func both(forX86, forNEON instruction) instruction { return each(forX86, forX86, forNEON) }

func three(f func(a, b, c operand.Op)) instruction {
	return func(ops ...operand.Op) { f(ops[0], ops[1], ops[2]) }
}

func withImmediate(f instruction, immediate uint8) instruction {
	return func(ops ...operand.Op) { f(append([]operand.Op{operand.U8(immediate)}, ops...)...) }
}

func swapped(f instruction) instruction {
	return func(ops ...operand.Op) { f(ops[1], ops[0], ops[2]) }
}

// throughMask has an AVX-512 comparison give lanes of ones and zeros, as the others do.
func throughMask(compare instruction, spread func(mask, to operand.Op)) instruction {
	return func(ops ...operand.Op) {
		last := len(ops) - 1
		compare(append(ops[:last:last], anyLanes)...)
		spread(anyLanes, ops[last])
	}
}

func shuffle(selector uint8, forNEON instruction) instruction {
	return both(withImmediate(build.VSHUFPS, selector), forNEON)
}

// NEON's encodings are from the Arm Architecture Reference Manual for A-profile.
var (
	andOp    = each(three(build.VPAND), build.VPANDD, word("and", 0x4e201c00))
	notAndOp = each(three(build.VPANDN), build.VPANDND, swapped(word("bic", 0x4e601c00)))
	orOp     = each(three(build.VPOR), build.VPORD, word("orr", 0x4ea01c00))
	xorOp    = each(three(build.VPXOR), build.VPXORD, word("eor", 0x6e201c00))

	add32Op     = both(build.VPADDD, word("add.4s", 0x4ea08400))
	add64Op     = both(build.VPADDQ, word("add.2d", 0x4ee08400))
	sub32Op     = both(build.VPSUBD, word("sub.4s", 0x6ea08400))
	sub64Op     = both(build.VPSUBQ, word("sub.2d", 0x6ee08400))
	greater64Op = each(build.VPCMPGTQ, throughMask(build.VPCMPGTQ, build.VPMOVM2Q), word("cmgt.2d", 0x4ee03400))

	shl32Op = both(build.VPSLLD, shiftWord("shl.4s", 0x4f005400, 32, true))
	shl64Op = both(build.VPSLLQ, shiftWord("shl.2d", 0x4f005400, 64, true))
	shr32Op = both(build.VPSRLD, shiftWord("ushr.4s", 0x6f000400, 32, false))
	shr64Op = both(build.VPSRLQ, shiftWord("ushr.2d", 0x6f000400, 64, false))
	sar32Op = both(build.VPSRAD, shiftWord("sshr.4s", 0x4f000400, 32, false))

	evens32Op   = shuffle(0b10_00_10_00, word("uzp1.4s", 0x4e801800))
	odds32Op    = shuffle(0b11_01_11_01, word("uzp2.4s", 0x4e805800))
	lows64Op    = shuffle(0b01_00_01_00, word("zip1.2d", 0x4ec03800))
	highs64Op   = shuffle(0b11_10_11_10, word("zip2.2d", 0x4ec07800))
	zipLow32Op  = both(build.VPUNPCKLDQ, word("zip1.4s", 0x4e803800))
	zipHigh32Op = both(build.VPUNPCKHDQ, word("zip2.4s", 0x4e807800))
	joinOp      = each(
		func(ops ...operand.Op) { build.VPBLENDD(operand.U8(0b10101010), ops[0], ops[1], ops[2]) },
		func(ops ...operand.Op) { build.VPBLENDMD(ops[0], ops[1], oddLanes, ops[2]) }, nil)

	toFloat32Op = both(build.VCVTDQ2PS, word("scvtf.4s", 0x4e21d800))
	round64Op   = each(three(build.VROUNDPD), build.VRNDSCALEPD, nil)

	// Only NEON has these.
	narrowOp, swapPairsOp, pairEvensOp = word("xtn.2s", 0x0ea12800), word("rev64.4s", 0x4ea00800), word("trn1.4s", 0x4e802800)
	mulFrontOp, mulBackOp              = word("umull.2d", 0x2ea0c000), word("umull2.2d", 0x6ea0c000)
)

// A precision holds the instructions for one type of float.
type precision struct {
	constant                   func(float64) *vec
	addOp, subOp, mulOp, divOp instruction
	minOp, maxOp, compareOp    instruction
	fma132, fma213, fma231     instruction
	significandBits            uint8
	shlBits, shrBits, subBits  instruction
}

var single = precision{
	func(x float64) *vec { return f32(float32(x)) },
	both(build.VADDPS, word("fadd.4s", 0x4e20d400)), both(build.VSUBPS, word("fsub.4s", 0x4ea0d400)),
	both(build.VMULPS, word("fmul.4s", 0x6e20dc00)), both(build.VDIVPS, nil),
	both(build.VMINPS, word("fmin.4s", 0x4ea0f400)), both(build.VMAXPS, word("fmax.4s", 0x4e20f400)),
	each(build.VCMPPS, throughMask(build.VCMPPS, build.VPMOVM2D), nil),
	build.VFMADD132PS, build.VFMADD213PS, both(build.VFMADD231PS, word("fmla.4s", 0x4e20cc00)),
	23, shl32Op, shr32Op, sub32Op,
}

var double = precision{
	f64,
	both(build.VADDPD, word("fadd.2d", 0x4e60d400)), both(build.VSUBPD, word("fsub.2d", 0x4ee0d400)),
	both(build.VMULPD, word("fmul.2d", 0x6e60dc00)), both(build.VDIVPD, nil),
	both(build.VMINPD, word("fmin.2d", 0x4ee0f400)), both(build.VMAXPD, word("fmax.2d", 0x4e60f400)),
	each(build.VCMPPD, throughMask(build.VCMPPD, build.VPMOVM2Q), nil),
	build.VFMADD132PD, build.VFMADD213PD, both(build.VFMADD231PD, word("fmla.2d", 0x4e60cc00)),
	52, shl64Op, shr64Op, sub64Op,
}
