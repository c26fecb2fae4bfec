package translate

import (
	"errors"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// CheckFusion reports each float product in a package that Go may fuse with an
// addition. Translation checks this for what it translates; code that only
// builds tables and parameters needs it as much.
func (p *Program) CheckFusion(path string) error {
	var problems []error
	for _, file := range p.packages[path].Syntax {
		problems = append(problems, p.checkFusion(path, file))
	}
	return errors.Join(problems...)
}

// checkFusion reads the syntax, since SSA erases the conversion that forbids
// fusing. Go may fuse across variables and inlined calls, so a product passes
// only if what directly consumes it cannot be an addition.
func (p *Program) checkFusion(path string, root ast.Node) error {
	if root == nil {
		return nil // a wrapper that SSA made
	}
	info := p.packages[path].TypesInfo
	var problems []error
	ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
		fusable := false
		switch n := n.(type) {
		case *ast.BinaryExpr:
			fusable = info.Types[n].Value == nil && isProduct(info, n.Op, n.X, n.Y) && !roundsOperand(info, n, stack)
		case *ast.AssignStmt:
			op := map[token.Token]token.Token{token.MUL_ASSIGN: token.MUL, token.QUO_ASSIGN: token.QUO}[n.Tok]
			fusable = isProduct(info, op, n.Lhs[0], n.Rhs[0])
		}
		if fusable {
			problems = append(problems, p.errorAt(n.Pos(),
				"some processors may fuse this product with an addition; convert it, as in float64(x*y), or use an explicit FMA"))
		}
		return true
	})
	return errors.Join(problems...)
}

// isProduct counts division by a power of two, which the compiler multiplies.
func isProduct(info *types.Info, op token.Token, x, y ast.Expr) bool {
	if op == token.QUO && info.Types[y].Value != nil {
		divisor, _ := constant.Float64Val(constant.ToFloat(info.Types[y].Value))
		if significand, _ := math.Frexp(divisor); math.Abs(significand) == 0.5 {
			op = token.MUL
		}
	}
	return op == token.MUL && mayBeFloat(info.TypeOf(x))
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
