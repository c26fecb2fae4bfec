package main

import (
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A target is a set of vector instructions. All use avo's x86 operands, which NEON renames.
type target struct {
	name      string
	bytes     int // in a register
	registers []reg.VecPhysical
	assembler
	constants map[string]*vec
}

// An assembler writes all but the arithmetic, which is in instructions.go.
type assembler interface {
	begin(name string, signature *gotypes.Signature)
	end()
	// loadArgument takes a pointer or a number of 64 bits.
	loadArgument(from operand.Mem, to reg.Register)
	// slot reserves an aligned vector on the stack, and constant one in read-only data.
	slot() operand.Mem
	constant(lanes []uint64) operand.Mem

	move(from, to operand.Op)
	broadcast(from operand.Mem, bytes int, to reg.VecPhysical)

	add(to reg.Register, n int)
	label(name string)
	// jump compares the values that remain with n.
	jump(ifFewer bool, n int, label string)
	// jumpOnLanes jumps if any bit of a vector is set, or else if none is.
	jumpOnLanes(ifAny bool, v reg.VecPhysical, label string)
	// jumpUnlessSize compares the argument size, and a size of 0 always jumps.
	jumpUnlessSize(size int, label string)
}

var (
	avx2   = newTarget("AVX2", 32, 16, x86{})
	avx512 = newTarget("AVX512", 64, 32, x86{})
	neon   = newTarget("NEON", 16, 32, &arm)

	// isa is the one being written.
	isa *target
)

func newTarget(name string, bytes, registers int, a assembler) *target {
	t := &target{name: name, bytes: bytes, assembler: a, constants: map[string]*vec{}}
	for i := range registers {
		spec := reg.S512
		if bytes == 32 {
			spec = reg.S256
		}
		t.registers = append(t.registers, reg.Vector.Lookup(reg.Index(i), spec).(reg.VecPhysical))
	}
	return t
}

// parts returns how many times 128 bits a register has. Shuffles stay within those.
func (t *target) parts() int { return t.bytes / 16 }
