package main

import (
	"math"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const never = math.MaxInt

// registers assigns registers to straight-line code. When none is free it
// evicts the value whose next use is furthest away (Belady's rule).
type registers struct {
	routine *routine
	steps   []step
	held    []*vec // stay in the first registers throughout
	now     int
	holder  []*vec
	locked  []bool // in use by the current step
}

// hold loads the n invariant values that the steps use most, and returns them.
// A processor does fewer loads than operations in a cycle, so a loop that takes
// all its constants from memory waits for them.
func hold(steps []step, n int) (held []*vec) {
	uses := map[*vec]int{}
	for _, step := range steps {
		for _, v := range step.inputs {
			if uses[v]++; v.invariant && uses[v] == 1 {
				held = append(held, v)
			}
		}
	}
	slices.SortStableFunc(held, func(a, b *vec) int { return uses[b] - uses[a] })
	held = held[:min(n, len(held))]
	for i, v := range held {
		isa.move(*v.home, isa.registers[i])
	}
	return held
}

func emitSteps(r *routine, steps []step, held []*vec) {
	regs := &registers{routine: r, steps: steps, held: held, holder: make([]*vec, len(isa.registers)), locked: make([]bool, len(isa.registers))}
	copy(regs.holder, held)
	for i, step := range steps {
		regs.now = i
		for j, v := range regs.holder {
			regs.locked[j] = j < len(held) || slices.Contains(step.inputs, v)
		}
		step.emit(regs)
	}
}

func (r *registers) nextUse(v *vec) int {
	for i := r.now + 1; i < len(r.steps); i++ {
		if slices.Contains(r.steps[i].inputs, v) {
			return i
		}
	}
	return never
}

func (r *registers) find(v *vec) int { return slices.Index(r.holder, v) }

func (r *registers) holds(v *vec) bool { return r.find(v) >= 0 }

// lastUse reports whether the current step may overwrite the register of v.
func (r *registers) lastUse(v *vec) bool { return r.find(v) >= len(r.held) && r.nextUse(v) == never }

// claim gives v a register that the current step does not otherwise use.
func (r *registers) claim(v *vec) reg.VecPhysical {
	best, furthest := -1, -1
	for i, held := range r.holder {
		if use := r.nextUse(held); !r.locked[i] && use > furthest {
			best, furthest = i, use
		}
	}
	r.save(best)
	r.holder[best], r.locked[best] = v, true
	return isa.registers[best]
}

// save spills a register, unless its value is in memory or is not needed again.
func (r *registers) save(i int) {
	if v := r.holder[i]; v != nil && v.home == nil && r.nextUse(v) != never {
		slot := isa.slot()
		isa.move(isa.registers[i], slot)
		v.home = &slot
	}
}

// result gives v the register of an input that is not needed again, if there is
// one. It suits a step of one instruction, once its operands are settled.
func (r *registers) result(v *vec) reg.VecPhysical {
	for _, input := range r.steps[r.now].inputs {
		if r.lastUse(input) {
			return r.replace(input, v)
		}
	}
	return r.claim(v)
}

// replace hands the register of old to v.
func (r *registers) replace(old, v *vec) reg.VecPhysical {
	i := r.find(old)
	r.holder[i] = v
	return isa.registers[i]
}

// load returns a register that holds v.
func (r *registers) load(v *vec) reg.VecPhysical {
	if !r.holds(v) {
		isa.move(*v.home, r.claim(v))
	}
	return isa.registers[r.find(v)]
}

// operand returns the register or the memory that holds v.
func (r *registers) operand(v *vec) operand.Op {
	if r.holds(v) || isa == neon { // whose arithmetic reads no memory
		return r.load(v)
	}
	return *v.home
}
