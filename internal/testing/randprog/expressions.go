package randprog

import (
	"fmt"
	"strings"
)

// expression returns an expression of type t that cannot panic and changes
// nothing. A scalar one is never constant, since the compiler rejects constants
// that overflow.
func (g *generator) expression(t *typ, depth int) string {
	if depth <= 0 {
		return g.leaf(t)
	}
	depth--
	rules := []rule{func() string { return g.pureCall(t, depth) }}
	switch t.kind {
	case signed, unsigned:
		rules = append(append(rules, g.numberRules(t, depth)...), g.integerRules(t, depth)...)
	case float:
		rules = append(append(rules, g.numberRules(t, depth)...), g.floatRules(t, depth)...)
	case boolean:
		if t.declared {
			return apply(t.name, g.expression(boolType, depth+1))
		}
		rules = append(rules, g.booleanRules(depth)...)
	default:
		rules = append(rules,
			func() string { return g.leaf(t) },
			func() string { return g.composite(t, func(t *typ) string { return g.operand(t, min(depth, 1)) }) },
			func() string { return g.arrayFromSlice(t) })
	}
	return g.oneOf(rules...)
}

// operand is an expression or a constant.
func (g *generator) operand(t *typ, depth int) string {
	if g.oneIn(4) {
		return g.constant(t)
	}
	return g.expression(t, depth-g.IntN(2))
}

func (g *generator) condition() string { return g.expression(boolType, g.from(1, 2)) }

func (g *generator) leaf(t *typ) string {
	p, found := find(g, g.places(), func(p value) bool { return p.typ.name == t.name })
	switch {
	case found && !g.oneIn(5):
		return p.code
	case !t.isScalar():
		return g.composite(t, g.leaf)
	}
	p = g.place(func(p value) bool { return p.typ.isScalar() })
	if p.typ == uint64Type && g.oneIn(2) {
		return fromWord(p.code, t)
	}
	return convert(p.code, p.typ, t)
}

// convert turns a scalar into one of another type, in a way that Go defines.
func convert(code string, from, to *typ) string {
	switch {
	case from.name == to.name:
		return code
	case from.kind == boolean && to.kind != boolean:
		return convert(apply("bit", convert(code, from, boolType)), uint64Type, to)
	case from.kind == float && to.kind == boolean:
		code = infix(code, ">", "0")
	case from.isInteger() && to.kind == boolean:
		code = infix(code+"&1", "==", "1")
	case from.kind == float && to.kind == signed:
		code = fmt.Sprintf("between(%s, -1<<%[2]d-1, 1<<%[2]d)", code, to.bits-1)
	case from.kind == float && to.kind == unsigned:
		code = fmt.Sprintf("between(%s, -1, 1<<%d)", code, to.bits)
	}
	return apply(to.name, code)
}

// fromWord reads a uint64 as a scalar, so that special floats can come in.
func fromWord(code string, t *typ) string {
	switch {
	case t.kind != float:
		return convert(code, uint64Type, t)
	case t.bits == 32:
		return convert(apply("math.Float32frombits", apply("uint32", code)), float32Type, t)
	}
	return convert(apply("math.Float64frombits", code), float64Type, t)
}

// operation returns an operator for numbers of type t, which also makes an
// op-assignment, and a right operand that is safe with it.
func (g *generator) operation(t *typ, depth int) (operator, right string) {
	if t.kind == float {
		return g.word("+ -"), g.operand(t, depth)
	}
	switch operator = g.word("+ - * / % & | ^ &^ << >>"); operator {
	case "/", "%":
		if divisor := g.integerConstant(t); divisor != "0" && g.oneIn(3) {
			return operator, divisor
		}
		return operator, apply("nonzero", g.expression(t, depth))
	case "<<", ">>":
		if g.oneIn(3) {
			return operator, fmt.Sprint(pick(g, []int{g.IntN(t.bits), t.bits - 1, t.bits, t.bits + 1}))
		}
		return operator, g.shiftCount(t, depth)
	}
	return operator, g.operand(t, depth)
}

func (g *generator) shiftCount(shifted *typ, depth int) string {
	t := pick(g, integerTypes)
	count := g.expression(t, depth)
	if g.oneIn(4) {
		return apply("max", count, "0")
	}
	return infix(nonNegative(count, t), "%", fmt.Sprint(shifted.bits+3))
}

