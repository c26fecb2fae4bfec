package translate

import (
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A refusal unwinds the translation. In a user's function it unwinds one instruction, so that a run finds all faults.
// In other code it unwinds to the user's call.
type refusal struct {
	at     token.Pos
	reason string
}

func (f *function) refuse(format string, args ...any) {
	panic(refusal{f.at, fmt.Sprintf(format, args...)})
}

// refusalOf runs a step, and returns its refusal if it has one.
func refusalOf(step func()) (refused *refusal) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			refused = &r
		default:
			panic(r)
		}
	}()
	step()
	return nil
}

// attempt runs the step that translates a parameter, an instruction or, with a nil node, the result.
func (f *function) attempt(node ssa.Node, step func()) {
	if f.origin != User {
		step()
		return
	}
	refused := refusalOf(step)
	if refused == nil {
		return
	}
	if !f.followsFromRefusal(node) {
		f.unit.report(*refused)
	}
	if v, ok := node.(ssa.Value); ok {
		f.refused[v] = true
	}
	if node == f.block.Instrs[len(f.block.Instrs)-1].(ssa.Node) {
		for _, next := range f.block.Succs {
			f.reach(next)
		}
	}
}

// followsFromRefusal reports whether a node uses something that has been refused and has no type in C, such as a map.
func (f *function) followsFromRefusal(node ssa.Node) bool {
	if node == nil {
		return len(f.refused) > 0
	}
	return slices.ContainsFunc(node.Operands(nil), func(operand *ssa.Value) bool {
		if !f.refused[*operand] {
			return false
		}
		_, isIterator := (*operand).(*ssa.Range)
		return isIterator || refusalOf(func() { f.typeOf(*operand) }) != nil
	})
}

// report keeps one refusal for each line and reason.
func (u *Unit) report(r refusal) {
	at := u.program.Fset.Position(r.at)
	if key := fmt.Sprint(at.Filename, at.Line, r.reason); !u.reported[key] {
		u.reported[key], u.problems = true, append(u.problems, u.program.errorAt(r.at, "%s", r.reason))
	}
}
