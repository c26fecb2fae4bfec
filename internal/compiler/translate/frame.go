package translate

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// MaxLocalBytes limits the local variables that a thread has at once. CUDA reserves
// them for every thread that a GPU can hold, which at this size is 66 GiB on an H100.
const MaxLocalBytes = 256 << 10

// A frame is the memory that one call of a function takes, with the calls that it makes.
type frame struct {
	// stack counts every array and struct of the C, copies too, and each call by itself, since all are inlined.
	stack int64
	// own and deepest are the user's variables: the function's, and those of the call that has the most.
	own, deepest variables
}

type variables struct {
	bytes   int64
	largest variable
}

type variable struct {
	name  string
	at    token.Pos
	bytes int64
}

func (v variables) plus(w variables) variables {
	if w.largest.bytes > v.largest.bytes {
		v.largest = w.largest
	}
	v.bytes += w.bytes
	return v
}

// StackBytes bounds the memory that a call takes for arrays and structs.
func (f Function) StackBytes() int64 { return f.frame.stack }

func (f *function) reserve(cType string) { f.frame.stack += f.unit.types.bytes[cType] }

func (f *function) noteVariable(a *ssa.Alloc) {
	if f.origin != User {
		return
	}
	v := variable{"variable " + a.Comment, f.at, sizes.Sizeof(pointee(a.Type()))}
	if slices.Contains([]string{"complit", "slicelit", "makeslice", "new", "varargs", ""}, a.Comment) { // what SSA calls those without a name
		v.name = "this " + pointee(a.Type()).String()
	}
	f.frame.own = f.frame.own.plus(variables{v.bytes, v})
}

func (f *frame) call(callee frame) {
	f.stack += callee.stack
	if all := callee.own.plus(callee.deepest); all.bytes > f.deepest.bytes {
		f.deepest = all
	}
}

func (f frame) check(p *Program) error {
	all := f.own.plus(f.deepest)
	if all.bytes <= MaxLocalBytes {
		return nil
	}
	return p.errorAt(all.largest.at, "%s takes %d of the %d bytes in a thread's local variables, and the limit is %d KiB; pass a buffer with a part for each thread",
		all.largest.name, all.largest.bytes, all.bytes, MaxLocalBytes>>10)
}
