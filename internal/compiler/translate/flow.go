package translate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A floatFlow finds the products that can reach an addition unrounded. Go may fuse
// through variables, memory and inlined calls, so it follows all of those.
type floatFlow struct {
	products  []flowingProduct
	converted map[token.Pos][2]bool // by an addition's operator: whether each operand is a conversion
	callers   map[*ssa.Function][]*ssa.Call
	callees   map[*ssa.Call]*ssa.Function
	stores    map[*ssa.Store][]cell
	reads     map[ssa.Value][]cell
	// crosses says that whole structs or arrays move between locals and device memory.
	crosses bool
}

type flowingProduct struct {
	product
	value *ssa.BinOp
}

// A cell is all memory under one field's name, anElement, or "" for any.
type cell struct {
	field string
	local bool
}

func newFloatFlow() floatFlow {
	return floatFlow{
		converted: map[token.Pos][2]bool{}, callers: map[*ssa.Function][]*ssa.Call{}, callees: map[*ssa.Call]*ssa.Function{},
		stores: map[*ssa.Store][]cell{}, reads: map[ssa.Value][]cell{},
	}
}

func (w *floatFlow) enter(f *function) {
	if f.origin == Standard || f.fn.Syntax() == nil {
		return
	}
	pkg := f.unit.program.Packages[f.fn.Object().Pkg().Path()]
	isConversion := func(e ast.Expr) bool {
		call, ok := ast.Unparen(e).(*ast.CallExpr)
		return ok && pkg.TypesInfo.Types[call.Fun].IsType()
	}
	for n := range ast.Preorder(f.fn.Syntax()) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			w.converted[n.OpPos] = [2]bool{isConversion(n.X), isConversion(n.Y)}
		case *ast.AssignStmt:
			w.converted[n.Pos()] = [2]bool{false, isConversion(n.Rhs[0])}
		}
	}
	for _, found := range products(pkg, f.fn.Syntax(), true) {
		at := found.Pos()
		if binary, ok := found.Node.(*ast.BinaryExpr); ok {
			at = binary.OpPos
		}
		for _, block := range f.fn.Blocks {
			for _, instruction := range block.Instrs {
				if v, ok := instruction.(*ssa.BinOp); ok && v.Pos() == at && isFloat(v.Type()) {
					w.products = append(w.products, flowingProduct{found, v})
				}
			}
		}
	}
}

func (w *floatFlow) read(v ssa.Value, from cell) {
	if isFloat(v.Type()) {
		w.reads[v] = append(w.reads[v], from)
	}
}

func (w *floatFlow) fusedProducts(p *Program) (problems []error) {
	var reported []ast.Node
	for _, found := range w.products {
		multiplies := found.value.Op == token.MUL || w.mayBePowerOfTwo(found.value.Y)
		if multiplies && !slices.Contains(reported, found.Node) && w.reachesAddition(found.value, map[ssa.Value]bool{}) {
			reported, problems = append(reported, found.Node), append(problems, p.fusion(found.product))
		}
	}
	return problems
}

// mayBePowerOfTwo reports whether inlining may show the compiler that a divisor is one.
func (w *floatFlow) mayBePowerOfTwo(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Const:
		return v.Value != nil && isPowerOfTwo(v.Value)
	case *ssa.Convert:
		return w.mayBePowerOfTwo(v.X)
	case *ssa.ChangeType:
		return w.mayBePowerOfTwo(v.X)
	case *ssa.Parameter:
		i := slices.Index(v.Parent().Params, v)
		return slices.ContainsFunc(w.callers[v.Parent()], func(call *ssa.Call) bool { return w.mayBePowerOfTwo(call.Call.Args[i]) })
	}
	return false
}

// access notes a load or store of any type.
func (w *floatFlow) access(a access) {
	w.crosses = w.crosses || !a.local && (contains(a.typ, types.Typ[types.Float32]) || contains(a.typ, types.Typ[types.Float64]))
}

func (w *floatFlow) reachesAddition(v ssa.Value, seen map[ssa.Value]bool) bool {
	if seen[v] {
		return false
	}
	seen[v] = true
	for _, use := range *v.Referrers() {
		if sum, ok := use.(*ssa.BinOp); ok && (sum.Op == token.ADD || sum.Op == token.SUB) {
			if converted := w.converted[sum.Pos()]; sum.X == v && !converted[0] || sum.Y == v && !converted[1] {
				return true
			}
		}
		if slices.ContainsFunc(w.passesTo(v, use), func(next ssa.Value) bool { return w.reachesAddition(next, seen) }) {
			return true
		}
	}
	return false
}

// passesTo returns the values that a use may set to v, give or take its sign.
func (w *floatFlow) passesTo(v ssa.Value, use ssa.Instruction) (next []ssa.Value) {
	switch use := use.(type) {
	case *ssa.Phi, *ssa.UnOp, *ssa.ChangeType:
		next = append(next, use.(ssa.Value))
	case *ssa.BinOp:
		if _, fixed := use.Y.(*ssa.Const); use.Op == token.QUO && use.X == v && !fixed { // inlining may reveal a divisor of 1
			next = append(next, use)
		}
	case *ssa.Call:
		callee := w.callees[use]
		if _, isBuiltin := use.Call.Value.(*ssa.Builtin); isBuiltin && len(use.Call.Args) == 1 { // min or max
			next = append(next, use)
		}
		for i, argument := range use.Call.Args {
			if argument == v && callee != nil {
				next = append(next, callee.Params[i])
			}
		}
	case *ssa.Return:
		for _, call := range w.callers[use.Parent()] {
			next = append(next, resultsOf(call, use.Results, v)...)
		}
	case *ssa.Store:
		for read, from := range w.reads {
			if sizes.Sizeof(read.Type()) == sizes.Sizeof(v.Type()) && w.mayShare(w.stores[use], from) {
				next = append(next, read)
			}
		}
	}
	return next
}

// resultsOf returns the results of a call for which its callee returns v.
func resultsOf(call *ssa.Call, returned []ssa.Value, v ssa.Value) (results []ssa.Value) {
	if _, several := call.Type().(*types.Tuple); !several {
		return []ssa.Value{call}
	}
	for _, use := range *call.Referrers() {
		if part, ok := use.(*ssa.Extract); ok && returned[part.Index] == v {
			results = append(results, part)
		}
	}
	return results
}

func (w *floatFlow) mayShare(stored, read []cell) bool {
	return slices.ContainsFunc(stored, func(a cell) bool {
		return slices.ContainsFunc(read, func(b cell) bool {
			return (a.local == b.local || w.crosses) && (a.field == b.field || a.field == "" || b.field == "")
		})
	})
}
