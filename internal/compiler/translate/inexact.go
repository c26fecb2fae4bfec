package translate

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
)

// exactMath lists the functions of package math, besides intrinsics, that have one right answer.
var exactMath = []string{
	"Dim", "Frexp", "Ilogb", "Inf", "IsInf", "IsNaN", "Ldexp", "Logb", "Mod", "Modf", "NaN", "Nextafter", "Nextafter32", "Round", "Signbit",
}

// An Inexact is the error for a call of package math that package pmath can replace.
type Inexact struct {
	Position  token.Position
	Package   *packages.Package
	Qualifier *ast.Ident // the name of package math in the call, or nil if it has none
	function  string
}

func (e *Inexact) Error() string {
	return fmt.Sprintf("%s: math.%s gives different bits on different processors; use pmath.%[2]s", e.Position, e.function)
}

// exactTwin reports a user's call of an inexact function of package math, and goes on with that of pmath. So
// the same run finds what will be wrong once the call is mended. It returns any other callee as it is.
func (f *function) exactTwin(call *ssa.Call, callee *ssa.Function) *ssa.Function {
	name, program := callee.Name(), f.unit.program
	if f.origin != User || callee.Object().Pkg().Path() != "math" || slices.Contains(exactMath, name) {
		return callee
	}
	twin, _ := program.Library("pmath." + name).(*types.Func)
	if twin == nil {
		f.refuse("math.%s gives different bits on different processors; build it from the functions of package pmath", name)
	}
	problem := &Inexact{Position: program.Fset.PositionFor(f.at, false), Package: program.Packages[f.fn.Object().Pkg().Path()], function: name}
	if !types.Identical(twin.Type(), callee.Signature) {
		f.refuse("math.%s gives different bits on different processors; use pmath.%[1]s, whose results differ in number", name)
	}
	for n := range ast.Preorder(f.fn.Syntax()) {
		if written, ok := n.(*ast.CallExpr); ok && written.Lparen == call.Pos() {
			if selector, ok := ast.Unparen(written.Fun).(*ast.SelectorExpr); ok {
				problem.Qualifier, _ = selector.X.(*ast.Ident)
			}
		}
	}
	f.unit.problems = append(f.unit.problems, problem)
	return program.function(twin)
}
