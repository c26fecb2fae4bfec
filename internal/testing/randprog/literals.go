package randprog

import "fmt"

// constant returns a literal of type t with nothing but constants in it.
func (g *generator) constant(t *typ) string {
	switch t.kind {
	case signed, unsigned:
		return apply(t.name, g.integerConstant(t))
	case float:
		extremes := fmt.Sprintf(" math.MaxFloat%[1]d -math.MaxFloat%[1]d math.SmallestNonzeroFloat%[1]d", t.bits)
		return apply(t.name, g.word("0 1 -1 2 0.5 -0.5 0.1 -2.5 3 1e-7 1e10 16777217 0x1p63 0x1p-126 math.Pi"+extremes))
	case boolean:
		return apply(t.name, g.word("true false"))
	}
	return g.composite(t, g.constant)
}

func (g *generator) integerConstant(t *typ) string {
	top, spare := uint64(1)<<(t.bits-1), 64-t.bits
	pattern := pick(g, []uint64{0, 1, ^uint64(0), top, top - 1, top + 1, top >> g.IntN(t.bits), g.Uint64N(12), -g.Uint64N(12), g.Uint64()})
	if t.kind == signed {
		return fmt.Sprint(int64(pattern) << spare >> spare)
	}
	return fmt.Sprint(pattern << spare >> spare)
}

// composite returns a literal of an array, slice or struct.
func (g *generator) composite(t *typ, element func(*typ) string) string {
	literal := t.name + "{" + list(g.elements(t, element)) + "}"
	if t.generic != nil {
		// gofmt strips the parentheses of a condition that needs them for this.
		return "(" + literal + ")"
	}
	return literal
}

// elements returns all the elements of a literal in order, or some with keys.
func (g *generator) elements(t *typ, element func(*typ) string) (elements []string) {
	parts := t.fields
	for i := range t.length {
		parts = append(parts, field{name: fmt.Sprint(i), typ: t.elem})
	}
	if g.oneIn(2) {
		for _, part := range parts {
			elements = append(elements, element(part.typ))
		}
		return elements
	}
	for _, i := range g.Perm(len(parts)) {
		setsLength := t.kind == slice && i == t.length-1
		if part := parts[i]; setsLength || part.name != "_" && !g.oneIn(4) {
			elements = append(elements, part.name+": "+element(part.typ))
		}
	}
	return elements
}

func (g *generator) declareTables() {
	for range g.from(1, 2) {
		t := pick(g, []*typ{pick(g, g.types), arrayOf(g.from(2, 4), g.smallType(5)), sliceOf(g.from(2, 6), g.smallType(5))})
		name := g.name(g.prefix + "Table")
		g.declare("var " + name + " = " + g.constant(t))
		g.tables = append(g.tables, value{code: name, typ: t, storage: storage{region: name, depth: packageDepth, readOnly: true}})
	}
}
