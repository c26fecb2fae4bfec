package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// An instruction takes its operands in Go's order, destination last.
type instruction func(...operand.Op)

// each picks the instruction of the target.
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

func rounding(mode uint8, forNEON instruction) instruction {
	return each(withImmediate(three(build.VROUNDPD), mode), withImmediate(build.VRNDSCALEPD, mode), forNEON)
}

func comparison(predicate uint8, forX86 instruction, spread func(mask, to operand.Op), forNEON instruction) instruction {
	return each(withImmediate(forX86, predicate), withImmediate(throughMask(forX86, spread), predicate), forNEON)
}

var (
	atMost64Op     = comparison(2, build.VCMPPD, build.VPMOVM2Q, swapped(word("fcmge.2d", 0x6e60e400)))
	equalFloat64Op = comparison(0, build.VCMPPD, build.VPMOVM2Q, word("fcmeq.2d", 0x4e60e400))
)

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

	toFloat32Op          = both(build.VCVTDQ2PS, word("scvtf.4s", 0x4e21d800))
	floor64Op, trunc64Op = rounding(9, word("frintm.2d", 0x4e619800)), rounding(11, word("frintz.2d", 0x4ee19800))

	// AVX2 lacks these.
	toFloat64Op = both(build.VCVTQQ2PD, word("scvtf.2d", 0x4e61d800))
	toInt64Op   = both(build.VCVTTPD2QQ, word("fcvtzs.2d", 0x4ee1b800))

	equal64Op   = each(build.VPCMPEQQ, throughMask(build.VPCMPEQQ, build.VPMOVM2Q), word("cmeq.2d", 0x6ee08c00))
	greater32Op = each(build.VPCMPGTD, throughMask(build.VPCMPGTD, build.VPMOVM2D), word("cmgt.4s", 0x4ea03400))
	mul32Op     = both(build.VPMULLD, word("mul.4s", 0x4ea09c00))
	// lookUpOp gives each byte of its second source, if that is below 16, the byte of the first at that place.
	lookUpOp = both(build.VPSHUFB, word("tbl.16b", 0x4e000000))

	// Only NEON has these.
	narrowOp, swapPairsOp, pairEvensOp    = word("xtn.2s", 0x0ea12800), word("rev64.4s", 0x4ea00800), word("trn1.4s", 0x4e802800)
	mulFrontOp, mulBackOp                 = word("umull.2d", 0x2ea0c000), word("umull2.2d", 0x6ea0c000)
	pairOddsOp, shiftByOp, selectOp       = word("trn2.4s", 0x4e806800), word("ushl.2d", 0x6ee04400), word("bsl", 0x6e601c00)
	narrow32Op, narrow16Op, widenOp       = word("xtn.4h", 0x0e612800), word("xtn.8b", 0x0e212800), word("uxtl.2d", 0x2f20a400)
	toSingleOp, toDoubleOp, reverseBitsOp = word("fcvtn.2s", 0x0e616800), word("fcvtl.2d", 0x0e617800), word("rbit", 0x6e605800)
)

// A precision holds the instructions for one type of float.
type precision struct {
	constant                     func(float64) *vec
	addOp, subOp, mulOp, divOp   instruction
	minOp, maxOp, lessOp, sqrtOp instruction
	fma132, fma213, fma231       instruction
	significandBits              uint8
	shlBits, shrBits, subBits    instruction
}

var single = precision{
	func(x float64) *vec { return f32(float32(x)) },
	both(build.VADDPS, word("fadd.4s", 0x4e20d400)), both(build.VSUBPS, word("fsub.4s", 0x4ea0d400)),
	both(build.VMULPS, word("fmul.4s", 0x6e20dc00)), both(build.VDIVPS, word("fdiv.4s", 0x6e20fc00)),
	both(build.VMINPS, word("fmin.4s", 0x4ea0f400)), both(build.VMAXPS, word("fmax.4s", 0x4e20f400)),
	comparison(1, build.VCMPPS, build.VPMOVM2D, swapped(word("fcmgt.4s", 0x6ea0e400))), both(build.VSQRTPS, word("fsqrt.4s", 0x6ea1f800)),
	build.VFMADD132PS, build.VFMADD213PS, both(build.VFMADD231PS, word("fmla.4s", 0x4e20cc00)),
	23, shl32Op, shr32Op, sub32Op,
}

var double = precision{
	f64,
	both(build.VADDPD, word("fadd.2d", 0x4e60d400)), both(build.VSUBPD, word("fsub.2d", 0x4ee0d400)),
	both(build.VMULPD, word("fmul.2d", 0x6e60dc00)), both(build.VDIVPD, word("fdiv.2d", 0x6e60fc00)),
	both(build.VMINPD, word("fmin.2d", 0x4ee0f400)), both(build.VMAXPD, word("fmax.2d", 0x4e60f400)),
	comparison(1, build.VCMPPD, build.VPMOVM2Q, swapped(word("fcmgt.2d", 0x6ee0e400))), both(build.VSQRTPD, word("fsqrt.2d", 0x6ee1f800)),
	build.VFMADD132PD, build.VFMADD213PD, both(build.VFMADD231PD, word("fmla.2d", 0x4e60cc00)),
	52, shl64Op, shr64Op, sub64Op,
}
