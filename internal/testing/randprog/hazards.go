package randprog

import "fmt"

// hazard returns statements that panic for a small share of inputs. Only one
// operation in them can panic, so the message does not depend on their order.
func (g *generator) hazard() string {
	if !g.mayPanic || g.trips > 4 {
		return ""
	}
	return g.oneOf(g.badIndex, g.badBounds, g.badOperand, g.shortSlice, g.nilPointer, g.explicitPanic)
}

// rarely guards a statement by the hash, which is even whatever the inputs are.
func (g *generator) rarely(statement string) string {
	return fmt.Sprintf("if %s%%32 == %d {\n%s\n}\n", g.hash, g.IntN(32), statement)
}

// risk defines a variable that rarely holds bad in place of safe. It stays out
// of scope, where other statements would take it for safe.
func (g *generator) risk(safe, bad string) (name, definition string) {
	name = g.name("risk")
	return name, name + " := " + safe + "\n" + g.rarely(name+" = "+bad)
}

// keep stores the outcome of a hazard in a variable and observes it.
func (g *generator) keep(outcome value) string {
	v := g.defineLike(outcome)
	return v.code + " := " + outcome.code + "\n" + g.observe(v)
}

func computed(code string, t *typ) value {
	return value{code: code, typ: t, storage: storage{region: localRegion}}
}

// riskyIndex defines an index of p that is rarely beyond the limit, or negative.
func (g *generator) riskyIndex(p value, limit string) (name, definition string) {
	t := pick(g, integerTypes)
	bad := pick(g, []string{apply(t.name, limit), apply(t.name, limit), "^" + apply(t.name, "0"), g.expression(t, 1) + "|64"})
	return g.risk(apply(t.name, g.index(0, p.typ.length-1)), bad)
}

// withElements applies a rule to an array or slice that is not empty.
func (g *generator) withElements(use func(value) string) string {
	p, found := find(g, g.places(), func(p value) bool { return isSequence(p) && p.typ.length > 0 })
	if !found {
		return ""
	}
	return use(p)
}

func (g *generator) badIndex() string {
	return g.withElements(func(p value) string {
		index, definition := g.riskyIndex(p, apply("len", p.code))
		element := p.element(index)
		if isWritable(element) && g.oneIn(2) {
			return definition + element.code + " = " + g.leaf(element.typ) + "\n" + g.observe(p)
		}
		return definition + g.keep(computed(element.code, element.typ))
	})
}

func (g *generator) badBounds() string {
	return g.withElements(func(p value) string {
		bound, definition := g.riskyIndex(p, apply("cap", p.code)+"+1")
		bounds := fmt.Sprintf(g.word("%[1]s: :%[1]s %[1]s:%[2]d :0:%[1]s :%[1]s:%[2]d %[1]s:%[2]d:%[2]d"), bound, p.typ.length)
		return definition + g.keep(p.part(p.selector()+"["+bounds+"]", sliceOf(0, p.typ.elem)))
	})
}

func (g *generator) shortSlice() string {
	return g.withElements(func(p value) string {
		t := arrayOf(g.from(1, min(p.typ.length, 4)), p.typ.elem)
		short, definition := g.risk(g.sliced(p, t.length).code, p.selector()+"[:"+g.index(0, t.length-1)+"]")
		if g.oneIn(2) {
			return definition + g.keep(computed(apply(t.name, short), t))
		}
		return definition + g.keep(p.part(apply("(*"+t.name+")", short), pointerTo(t)))
	})
}

func (g *generator) badOperand() string {
	t, operator := pick(g, integerTypes), g.word("/ % << >>")
	safe, bad := apply("nonzero", g.expression(t, 1)), "0"
	if operator == "<<" || operator == ">>" {
		safe, bad = g.expression(pick(g, signedTypes), 1)+"&63", g.word("-1 -64 -128")
	}
	right, definition := g.risk(safe, bad)
	return definition + g.keep(computed(infix(g.operand(t, 1), operator, right), t))
}

func (g *generator) nilPointer() string {
	r, found := find(g, g.references(), func(r value) bool { return r.typ.kind == pointer })
	if !found {
		return ""
	}
	name, definition := g.risk(r.code, "nil")
	target := r.part(name, r.typ).target()
	part := pick(g, append(target.members(), target))
	if isWritable(part) && g.oneIn(2) {
		return definition + part.code + " = " + g.leaf(part.typ) + "\n" + g.observe(r)
	}
	return definition + g.keep(computed(part.code, part.typ))
}

func (g *generator) explicitPanic() string {
	return g.rarely(fmt.Sprintf("panic(%q)", g.name(g.prefix+" gives up at ")))
}
