package main

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An armText is the assembly for arm64.
type armText struct {
	file, data, body strings.Builder
	constantBytes    int

	name                     string // of the routine being written
	frameBytes, argumentSize int
}

var arm armText

// constantPointer holds the address of all constants.
var constantPointer = reg.R15

func (a *armText) printf(format string, values ...any) {
	fmt.Fprintf(&a.body, "\t"+format+"\n", values...)
}

// general names a register: R0 to R15 stand for those of x86, in order.
func general(r reg.Register) string { return fmt.Sprint("R", r.(reg.Physical).PhysicalIndex()) }

func number(vector operand.Op) uint32 { return uint32(vector.(reg.Physical).PhysicalIndex()) }

func address(m operand.Mem) string {
	if m.Base == reg.FramePointer {
		return m.Asm()
	}
	return fmt.Sprintf("%d(%s)", m.Disp, general(m.Base))
}

func (a *armText) begin(name string, signature *gotypes.Signature) {
	a.name, a.frameBytes, a.argumentSize = name, 0, signature.Bytes()
	a.printf("MOVD $constants<>(SB), %s", general(constantPointer))
	a.printf("ADD $16, RSP, %s", general(framePointer)) // past the saved link register
}

func (a *armText) end() {
	fmt.Fprintf(&a.file, "\nTEXT ·%s(SB), $%d-%d\n%s\tRET\n", a.name, a.frameBytes+16, a.argumentSize, &a.body)
	a.body.Reset()
}

func (a *armText) String() string {
	return fmt.Sprintf("#include \"textflag.h\"\n\n%sGLOBL constants<>(SB), RODATA|NOPTR, $%d\n%s", &a.data, a.constantBytes, &a.file)
}

func (a *armText) loadArgument(from operand.Mem, to reg.Register) {
	a.printf("MOVD %s, %s", address(from), general(to))
}

func (a *armText) slot() operand.Mem {
	a.frameBytes += 16
	return operand.Mem{Base: framePointer, Disp: a.frameBytes - 16}
}

func (a *armText) constant(lanes []uint64) operand.Mem {
	at := operand.Mem{Base: constantPointer, Disp: a.constantBytes}
	for _, lane := range lanes {
		fmt.Fprintf(&a.data, "DATA constants<>+%d(SB)/8, $0x%016x\n", a.constantBytes, lane)
		a.constantBytes += 8
	}
	return at
}

func (a *armText) move(from, to operand.Op) {
	switch {
	case operand.IsMem(from):
		a.printf("FMOVQ %s, F%d", address(from.(operand.Mem)), number(to))
	case operand.IsMem(to):
		a.printf("FMOVQ F%d, %s", number(from), address(to.(operand.Mem)))
	default:
		a.printf("VMOV V%d.B16, V%d.B16", number(from), number(to))
	}
}

func (a *armText) broadcast(from operand.Mem, bytes int, to reg.VecPhysical) {
	load, lanes := "MOVD", "D2"
	if bytes == 4 {
		load, lanes = "MOVWU", "S4"
	}
	a.printf("%s %s, %s", load, address(from), general(scratch[0]))
	a.printf("VDUP %s, V%d.%s", general(scratch[0]), number(to), lanes)
}

func (a *armText) add(to reg.Register, n int) { a.printf("ADD $%d, %s", n, general(to)) }
func (a *armText) label(name string)          { fmt.Fprintf(&a.body, "%s:\n", name) }

func (a *armText) jump(ifFewer bool, n int, label string) {
	a.printf("CMP $%d, %s", n, general(remaining))
	a.printf("%s %s", map[bool]string{true: "BLT", false: "BGE"}[ifFewer], label)
}

