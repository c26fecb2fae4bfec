package translate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// In c.n + c.next(), Go leaves open whether c.n is read before the call, and its
// compiler chooses otherwise than go/ssa. This file refuses such a statement if
// the call may change what is read.

// An access is a place in memory that is read or written.
type access struct {
	root  ssa.Value // nil if unknown
	path  []string  // from the root: fields, and anElement
	typ   types.Type
	local bool
}

const anElement = "[]"

// last returns the field that is accessed, anElement, or "" if that is unknown.
func (a access) last() string {
	if len(a.path) == 0 {
		return ""
	}
	return a.path[len(a.path)-1]
}

func (f *function) accessOf(address ssa.Value) access {
	a := access{root: address, typ: pointee(address.Type()), local: f.isLocal(address)}
	for ; derivedFrom(a.root) != nil; a.root = derivedFrom(a.root) {
		switch step := a.root.(type) {
		case *ssa.FieldAddr:
			a.path = append(a.path, pointee(step.X.Type()).Underlying().(*types.Struct).Field(step.Field).Name())
		case *ssa.IndexAddr:
			a.path = append(a.path, anElement)
		}
	}
	slices.Reverse(a.path)
	return a
}

func (f *function) elementsOf(slice ssa.Value) access {
	a := f.accessOf(slice)
	a.path = append(a.path, anElement)
	return a
}

func (a access) mayOverlap(b access) bool {
	isVariable := func(v ssa.Value) bool { _, ok := v.(*ssa.Alloc); return ok }
	isParameter := func(v ssa.Value) bool { _, ok := v.(*ssa.Parameter); return ok }
	switch shared := min(len(a.path), len(b.path)); {
	case a.local != b.local:
		return false
	case a.root == b.root:
		return slices.Equal(a.path[:shared], b.path[:shared])
	case isVariable(a.root) && (isVariable(b.root) || isParameter(b.root)), isVariable(b.root) && isParameter(a.root):
		return false
	case types.Identical(a.typ.Underlying(), b.typ.Underlying()):
		return shared == 0 || a.last() == b.last()
	}
	return contains(a.typ, b.typ) || contains(b.typ, a.typ)
}

type read struct {
	access
	at token.Pos
}

func (f *function) noteRead(load *ssa.UnOp) {
	a := f.accessOf(load.X)
	f.unit.flow.access(a)
	f.unit.flow.read(load, cell{a.last(), a.local})
	at := load.Pos()
	if !at.IsValid() && derivedFrom(load.X) != nil {
		at = load.X.Pos()
	}
	for _, use := range *load.Referrers() { // the receiver of a method, through a pointer
		if !at.IsValid() {
			at = use.Pos()
		}
	}
	f.reads = append(f.reads, read{a, at})
}

func (f *function) noteStore(s *ssa.Store) {
	a := f.accessOf(s.Addr)
	f.unit.flow.access(a)
	f.unit.flow.stores[s] = append(f.unit.flow.stores[s], cell{a.last(), a.local})
	f.noteWrite(a)
}

func (f *function) noteWrite(a access) {
	switch a.root.(type) {
	case *ssa.Alloc:
		return // callers cannot see it
	case *ssa.Parameter:
	default:
		a.root = nil
	}
	if !slices.ContainsFunc(f.writes, func(b access) bool {
		return a.root == b.root && a.local == b.local && slices.Equal(a.path, b.path) && types.Identical(a.typ, b.typ)
	}) {
		f.writes = append(f.writes, a)
	}
}

// writesOf returns what a call may write, in the caller's terms.
func (f *function) writesOf(call *ssa.Call, callee *ssa.Function, target *translated) (writes []access) {
	for _, w := range target.writes {
		if parameter, ok := w.root.(*ssa.Parameter); ok {
			outer := f.accessOf(call.Call.Args[slices.Index(callee.Params, parameter)])
			w.root, w.path = outer.root, slices.Concat(outer.path, w.path)
		}
		writes = append(writes, w)
	}
	return writes
}

// noteWrites refuses a call that may write what its statement has read.
func (f *function) noteWrites(call *ssa.Call, writes []access) {
	for _, w := range writes {
		f.noteWrite(w)
	}
	if len(writes) == 0 || f.origin == Standard || f.fn.Syntax() == nil {
		return
	}
	statement := statementAt(f.fn.Syntax(), call.Pos())
	for _, r := range f.reads {
		if statement != nil && holds(statement, r.at) && slices.ContainsFunc(writes, r.mayOverlap) && !f.isOrdered(statement, r.at, call.Pos()) {
			f.refuse("this call may change what the same statement reads, and Go leaves open which comes first; make the call a statement of its own")
		}
	}
}

func holds(n ast.Node, pos token.Pos) bool { return n.Pos() <= pos && pos < n.End() }

// statementAt returns the simple statement, or else the whole expression, at a position.
func statementAt(root ast.Node, pos token.Pos) ast.Node {
	for n := range ast.Preorder(root) {
		switch n.(type) {
		case *ast.AssignStmt, *ast.IncDecStmt, *ast.ReturnStmt, *ast.ValueSpec, ast.Expr:
			if holds(n, pos) {
				return n
			}
		}
	}
	return nil
}

// isOrdered reports whether a read belongs to a call or a logical operation, which
// go from left to right, that comes no later than the call with the given parenthesis.
func (f *function) isOrdered(statement ast.Node, read, parenthesis token.Pos) bool {
	info := f.unit.program.Packages[f.fn.Object().Pkg().Path()].TypesInfo
	for n := range ast.Preorder(statement) {
		switch n := n.(type) {
		case *ast.CallExpr:
			isCall := !info.Types[n.Fun].IsType() && !info.Types[n.Fun].IsBuiltin()
			if holds(n, read) && (n.Lparen == parenthesis || isCall && n.End() <= parenthesis) {
				return true
			}
		case *ast.BinaryExpr:
			if (n.Op == token.LAND || n.Op == token.LOR) &&
				(holds(n.X, read) && n.X.End() <= parenthesis || holds(n, read) && n.End() <= parenthesis) {
				return true
			}
		}
	}
	return false
}
