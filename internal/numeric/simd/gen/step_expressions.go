package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
)

// kindOf takes a type parameter for float64, and int and uint for 64 bits.
func kindOf(typ types.Type) types.BasicKind {
	basic, ok := types.Default(typ).Underlying().(*types.Basic)
	if !ok {
		return types.Float64
	}
	if wide, ok := map[types.BasicKind]types.BasicKind{types.Int: types.Int64, types.Uint: types.Uint64}[basic.Kind()]; ok {
		return wide
	}
	return basic.Kind()
}

func (t *translator) one(typ types.Type) *node { return t.literal(constant.MakeInt64(1), typ) }

func (t *translator) literal(value constant.Value, typ types.Type) *node {
	switch kindOf(typ) {
	case types.Bool:
		return t.constant(maskOf(constant.BoolVal(value)))
	case types.Float64:
		x, _ := constant.Float64Val(value)
		return t.constant(math.Float64bits(x))
	}
	if signed, fits := constant.Int64Val(constant.ToInt(value)); fits {
		return t.constant(uint64(signed))
	}
	unsigned, _ := constant.Uint64Val(constant.ToInt(value))
	return t.constant(unsigned)
}

// values returns copies, and all results of a call.
func (t *translator) values(expressions ...ast.Expr) (all []*cell) {
	for _, e := range expressions {
		if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && t.info.Types[e].Value == nil {
			all = append(all, t.call(call)...)
		} else {
			all = append(all, t.copied(t.place(e), t.info.TypeOf(e)))
		}
	}
	return all
}

func (t *translator) number(e ast.Expr) *node { return t.held[t.place(e)] }

// place returns the variable that e names, or else a cell with its value.
func (t *translator) place(e ast.Expr) *cell {
	if known := t.info.Types[e]; known.Value != nil {
		return t.holding(t.literal(known.Value, known.Type))
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if c := t.variables[t.info.ObjectOf(e)]; c != nil {
			return c
		}
		return &cell{table: t.info.ObjectOf(e)}
	case *ast.SelectorExpr:
		if selection := t.info.Selections[e]; selection != nil {
			return descend(t.place(e.X), selection.Index())
		}
		return t.place(e.Sel)
	case *ast.StarExpr:
		return t.place(e.X)
	case *ast.IndexExpr:
		return t.element(e)
	case *ast.CompositeLit:
		return t.composite(e)
	case *ast.CallExpr:
		return t.call(e)[0]
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return t.place(e.X)
		}
		return t.holding(t.negation(e))
	case *ast.BinaryExpr:
		return t.holding(t.arithmetic(e))
	}
	t.fail(e, "this expression")
	return nil
}

func descend(c *cell, path []int) *cell {
	for _, i := range path {
		c = c.parts[i]
	}
	return c
}

func (t *translator) composite(e *ast.CompositeLit) *cell {
	c := t.zero(t.info.TypeOf(e))
	for i, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			_, path, _ := types.LookupFieldOrMethod(t.info.TypeOf(e), false, t.info.ObjectOf(pair.Key.(*ast.Ident)).Pkg(), pair.Key.(*ast.Ident).Name)
			i, element = path[0], pair.Value
		}
		t.assign(c.parts[i], t.place(element))
	}
	return c
}

// element takes a constant index, or any index of a package's table of rows. Other lookups are left to the Go.
func (t *translator) element(e *ast.IndexExpr) *cell {
	array, index := t.place(e.X), t.extended(t.number(e.Index), kindOf(t.info.TypeOf(e.Index)))
	if array.table == nil && index.op == "constant" {
		return array.parts[index.number]
	}
	row, isRow := t.info.TypeOf(e).Underlying().(*types.Array)
	if array.table == nil || !isRow {
		t.doubt = t.constant(allOnes)
		return t.zero(t.info.TypeOf(e))
	}
	if t.table != nil && t.table != array.table {
		t.fail(e, "a second table")
	}
	t.table = array.table
	rows := uint64(array.table.Type().Underlying().(*types.Array).Len())
	inside := t.binary("and", index, t.with("less", t.with("and", index, signBit-1), rows)) // other lanes may hold anything
	columns := t.shared("rows", uint64(sizes.Sizeof(row)), t.with("and", inside, 1<<32-1))
	return t.filled(row, 0, func(offset int64) *node { return t.shared("part", uint64(offset/8), columns) })
}

