package randprog

import "fmt"

// lateNegation returns a short loop whose arithmetic turns into a negation only once a compiler
// has unrolled it and folded a small counter. NVIDIA's assembler has mistranslated such negations
// inside nested min and max, before a right shift, and in 16 bits.
func (g *generator) lateNegation() string {
	trips := g.from(2, 3)
	if g.trips*trips > maxTrips {
		return ""
	}
	outer := g.scope
	defer func() { g.scope = outer }()
	t := pick(g, []*typ{int32Type, int32Type, int32Type, int16Type, pick(g, signedTypes)})
	counter := g.name("k")
	start := apply(g.word("int16 int16 int16 int8 int32"), g.word("1 1 0 -1"))
	step := fmt.Sprintf(g.word("%[1]s=-%[1]s %[1]s-- %[1]s=^%[1]s %[1]s*=-1"), counter)

	g.depth++
	result := g.useNegation(t, g.negation(t, apply(t.name, counter)))
	return fmt.Sprintf("%s := %s\nfor range %d {\n%s%s\n}\n", counter, start, trips, g.keep(result), step)
}

// negation returns an expression that negates a value if k is the right one of -1, 0 and 1.
func (g *generator) negation(t *typ, k string) string {
	x := g.leaf(t)
	return pick(g, []string{
		infix(k, "*", x), infix(x, "*", k), infix(k, "-", x), infix(infix(x, "^", k), "-", k), infix("^"+x, "+", k), infix("-"+x, "^", k),
	})
}

// useNegation puts a negation where an assembler may fold it into the next instruction.
func (g *generator) useNegation(t *typ, negation string) value {
	extreme := g.word("min max")
	other := func() string { return g.operand(t, g.IntN(2)) }
	switch g.IntN(6) {
	case 0, 1:
		return computed(apply(extreme, g.shuffled(negation, other(), other())...), t)
	case 2:
		inner := apply(extreme, g.shuffled(negation, other())...)
		return computed(apply(g.word("min max "+extreme), g.shuffled(inner, other())...), t)
	case 3, 4:
		terms := g.shuffled(infix(negation, ">>", fmt.Sprint(g.from(1, t.bits-1))), g.leaf(t))
		return computed(infix(terms[0], g.word("+ + -"), terms[1]), t)
	}
	return computed(apply(intType.name, apply(extreme, negation, "-"+negation)), intType)
}

func (g *generator) shuffled(items ...string) []string {
	g.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
