package main

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

func (t *translator) call(e *ast.CallExpr) []*cell {
	if to := t.info.Types[e.Fun]; to.IsType() {
		return []*cell{t.holding(t.convert(e, t.number(e.Args[0]), kindOf(t.info.TypeOf(e.Args[0])), kindOf(to.Type)))}
	}
	var receiver *cell
	if selector, ok := e.Fun.(*ast.SelectorExpr); ok && t.info.Selections[selector] != nil {
		path := t.info.Selections[selector].Index()
		receiver = descend(t.place(selector.X), path[:len(path)-1])
	}
	callee, arguments := typeutil.Callee(t.info, e), t.values(e.Args...)
	if f, ok := callee.(*types.Func); ok && t.functions[f.Origin()] != nil && f.Pkg().Name() != "intrinsic" {
		return t.inline(t.functions[f.Origin()], receiver, arguments)
	}
	var numbers []*node
	for _, argument := range arguments {
		numbers = append(numbers, t.held[argument])
	}
	var results []*cell
	for _, n := range t.builtIn(e, callee, numbers) {
		results = append(results, t.holding(n))
	}
	return results
}

func (t *translator) inline(f *function, receiver *cell, arguments []*cell) []*cell {
	callee := frame{info: f.info, variables: map[types.Object]*cell{f.signature.Recv(): receiver}, returned: t.constant(0)}
	for i, argument := range arguments {
		callee.variables[f.signature.Params().At(i)] = argument
	}
	for result := range f.signature.Results().Variables() {
		callee.variables[result] = t.zero(result.Type())
		callee.results = append(callee.results, t.filled(result.Type(), 0, func(int64) *node { return nil }))
	}
	caller := t.frame
	if t.frame = callee; f.has("rare") {
		t.doubt = t.constant(allOnes)
	} else if !t.doubt.is(allOnes) {
		t.block(f.Body.List)
	}
	t.frame = caller
	for _, result := range callee.results {
		t.settle(result)
	}
	return callee.results
}

// settle gives a result zeros where no lane has returned.
func (t *translator) settle(c *cell) {
	if len(c.parts) == 0 && t.held[c] == nil {
		t.held[c] = t.constant(0)
	}
	for _, part := range c.parts {
		t.settle(part)
	}
}

func (t *translator) builtIn(e *ast.CallExpr, callee types.Object, x []*node) []*node {
	switch name := callee.Name(); name {
	case "Translated":
		return []*node{t.constant(allOnes)}
	case "Float64bits", "Float64frombits":
		return x
	case "FMA", "Sqrt", "Floor":
		return []*node{t.shared(map[string]string{"FMA": "fma", "Sqrt": "sqrt", "Floor": "floor"}[name], 0, x...)}
	case "Abs":
		return []*node{t.with("and", x[0], signBit-1)}
	case "Signbit":
		return []*node{t.isNegative(x[0])}
	case "Copysign":
		return []*node{t.binary("or", t.with("and", x[0], signBit-1), t.with("and", x[1], signBit))}
	case "min", "max":
		if kind := kindOf(t.info.TypeOf(e)); kind != types.Float64 && len(x) == 2 {
			return []*node{t.pick(t.operate(e, map[string]token.Token{"min": token.LSS, "max": token.GTR}[name], kind, x[0], x[1]), x[0], x[1])}
		}
	case "Mul32":
		product := t.binary("mulWide", x[0], x[1])
		return []*node{t.with("shr", product, 32), product}
	case "Mul64":
		return []*node{t.highOfProduct(x[0], x[1]), t.binary("mul", x[0], x[1])}
	case "Add64":
		if sum := t.binary("add", x[0], x[1]); x[2].is(0) {
			return []*node{sum, t.with("shr", t.below(sum, x[0]), 63)}
		}
	case "Sub64":
		if x[2].is(0) {
			return []*node{t.binary("sub", x[0], x[1]), t.with("shr", t.below(x[0], x[1]), 63)}
		}
	}
	t.fail(e, "this call")
	return nil
}

func (g *graph) highOfProduct(a, b *node) *node {
	high := func(x *node) *node { return g.with("shr", x, 32) }
	middle := g.binary("add", g.binary("mulWide", high(a), b), high(g.binary("mulWide", a, b)))
	other := g.binary("add", g.binary("mulWide", a, high(b)), g.with("and", middle, 1<<32-1))
	return g.binary("add", g.binary("mulWide", high(a), high(b)), g.binary("add", high(middle), high(other)))
}