// pair returns two operands of which one at most is constant.
func (g *generator) pair(t *typ, depth int) (x, y string) {
	x, y = g.expression(t, depth), g.operand(t, depth)
	if g.oneIn(2) {
		return y, x
	}
	return x, y
}

func (g *generator) binary(t *typ, operators string, depth int) string {
	x, y := g.pair(t, depth)
	return infix(x, g.word(operators), y)
}

func (g *generator) numberRules(t *typ, depth int) []rule {
	operation := func() string {
		operator, right := g.operation(t, depth)
		return infix(g.expression(t, depth), operator, right)
	}
	return []rule{
		operation, operation, operation,
		func() string {
			from := g.scalarType()
			return convert(g.expression(from, depth), from, t)
		},
		func() string {
			x, y := g.pair(t, depth)
			if g.oneIn(4) {
				return apply(g.word("min max"), x, y, g.operand(t, 0))
			}
			return apply(g.word("min max"), x, y)
		},
	}
}

func (g *generator) integerRules(t *typ, depth int) []rule {
	return []rule{
		func() string { return "(" + g.word("- ^") + g.expression(t, depth) + ")" },
		func() string { return g.binary(t, "+ - * &^", depth) },
		func() string { return infix(g.operand(t, depth), g.word("<< >>"), g.shiftCount(t, depth)) },
		func() string { return g.bitsCall(t, depth) },
	}
}

func (g *generator) bitsCall(t *typ, depth int) string {
	u := pick(g, unsignedTypes)
	name := g.word("Len LeadingZeros TrailingZeros OnesCount Reverse ReverseBytes RotateLeft FloatBits")
	function, x := "bits."+name+strings.TrimPrefix(u.name, "uint"), func() string { return g.expression(u, depth) }
	switch {
	case name == "FloatBits":
		f := pick(g, floatTypes)
		return apply(t.name, apply(fmt.Sprintf("math.Float%dbits", f.bits), apply("notNaN", g.expression(f, depth))))
	case name == "RotateLeft":
		return convert(apply(function, x(), g.operand(intType, depth)), u, t)
	case function == "bits.ReverseBytes8":
		return ""
	}
	return apply(t.name, apply(function, x()))
}

func (g *generator) floatRules(t *typ, depth int) []rule {
	// The conversion forbids the compiler to fuse the product with a sum.
	product := func() string { return t.name + g.binary(t, "* * /", depth) }
	x := func() string { return convert(g.expression(t, depth), t, float64Type) }
	mathCall := func(name string, arguments ...string) string {
		return convert(apply("math."+name, arguments...), float64Type, t)
	}
	return []rule{
		product, product, product,
		func() string { return "(-" + g.expression(t, depth) + ")" },
		func() string { return mathCall(g.word("Abs Sqrt Floor Ceil Trunc Round RoundToEven"), x()) },
		func() string {
			return g.oneOf(
				func() string { return mathCall(g.word("Min Max"), x(), x()) },
				func() string { return mathCall("FMA", x(), x(), x()) },
				func() string { return mathCall("Copysign", x(), apply("notNaN", x())) },
				func() string { return apply("min", g.leaf(t), mathCall("Inf", g.operand(intType, 0))) })
		},
	}
}

func (g *generator) booleanRules(depth int) []rule {
	comparison := func() string {
		if t := g.scalarType(); t.isNumber() {
			return g.binary(t, "== != < <= > >= < >", depth)
		}
		return g.binary(boolType, "== !=", depth)
	}
	return []rule{
		comparison, comparison, comparison,
		func() string { return g.binary(g.valueType(), "== !=", 0) },
		func() string { return g.binary(boolType, "&& ||", depth) },
		func() string { return "(!" + g.expression(boolType, depth) + ")" },
		func() string {
			x := g.expression(float64Type, depth)
			return "math." + pick(g, []string{apply("IsNaN", x), apply("IsInf", x, g.word("-1 0 1")), apply("Signbit", apply("notNaN", x))})
		},
	}
}

func (g *generator) arrayFromSlice(t *typ) string {
	p, found := find(g, g.places(), func(p value) bool {
		return !g.pure && t.kind == array && isSequence(p) && p.typ.elem.name == t.elem.name && p.typ.length >= t.length
	})
	if !found {
		return ""
	}
	return apply(t.name, g.sliced(p, t.length).code)
}
