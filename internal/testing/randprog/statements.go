package randprog

import (
	"fmt"
	"strings"
)

const expressionDepth = 3

func (g *generator) statements(count int) string {
	var text strings.Builder
	for range count {
		text.WriteString(g.statement())
	}
	return text.String()
}

func (g *generator) statement() string {
	rules := []rule{g.definition, g.assignment, g.update, g.update, g.tupleAssignment, g.wideArithmetic, g.lateNegation}
	if !g.pure {
		rules = append(rules, g.referenceDefinition, g.referenceAssignment, g.bulkWrite, g.effectfulCall, g.effectfulCall, g.hazard)
	}
	if g.budget--; g.budget > 0 && g.depth < 3 {
		rules = append(rules, g.ifStatement, g.switchStatement, g.loop, g.loop, g.loop, g.forwardGoto)
	}
	if g.depth > 0 {
		rules = append(rules, g.jump, g.jump)
	}
	return g.oneOf(rules...)
}

// define puts a new variable in scope, in the current block.
func (g *generator) define(t *typ) value {
	return g.defineLike(value{typ: t, storage: storage{region: localRegion}})
}

func (g *generator) defineLike(v value) value {
	v.code, v.parent, v.depth = g.name("v"), "", g.depth
	g.variables = append(g.variables, v)
	return v
}

func (g *generator) definition() string {
	t := g.valueType()
	initial := g.operand(t, expressionDepth)
	v := g.define(t)
	if g.oneIn(6) {
		return "var " + v.code + " " + t.name + "\n" + g.observe(v)
	}
	return v.code + " := " + initial + "\n" + g.observe(v)
}

func (g *generator) assignment() string {
	p, found := find(g, g.places(), isWritable)
	if !found {
		return ""
	}
	return p.code + " = " + g.expression(p.typ, expressionDepth) + "\n" + g.observe(p)
}

func (g *generator) update() string {
	p, found := find(g, g.places(), func(p value) bool { return isWritable(p) && p.typ.isNumber() })
	if !found {
		return ""
	}
	if g.oneIn(6) {
		return p.code + g.word("++ --") + "\n" + g.observe(p)
	}
	operator, right := g.operation(p.typ, expressionDepth-1)
	return p.code + " " + operator + "= " + right + "\n" + g.observe(p)
}

// tupleAssignment writes two places, which may overlap or index each other.
func (g *generator) tupleAssignment() string {
	p, found := find(g, g.places(), isWritable)
	if !found {
		return ""
	}
	swap := g.oneIn(2)
	q := g.place(func(q value) bool { return isWritable(q) && (!swap || q.typ.name == p.typ.name) })
	x, y := q.code, p.code
	if !swap {
		x, y = g.operand(p.typ, 2), g.operand(q.typ, 2)
	}
	return fmt.Sprintf("%s, %s = %s, %s\n", p.code, q.code, x, y) + g.observe(p, q)
}

func (g *generator) wideArithmetic() string {
	t, name := pick(g, []*typ{uint32Type, uint64Type}), g.word("Add Sub Mul")
	arguments := []string{g.operand(t, 1), g.operand(t, 1)}
	if name != "Mul" {
		arguments = append(arguments, g.operand(t, 0)+"&1")
	}
	x, y := g.define(t), g.define(t)
	return fmt.Sprintf("%s, %s := bits.%s%d(%s)\n", x.code, y.code, name, t.bits, list(arguments)) + g.observe(x, y)
}

// reference returns a pointer or slice, mostly one that can be written through.
func (g *generator) reference() (value, bool) {
	readOnly := g.oneIn(4)
	return find(g, g.references(), func(r value) bool { return r.readOnly == readOnly })
}

// referenceDefinition defines a pointer or slice whose target may depend on a condition.
func (g *generator) referenceDefinition() string {
	r, found := g.reference()
	if !found {
		return ""
	}
	v := g.defineLike(r)
	text := v.code + " := " + r.code + "\n"
	if other := g.redirect(v); other != "" {
		text += "if " + g.condition() + " {\n" + other + "}\n"
	}
	return text + g.observe(v)
}

func (g *generator) referenceAssignment() string {
	v, found := find(g, g.variables, func(v value) bool { return v.typ.isReference() && v.depth != packageDepth })
	if !found {
		return ""
	}
	if text := g.redirect(v); text != "" {
		return text + g.observe(v)
	}
	return ""
}

// redirect makes the variable v lead somewhere else, if anywhere else suits.
func (g *generator) redirect(v value) string {
	r, found := find(g, g.references(), func(r value) bool {
		return v.accepts(r) && r.code != v.code && r.code != "(&"+v.target().code+")"
	})
	if !found || v.typ.length == Words { // a slice of every word has nowhere else to go
		return ""
	}
	return v.code + " = " + r.code + "\n"
}

func (g *generator) bulkWrite() string {
	to, found := find(g, g.places(), func(p value) bool { return isSequence(p) && !p.readOnly })
	if !found {
		return ""
	}
	part := func(p value) string { return g.sliced(p, g.IntN(p.typ.length+1)).code }
	if g.oneIn(4) {
		return apply("clear", part(to)) + "\n" + g.observe(to)
	}
	from := g.place(func(p value) bool { return isSequence(p) && p.typ.elem.name == to.typ.elem.name })
	call := apply("copy", part(to), part(from))
	count := g.define(intType)
	return count.code + " := " + call + "\n" + g.observe(count, to)
}
