package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// x86 writes AVX2 and AVX-512 through avo.
type x86 struct{}

// AVX-512 compares into one mask register, and keeps the odd 32-bit lanes in another.
var anyLanes, oddLanes = reg.K1, reg.K2

func (x86) begin(name string, signature *gotypes.Signature) {
	build.TEXT(name, 0, "func"+signature.String())
	// Go aligns the stack to 8 bytes only; one spare slot lets us round up.
	build.LEAQ(build.AllocLocal(isa.bytes).Offset(isa.bytes-1), framePointer)
	build.ANDQ(operand.I8(-isa.bytes), framePointer)
	if isa == avx512 {
		build.MOVL(operand.U32(0xaaaa), scratch[0].As32())
		build.KMOVW(scratch[0].As32(), oddLanes)
	}
}

func (x86) end() {
	build.VZEROUPPER()
	build.RET()
}

func (x86) loadArgument(from operand.Mem, to reg.Register) { build.MOVQ(from, to) }

func (x86) slot() operand.Mem {
	return operand.Mem{Base: framePointer, Disp: build.AllocLocal(isa.bytes).Disp - isa.bytes}
}

func (x86) constant(lanes []uint64) operand.Mem {
	at := build.GLOBL(fmt.Sprintf("constant%d_%d", isa.bytes, len(isa.constants)), attr.RODATA|attr.NOPTR)
	for i, lane := range lanes {
		build.DATA(8*i, operand.U64(lane))
	}
	return at
}

func (x86) move(from, to operand.Op) {
	if isa == avx512 {
		build.VMOVDQU32(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

func (x86) broadcast(from operand.Mem, bytes int, to reg.VecPhysical) {
	if bytes == 4 {
		build.VBROADCASTSS(from, to)
	} else {
		build.VBROADCASTSD(from, to)
	}
}

func (x86) add(to reg.Register, n int) { build.ADDQ(operand.I32(n), to) }
func (x86) label(name string)          { build.Label(name) }

func (x86) jump(ifFewer bool, n int, label string) {
	if build.CMPQ(remaining, operand.U32(n)); ifFewer {
		build.JLT(operand.LabelRef(label))
	} else {
		build.JGE(operand.LabelRef(label))
	}
}

func (x86) jumpOnLanes(ifAny bool, v reg.VecPhysical, label string) {
	if isa == avx512 {
		build.VPTESTMQ(v, v, anyLanes)
		build.KORTESTB(anyLanes, anyLanes)
	} else {
		build.VPTEST(v, v)
	}
	if ifAny {
		build.JNE(operand.LabelRef(label))
	} else {
		build.JEQ(operand.LabelRef(label))
	}
}

func (x86) jumpUnlessSize(size int, label string) {
	if size == 0 {
		build.JMP(operand.LabelRef(label))
		return
	}
	build.CMPQ(sizeRegister, operand.U8(size))
	build.JNE(operand.LabelRef(label))
}
