package main

import (
	"fmt"
	"slices"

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
	scratch      = [...]reg.GPPhysical{reg.R8, reg.R9, reg.R12, reg.R13}
)

// A role gives the register of an argument that has a conventional name.
type role struct {
	name     string
	register reg.Register
}

var roles = []role{
	{"dst", dstPointer}, {"words", wordsPointer}, {"table", tablePointer},
	{"redo", redoPointer}, {"n", remaining}, {"size", sizeRegister},
}

// A shape says how a routine walks through memory. It is given for AVX2, and scaled for the others.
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
	signature *gotypes.Signature
	arguments map[string]bool
	labels    int
	afterTurn func(vectors int) // may be nil
	arrays    []array
	joints    []*joint // of the turn that is being recorded
}

func newRoutine(name, parameters string, shape shape) *routine {
	signature, err := gotypes.ParseSignature("func(" + parameters + ")")
	if err != nil {
		panic(err)
	}
	declare(name, parameters)
	isa.begin(name+isa.name, signature)

	r := &routine{shape: shape, signature: signature, arguments: map[string]bool{}}
	if r.held += (len(isa.registers) - len(avx2.registers)) * 3 / 4; r.banked {
		r.streams = r.streams * avx2.bytes / isa.bytes
	} else {
		r.lanes = r.lanes * isa.bytes / avx2.bytes
	}
	for _, name := range parameterNames(parameters) {
		r.arguments[name] = true
	}
	for _, role := range roles {
		if r.arguments[role.name] {
			r.load(role.name, role.register)
		}
	}
	return r
}

func (r *routine) label(name string) string {
	r.labels++
	return fmt.Sprintf("%s%d", name, r.labels)
}

func (r *routine) parameter(name string) *gotypes.Basic {
	scalar, err := r.signature.Params().Lookup(name).Resolve()
	if err != nil {
		panic(err)
	}
	return scalar
}

func (r *routine) load(name string, to reg.Register) { isa.loadArgument(r.parameter(name).Addr, to) }

// argument returns a vector with the named argument in every lane.
func (r *routine) argument(name string) *vec {
	return broadcast(r.parameter(name).Addr, int(gotypes.Sizes.Sizeof(r.parameter(name).Type)))
}

// elements does that for each of the n elements of an array that the argument points to.
func (r *routine) elements(name string, n, size int) (all []*vec) {
	r.load(name, tablePointer)
	for i := range n {
		all = append(all, broadcast(operand.Mem{Base: tablePointer, Disp: i * size}, size))
	}
	return all
}

// An array is an input or an output beyond dst and words.
type array struct {
	pointer reg.Register
	bytes   int // for each value
}

// array takes the argument that points to one. Beyond the fifth, they take the scratch registers.
func (r *routine) array(name string, bytes int) array {
	free := slices.DeleteFunc([]reg.Register{dstPointer, wordsPointer, sizeRegister, maskRegister, reg.R14, scratch[3], scratch[2]}, func(pointer reg.Register) bool {
		return slices.ContainsFunc(roles, func(ro role) bool { return ro.register == pointer && r.arguments[ro.name] })
	})
	a := array{free[len(r.arrays)], bytes}
	r.load(name, a.pointer)
	r.arrays = append(r.arrays, a)
	return a
}

// in returns the place of a stream's values.
func (a array) in(s *stream) operand.Mem {
	return operand.Mem{Base: a.pointer, Disp: s.index * s.routine.lanes * a.bytes}
}

func broadcast(from operand.Mem, bytes int) *vec {
	slot := isa.slot()
	isa.broadcast(from, bytes, isa.registers[0])
	isa.move(isa.registers[0], slot)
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
		count := l.vectors * r.lanes
		steps := r.turn(l.streams, describe)
		isa.jump(true, count, end)
		held := hold(steps, r.held)
		isa.label(top)
		emitSteps(r, steps, held)
		r.advancePointers(l.vectors)
		isa.add(remaining, -count)
		isa.jump(false, count, top)
		isa.label(end)
	}
	isa.end()
}

// turn returns the steps of one turn of a loop.
func (r *routine) turn(count int, describe func(*stream) *vec) []step {
	streams, results := make([]*stream, count), make([]*vec, count)
	r.joints = nil
	for i := range streams {
		streams[i] = &stream{routine: r, index: i, isLast: i == count-1}
		results[i] = describe(streams[i])
	}
	steps := interleave(streams)
	if r.arguments["size"] {
		steps = append(steps, step{results, func(regs *registers) { storeIntegers(regs, results) }})
	}
	return steps
}

func (r *routine) advancePointers(vectors int) {
	if r.afterTurn != nil {
		r.afterTurn(vectors)
	}
	if r.outBytes != 0 {
		isa.add(dstPointer, vectors*r.lanes*r.outBytes)
	}
	for _, a := range r.arrays {
		isa.add(a.pointer, vectors*r.lanes*a.bytes)
	}
	if r.arguments["words"] {
		isa.add(wordsPointer, vectors*r.lanes*r.inBytes)
	}
	if r.arguments["redo"] {
		isa.add(redoPointer, vectors*r.markBytes())
	}
}

// markBytes returns the bytes in which redoWhere marks the lanes of one vector.
func (r *routine) markBytes() int { return (r.lanes + 7) / 8 }
