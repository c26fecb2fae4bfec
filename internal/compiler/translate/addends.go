package translate

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// OnlyAddsTo reports whether a translated function uses parameter i, a slice, only for atomic
// additions to its elements and for its length. Such a function cannot observe when the additions
// happen, so they can be batched.
func (p *Program) OnlyAddsTo(f *types.Func, i int) bool {
	adds, others := usesOf(p.function(f).Params[i])
	return adds && !others
}

// usesOf follows a slice, or the address of an element, into the functions that get it.
func usesOf(v ssa.Value) (adds, others bool) {
	follow := func(derived ssa.Value) {
		a, o := usesOf(derived)
		adds, others = adds || a, others || o
	}
	for _, referrer := range *v.Referrers() {
		switch use := referrer.(type) {
		case *ssa.DebugRef:
		case *ssa.IndexAddr:
			follow(use)
		case *ssa.Slice:
			follow(use)
		case *ssa.Call:
			callee := use.Call.StaticCallee()
			if builtin, ok := use.Call.Value.(*ssa.Builtin); ok {
				others = others || builtin.Name() != "len"
			} else if operation := atomics[calleeName(use)]; operation == "add" {
				adds = true
			} else if operation != "" || callee == nil || callee.Blocks == nil {
				others = true
			} else {
				for i, argument := range use.Call.Args {
					if argument == v {
						follow(callee.Params[i])
					}
				}
			}
		default:
			others = true
		}
	}
	return adds, others
}
