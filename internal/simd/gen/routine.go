package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The general registers have fixed roles.
var (
	dstPointer   = reg.RDI
	wordsPointer = reg.RSI
	tablePointer = reg.RDX
	redoPointer  = reg.R10
	framePointer = reg.RBX
	remaining    = reg.RCX
	sizeRegister = reg.RAX
	maskRegister = reg.R11
	scratch      = [...]reg.GPPhysical{reg.R8, reg.R9}
)

// roles gives the register of each argument that has a conventional name.
var roles = []struct {
	name     string
	register reg.Register
}{
	{"dst", dstPointer}, {"words", wordsPointer}, {"table", tablePointer},
	{"redo", redoPointer}, {"n", remaining}, {"size", sizeRegister},
}

var declarations []string

// A shape says how a routine walks through memory.
type shape struct {
	lanes    int // values in a vector
	inBytes  int // read for each value
	outBytes int // written for each value; 0 for integers, whose size is an argument
	// banked streams are separate generators, and a turn advances all by one vector.
	banked bool

	// The best values of these two are found by measuring.
	streams int // vectors in flight
	held    int // registers given to constants and arguments
}

// A routine is an assembly function with one loop over n values, where n is a
// multiple of the lanes.
type routine struct {
	shape
	arguments map[string]bool
	labels    int
	afterTurn func(vectors int) // may be nil
}

func newRoutine(name, parameters string, shape shape) *routine {
	name += "AVX2"
	declarations = append(declarations, fmt.Sprintf("%s(%s)", name, parameters))
	build.TEXT(name, 0, "func("+parameters+")")
	build.Pragma("noescape")

	r := &routine{shape: shape, arguments: map[string]bool{}}
	for parameter := range strings.SplitSeq(parameters, ",") {
		r.arguments[strings.Fields(parameter)[0]] = true
	}
	for _, role := range roles {
		if r.arguments[role.name] {
			build.Load(build.Param(role.name), role.register)
		}
	}
	// Go aligns the stack to 8 bytes only; one spare slot lets us round up.
	build.LEAQ(build.AllocLocal(vectorBytes).Offset(vectorBytes-1), framePointer)
	build.ANDQ(operand.I8(-vectorBytes), framePointer)
	return r
}

// slot reserves an aligned vector on the stack.
func (r *routine) slot() operand.Mem {
	return operand.Mem{Base: framePointer, Disp: build.AllocLocal(vectorBytes).Disp - vectorBytes}
}

func (r *routine) label(name string) string {
	r.labels++
	return fmt.Sprintf("%s%d", name, r.labels)
}

// argument returns a vector with the named argument in every lane.
func (r *routine) argument(name string) *vec {
	return r.broadcast(build.Param(name), int(gotypes.Sizes.Sizeof(resolve(build.Param(name)).Type)))
}

func resolve(c gotypes.Component) *gotypes.Basic {
	scalar, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return scalar
}

// broadcast repeats the low bytes of a scalar.
func (r *routine) broadcast(c gotypes.Component, bytes int) *vec {
	if bytes == 4 {
		build.VBROADCASTSS(resolve(c).Addr, reg.Y0)
	} else {
		build.VBROADCASTSD(resolve(c).Addr, reg.Y0)
	}
	slot := r.slot()
	build.VMOVDQU(reg.Y0, slot)
	return invariant(slot)
}

// once emits describe ahead of the loop.
func (r *routine) once(describe func(*stream)) {
	s := &stream{routine: r}
	describe(s)
	emitSteps(r, interleave([]*stream{s}), nil)
}

// mapValues finishes a routine that turns words into one vector of values.
func (r *routine) mapValues(describe func(*stream) *vec) {
	if r.outBytes != 0 {
		r.loop(func(s *stream) *vec {
			s.store(describe(s), s.output())
			return nil
		})
		return
	}
	r.loop(describe)
}

func (s *stream) output() operand.Mem {
	return operand.Mem{Base: dstPointer, Disp: s.index * s.routine.lanes * s.routine.outBytes}
}

// loop runs describe with all streams while it can, then with one, and returns.
// describe returns integers to be stored, or nil if it stores for itself.
func (r *routine) loop(describe func(*stream) *vec) {
	loops := []struct{ streams, vectors int }{{r.streams, r.streams}, {1, 1}}
	if r.banked {
		loops = loops[:1]
		loops[0].vectors = 1
	}
	for _, l := range loops {
		top, end := r.label("loop"), r.label("end")
		count := operand.U32(l.vectors * r.lanes)
		steps := r.turn(l.streams, describe)
		build.CMPQ(remaining, count)
		build.JLT(operand.LabelRef(end))
		held := hold(steps, r.held)
		build.Label(top)
		emitSteps(r, steps, held)
		r.advancePointers(l.vectors)
		build.SUBQ(count, remaining)
		build.CMPQ(remaining, count)
		build.JGE(operand.LabelRef(top))
		build.Label(end)
	}
	build.VZEROUPPER()
	build.RET()
}

// turn returns the steps of one turn of a loop.
func (r *routine) turn(count int, describe func(*stream) *vec) []step {
	streams, results := make([]*stream, count), make([]*vec, count)
	for i := range streams {
		streams[i] = &stream{routine: r, index: i}
		results[i] = describe(streams[i])
	}
	steps := interleave(streams)
	if r.outBytes == 0 {
		steps = append(steps, step{results, func(regs *registers) { storeIntegers(regs, results) }})
	}
	return steps
}

func (r *routine) advancePointers(vectors int) {
	if r.afterTurn != nil {
		r.afterTurn(vectors)
	}
	if r.outBytes != 0 {
		build.ADDQ(operand.U32(vectors*r.lanes*r.outBytes), dstPointer)
	}
	if r.arguments["words"] {
		build.ADDQ(operand.U32(vectors*r.lanes*r.inBytes), wordsPointer)
	}
	if r.arguments["redo"] {
		build.ADDQ(operand.U32(vectors), redoPointer)
	}
}