func (a *armText) jumpOnLanes(ifAny bool, v reg.VecPhysical, label string) {
	a.printf("VMOV V%d.D[0], %s", number(v), general(scratch[0]))
	a.printf("VMOV V%d.D[1], %s", number(v), general(scratch[1]))
	a.printf("ORR %s, %s", general(scratch[1]), general(scratch[0]))
	a.printf("%s %s, %s", map[bool]string{true: "CBNZ", false: "CBZ"}[ifAny], general(scratch[0]), label)
}

func (a *armText) jumpUnlessSize(size int, label string) {
	if size == 0 {
		a.printf("B %s", label)
		return
	}
	a.printf("CMP $%d, %s", size, general(sizeRegister))
	a.printf("BNE %s", label)
}

// storeSigns stores a byte with the sign of each lane.
func (a *armText) storeSigns(v reg.VecPhysical, lanes int, to operand.Mem) {
	all, one, name := general(scratch[0]), general(scratch[1]), map[int]string{2: "D", 4: "S"}[lanes]
	a.printf("MOVD ZR, %s", all)
	for lane := range lanes {
		a.printf("VMOV V%d.%s[%d], %s", number(v), name, lane, one)
		a.printf("LSR $%d, %s", 128/lanes-1, one)
		a.printf("ORR %s<<%d, %s", one, lane, all)
	}
	a.printf("MOVB %s, %s", all, address(to))
}

// storeLow stores the first bytes of a vector.
func (a *armText) storeLow(v reg.Register, bytes int, to operand.Mem) {
	a.printf("VMOV V%d.D[0], %s", number(v), general(scratch[0]))
	a.printf("%s %s, %s", map[int]string{8: "MOVD", 4: "MOVW", 2: "MOVH"}[bytes], general(scratch[0]), address(to))
}

// loadEntry sets a 64-bit lane to the table's entry for a masked word.
func (a *armText) loadEntry(word operand.Mem, to reg.VecPhysical, lane int) {
	a.printf("MOVWU %s, %s", address(word), general(scratch[0]))
	a.printf("AND %s, %s", general(maskRegister), general(scratch[0]))
	a.printf("MOVD (%s)(%s<<3), %[2]s", general(tablePointer), general(scratch[0]))
	a.printf("VMOV %s, V%d.D[%d]", general(scratch[0]), number(to), lane)
}

// rowAddress sets a scratch register to the table's address, plus rowBytes times the top bits of a float.
func (a *armText) rowAddress(float operand.Mem, floatBytes int, shift uint8, rowBytes int, to reg.Register) {
	a.printf("%s %s, %s", map[int]string{4: "MOVWU", 8: "MOVD"}[floatBytes], address(float), general(to))
	a.printf("LSR $%d, %s", shift, general(to))
	if rowBytes%3 == 0 {
		a.printf("ADD %s<<1, %[1]s, %[1]s", general(to))
		rowBytes /= 3
	}
	if bits.OnesCount(uint(rowBytes)) != 1 {
		panic("no code for such rows")
	}
	a.printf("ADD %s<<%d, %s, %[1]s", general(to), bits.TrailingZeros(uint(rowBytes)), general(tablePointer))
}

// word returns an instruction by its encoding, since Go's assembler lacks most of those we need.
// Its operands are the second source if it has one, the first, and the destination.
func word(name string, encoding uint32) instruction {
	return func(ops ...operand.Op) {
		bits, text := encoding, name
		for i := range ops {
			n := number(ops[len(ops)-1-i])
			bits, text = bits|n<<[]int{0, 5, 16}[i], fmt.Sprintf("%s v%d", text, n)
		}
		arm.printf("WORD $0x%08x // %s", bits, text)
	}
}

// shiftWord is word for a shift of lanes of a width, whose first operand is the count.
func shiftWord(name string, encoding uint32, width uint32, left bool) instruction {
	return func(ops ...operand.Op) {
		count := uint32(ops[0].(operand.U8))
		field := 2*width - count
		if left {
			field = width + count
		}
		word(fmt.Sprint(name, " #", count), encoding|field<<16)(ops[1:]...)
	}
}
