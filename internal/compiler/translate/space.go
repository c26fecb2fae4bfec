package translate

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// isLocal reports whether a pointer or slice refers to a local variable of this
// function or of a caller. Any other refers to device memory. OpenCL C 1.2 has no
// pointer that can do both, and in C a variable ends with its function, so local
// ones are never stored.
func (f *function) isLocal(v ssa.Value) bool {
	if parent := derivedFrom(v); parent != nil {
		return f.isLocal(parent)
	}
	return f.local[v]
}

// derivedFrom returns the pointer or slice of which v is a part or a view, or nil.
func derivedFrom(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return v.X
	case *ssa.IndexAddr:
		return v.X
	case *ssa.Slice:
		return v.X
	case *ssa.SliceToArrayPointer:
		return v.X
	case *ssa.ChangeType:
		return v.X
	}
	return nil
}

// sources returns all that v may be derived from, through choices and calls too.
func sources(v ssa.Value) []ssa.Value {
	all := []ssa.Value{v}
	for i := 0; i < len(all); i++ {
		var next []ssa.Value
		switch v := all[i].(type) {
		case *ssa.Phi:
			next = v.Edges
		case *ssa.Call:
			next = v.Call.Args
		default:
			next = []ssa.Value{derivedFrom(v)}
		}
		for _, n := range next {
			if n != nil && (isPointer(n.Type()) || isSlice(n.Type())) && !slices.Contains(all, n) {
				all = append(all, n)
			}
		}
	}
	return all
}

func isNil(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}

// guessLocal places a value whose first definition is nil.
func (f *function) guessLocal(v ssa.Value) bool {
	return holdsPointers(v.Type()) && slices.ContainsFunc(sources(v), func(source ssa.Value) bool {
		_, isAlloc := source.(*ssa.Alloc)
		return isAlloc || f.local[source]
	})
}

const mixedPlaces = "a pointer or slice cannot refer to a local variable at one time and to a buffer, argument or table at another; use two variables"

// chosen returns v as the value of a variable that has several definitions.
func (f *function) chosen(phi *ssa.Phi, v ssa.Value) string {
	if !isPointer(v.Type()) && !isSlice(v.Type()) {
		return f.value(v)
	}
	if _, placed := f.local[phi]; !placed {
		f.local[phi] = f.isLocal(v) || isNil(v) && f.guessLocal(phi)
	}
	if !isNil(v) && f.isLocal(v) != f.local[phi] {
		f.refuse(mixedPlaces)
	}
	// Go makes a new variable in each iteration, and C has only one.
	for _, source := range sources(v) {
		if alloc, ok := source.(*ssa.Alloc); ok && f.local[phi] && repeatsAfter(alloc.Block(), phi.Block()) {
			f.at = alloc.Pos()
			f.refuse("a pointer to this variable outlives its iteration of the loop; declare the variable before the loop")
		}
	}
	return f.valueIn(v, f.local[phi])
}

// repeatsAfter reports whether block can run after choice while that still holds.
func repeatsAfter(block, choice *ssa.BasicBlock) bool {
	return choice.Dominates(block) && leadsTo(block, choice)
}

func leadsTo(from, to *ssa.BasicBlock) bool {
	reached := slices.Clone(from.Succs)
	for i := 0; i < len(reached); i++ {
		for _, next := range reached[i].Succs {
			if !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return slices.Contains(reached, to)
}

// returned returns v as the function's only result.
func (f *function) returned(v ssa.Value) string {
	if f.returns == 1 {
		f.returnsLocal = f.isLocal(v)
		for _, block := range f.fn.Blocks {
			if other, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok && isNil(v) {
				f.returnsLocal = f.returnsLocal || f.guessLocal(other.Results[0])
			}
		}
	}
	if !isNil(v) && f.isLocal(v) != f.returnsLocal {
		f.refuse(mixedPlaces)
	}
	if f.returnsLocal && slices.ContainsFunc(sources(v), func(source ssa.Value) bool { _, own := source.(*ssa.Alloc); return own }) {
		f.refuse("a function cannot return a pointer to its own variable, or a slice of it; return the value")
	}
	return f.valueIn(v, f.returnsLocal)
}

// stored returns v for a use that could outlive a local variable.
func (f *function) stored(v ssa.Value) string {
	if f.isLocal(v) {
		f.refuse("a pointer to a local variable, or a slice of one, cannot be stored or be one of several results; pass it as an argument")
	}
	return f.value(v)
}

func (f *function) typeName(t types.Type) string {
	name, err := f.unit.types.valueName(t)
	if err != nil {
		f.refuse("%v", err)
	}
	return name
}

func (f *function) typeOf(v ssa.Value) string { return f.typeIn(v.Type(), f.isLocal(v)) }

func (f *function) typeIn(t types.Type, local bool) string {
	name := f.typeName(t)
	switch {
	case local && isSlice(t):
		return f.unit.types.localSlice(pointee(t), f.typeName(pointee(t)))
	case local:
		return f.typeName(pointee(t)) + " *"
	}
	return name
}
