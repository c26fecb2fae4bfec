package translate

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strconv"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

// A Fusion is the error for a float product that Go may fuse with an addition.
type Fusion struct {
	Position token.Position
	Package  *packages.Package
	// Edits convert the product, which forbids that. There are none if it must be done by hand.
	Edits []Edit
}

// An Edit replaces the bytes of a file from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

func (f *Fusion) Error() string {
	return fmt.Sprintf("%s: some processors may fuse this product with an addition; "+
		"convert it, as in float64(x*y), or use an explicit FMA", f.Position)
}

// A product is a float product, or an assignment of one, that nothing rounds at once.
type product struct {
	ast.Node
	pkg *packages.Package
}

// CheckFusion reports each float product in a package that Go might fuse, however its result is
// used. Code that only builds tables and parameters needs this check as much as translated code
// does.
func (p *Program) CheckFusion(path string) error {
	var problems []error
	pkg := p.Packages[path]
	for _, file := range pkg.Syntax {
		for _, found := range products(pkg, file, false) {
			problems = append(problems, p.fusion(found))
		}
	}
	return errors.Join(problems...)
}

// products reads the syntax, since SSA erases the conversion that forbids fusing.
// Division by a power of two counts, since the compiler multiplies instead.
func products(pkg *packages.Package, root ast.Node, anyQuotient bool) (found []product) {
	info := pkg.TypesInfo
	isProduct := func(op token.Token, x, y ast.Expr) bool {
		divisor := info.Types[y].Value
		return (op == token.MUL || op == token.QUO && (anyQuotient || divisor != nil && isPowerOfTwo(divisor))) && mayBeFloat(info.TypeOf(x))
	}
	ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
		fusable := false
		switch n := n.(type) {
		case *ast.BinaryExpr:
			fusable = info.Types[n].Value == nil && isProduct(n.Op, n.X, n.Y) && !roundsOperand(info, n, stack)
		case *ast.AssignStmt:
			fusable = isProduct(operatorOf[n.Tok], n.Lhs[0], n.Rhs[0])
		}
		if fusable {
			found = append(found, product{n, pkg})
		}
		return true
	})
	return found
}

var operatorOf = map[token.Token]token.Token{token.MUL_ASSIGN: token.MUL, token.QUO_ASSIGN: token.QUO}

func isPowerOfTwo(x constant.Value) bool {
	value, _ := constant.Float64Val(constant.ToFloat(x))
	significand, _ := math.Frexp(value)
	return math.Abs(significand) == 0.5
}

func mayBeFloat(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Interface: // the constraint of a type parameter
		return slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), mayBeFloat)
	case *types.Union:
		return slices.ContainsFunc(slices.Collect(t.Terms()), func(term *types.Term) bool { return mayBeFloat(term.Type()) })
	}
	return isFloat(t)
}

// roundsOperand reports whether the innermost of the enclosing nodes uses its
// operand only after rounding it.
func roundsOperand(info *types.Info, operand ast.Node, enclosing []ast.Node) bool {
	switch parent := enclosing[len(enclosing)-1].(type) {
	case *ast.ParenExpr, *ast.UnaryExpr:
		return roundsOperand(info, parent, enclosing[:len(enclosing)-1])
	case *ast.BinaryExpr:
		if parent.Op == token.QUO && parent.X == operand { // inlining may reveal a divisor of 1
			return roundsOperand(info, parent, enclosing[:len(enclosing)-1])
		}
		return parent.Op != token.ADD && parent.Op != token.SUB
	case *ast.CallExpr:
		if info.Types[parent.Fun].IsType() {
			return true
		}
		callee := typeutil.StaticCallee(info, parent)
		return callee != nil && intrinsics[callee.FullName()] != nil
	}
	return false
}

func (p *Program) fusion(found product) *Fusion {
	f := &Fusion{Position: p.Fset.PositionFor(found.Pos(), false), Package: found.pkg}
	edit := func(start, end token.Pos, text string) {
		f.Edits = append(f.Edits, Edit{p.Fset.File(start).Offset(start), p.Fset.File(end).Offset(end), text})
	}
	switch n := found.Node.(type) {
	case *ast.BinaryExpr:
		if name, ok := found.typeName(n); ok {
			edit(n.Pos(), n.Pos(), name+"(")
			edit(n.End(), n.End(), ")")
		}
	case *ast.AssignStmt:
		target, factor := n.Lhs[0], n.Rhs[0]
		if name, ok := found.typeName(target); ok && canRepeat(found.pkg.TypesInfo, target) {
			edit(n.TokPos, n.TokPos+2, fmt.Sprintf("= %s(%s %s", name, types.ExprString(target), operatorOf[n.Tok]))
			edit(n.End(), n.End(), ")")
			if _, isBinary := factor.(*ast.BinaryExpr); isBinary {
				edit(factor.Pos(), factor.Pos(), "(")
				edit(n.End(), n.End(), ")")
			}
		}
	}
	return f
}

// typeName returns the type of e as its file can write it.
func (found product) typeName(e ast.Expr) (name string, ok bool) {
	t := types.Default(found.pkg.TypesInfo.TypeOf(e))
	imported := map[string]string{found.pkg.PkgPath: ""}
	for _, file := range found.pkg.Syntax {
		for _, spec := range file.Imports {
			if path, _ := strconv.Unquote(spec.Path.Value); holds(file, e.Pos()) {
				imported[path] = found.pkg.TypesInfo.PkgNameOf(spec).Name()
			}
		}
	}
	name = types.TypeString(t, func(pkg *types.Package) string { return imported[pkg.Path()] })
	written, err := types.Eval(found.pkg.Fset, found.pkg.Types, e.Pos(), name)
	return name, err == nil && written.IsType() && types.Identical(written.Type, t)
}

// canRepeat reports whether e can be written and evaluated twice.
func canRepeat(info *types.Info, e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.CompositeLit:
			return false
		case *ast.CallExpr:
			if name := types.ExprString(n.Fun); !info.Types[n.Fun].IsType() && name != "len" && name != "cap" {
				return false
			}
		}
	}
	return true
}