func (t *translator) negation(e *ast.UnaryExpr) *node {
	switch x := t.number(e.X); {
	case e.Op != token.SUB:
		return t.not(x)
	case kindOf(t.info.TypeOf(e)) == types.Float64:
		return t.with("xor", x, signBit)
	default:
		return t.binary("sub", t.constant(0), x)
	}
}

func (t *translator) arithmetic(e *ast.BinaryExpr) *node {
	a := t.number(e.X)
	if e.Op != token.LAND && e.Op != token.LOR {
		b := t.number(e.Y)
		if e.Op == token.SHL || e.Op == token.SHR {
			b = t.extended(b, kindOf(t.info.TypeOf(e.Y)))
		}
		return t.operate(e, e.Op, kindOf(t.info.TypeOf(e.X)), a, b)
	}
	b, needed, op := t.holding(t.constant(0)), a, "and"
	if e.Op == token.LOR {
		needed, op = t.not(a), "or"
	}
	t.held[b] = nil // so that it is not merged
	t.guarded(needed, func() { t.held[b] = t.number(e.Y) })
	if t.held[b] == nil {
		return a
	}
	return t.binary(op, a, t.held[b])
}

// extended gives a 32-bit integer its high half.
func (t *translator) extended(x *node, kind types.BasicKind) *node {
	switch kind {
	case types.Uint32:
		return t.with("and", x, 1<<32-1)
	case types.Int32:
		return t.with("sub", t.with("xor", t.with("and", x, 1<<32-1), 1<<31), 1<<31)
	default:
		return x
	}
}

var (
	floatOps   = map[token.Token]string{token.ADD: "fadd", token.SUB: "fsub", token.MUL: "fmul", token.QUO: "fdiv", token.LSS: "fless", token.LEQ: "fatMost", token.EQL: "fequal"}
	integerOps = map[token.Token]string{token.ADD: "add", token.SUB: "sub", token.MUL: "mul", token.AND: "and", token.OR: "or", token.XOR: "xor", token.SHL: "shl"}
)

func (t *translator) operate(at ast.Node, op token.Token, kind types.BasicKind, a, b *node) *node {
	isSigned := kind == types.Int32 || kind == types.Int64
	switch {
	case op == token.GTR:
		return t.operate(at, token.LSS, kind, b, a)
	case op == token.GEQ:
		return t.operate(at, token.LEQ, kind, b, a)
	case op == token.NEQ:
		return t.not(t.operate(at, token.EQL, kind, a, b))
	case kind == types.Float64:
		return t.binary(floatOps[op], a, b)
	case kind != types.Uint32 && kind != types.Uint64 && !isSigned:
	case integerOps[op] != "":
		return t.binary(integerOps[op], a, b)
	case op == token.AND_NOT:
		return t.binary("and", a, t.not(b))
	case op == token.LEQ:
		return t.not(t.operate(at, token.LSS, kind, b, a))
	case op == token.EQL:
		return t.binary("equal", t.extended(a, kind), t.extended(b, kind))
	case op == token.LSS && kind == types.Uint64:
		return t.below(a, b)
	case op == token.LSS:
		return t.binary("less", t.extended(a, kind), t.extended(b, kind))
	case op == token.SHR && !isSigned:
		return t.binary("shr", t.extended(a, kind), b)
	case op == token.SHR && kind == types.Int64 && b.is(63):
		return t.isNegative(a)
	}
	t.fail(at, "this operation")
	return nil
}

func (t *translator) convert(at ast.Node, x *node, from, to types.BasicKind) *node {
	switch {
	case from == to:
		return x
	case to == types.Float64 && x.op == "constant" && from != types.Uint64:
		return t.constant(math.Float64bits(float64(int64(t.extended(x, from).number))))
	case to == types.Float64 && from == types.Int32:
		return t.shared("int32ToFloat", 0, x)
	case to == types.Float64 && from == types.Int64:
		return t.shared("toFloat", 0, x)
	case from == types.Float64 && (to == types.Int32 || to == types.Int64):
		return t.shared("toInteger", 0, x)
	case from == types.Float64:
	case to == types.Int32 || to == types.Uint32:
		return x
	case to == types.Int64 || to == types.Uint64:
		return t.extended(x, from)
	}
	t.fail(at, "this conversion")
	return nil
}
