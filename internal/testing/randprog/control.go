package randprog

import (
	"fmt"
	"strings"
)

// maxTrips bounds the product of the trip counts of nested loops.
const maxTrips = 32

// body returns the statements of a nested block.
func (g *generator) body() string {
	outer := g.scope
	defer func() { g.scope = outer }()
	g.depth++
	text := g.statements(g.from(1, 2))
	return text + g.observe(g.variables[len(outer.variables):]...)
}

func (g *generator) block() string { return "{\n" + g.body() + "}" }

func (g *generator) ifStatement() string {
	text := "if " + g.condition() + " " + g.block()
	if g.oneIn(2) {
		text += " else " + g.block()
	}
	return text + "\n"
}

func (g *generator) switchStatement() string {
	tag, cases := "", []string{"case " + g.condition(), "case " + g.condition(), "default"}
	if g.oneIn(2) {
		t := pick(g, integerTypes)
		tag = infix(g.expression(t, 2), "%", "5")
		cases = []string{"case 0, 3", "case 1, " + g.leaf(t), pick(g, []string{"default", "case 2"})}
	}
	text := "switch " + tag + " {\n"
	for position, i := range g.Perm(len(cases)) {
		text += cases[i] + ":\n" + g.body()
		if position < len(cases)-1 && g.oneIn(3) {
			text += "fallthrough\n"
		}
	}
	return text + "}\n"
}

// counter defines a loop's variable, which the body may only read.
func (g *generator) counter(t *typ) value {
	return g.defineLike(value{typ: t, storage: storage{readOnly: true}})
}

func (g *generator) loop() string {
	outer := g.scope
	defer func() { g.scope = outer }()
	label, t, trips := g.name("L"), pick(g, integerTypes), g.from(2, 4)
	start, condition := g.expression(t, 1), g.condition()
	var before, header, first string
	switch g.IntN(6) {
	case 0:
		i := g.counter(t)
		header = fmt.Sprintf("%[1]s := %[2]s & 1; %[1]s < %[3]d; %[1]s++", i.code, start, trips)
	case 1:
		i := g.counter(t)
		before = i.code + " := " + apply(t.name, fmt.Sprint(trips)) + "\n"
		header, first = i.code+" > 0 && "+condition, i.code+"--\n"
	case 2:
		i := g.counter(t)
		header, first = fmt.Sprintf("%s := range %s %% %d", i.code, start, trips+1), g.observe(i)
	case 3:
		return g.backwardGoto(label, trips)
	default:
		p, found := find(g, g.places(), isSequence)
		if !found {
			return ""
		}
		if trips = p.typ.length; p.typ.kind == slice {
			trips = Words
		}
		i, element := g.counter(intType), g.counter(p.typ.elem)
		header, first = fmt.Sprintf("%s, %s := range %s", i.code, element.code, pick(g, []string{p.code, p.selector()})), g.observe(i, element)
	}
	if g.trips *= trips; g.trips > maxTrips {
		return ""
	}
	g.jumps = append(g.jumps, "break", "continue", "break "+label, "continue "+label)
	if g.oneIn(2) {
		first += g.jump()
	}
	body := first + g.body()
	if strings.Contains(body, " "+label+"\n") {
		before += label + ":\n"
	}
	return before + "for " + header + " {\n" + body + "}\n"
}

func (g *generator) backwardGoto(label string, trips int) string {
	if g.trips *= trips; g.trips > maxTrips {
		return ""
	}
	i := g.counter(intType)
	return fmt.Sprintf("%[1]s := 0\n%[2]s:\n%[3]s\nif %[1]s++; %[1]s < %[4]d && %[5]s {\ngoto %[2]s\n}\n", i.code, label, g.block(), trips, g.condition())
}

// forwardGoto skips a block, since a goto may not skip a declaration.
func (g *generator) forwardGoto() string {
	outer := g.scope
	defer func() { g.scope = outer }()
	label := g.name("L")
	g.jumps = append(g.jumps, "goto "+label)
	return fmt.Sprintf("if %s {\ngoto %s\n}\n%s\n%[2]s:\n%[4]s++\n", g.condition(), label, g.block(), g.hash)
}

func (g *generator) jump() string {
	if len(g.jumps) > 0 && !g.oneIn(5) {
		return "if " + g.condition() + " {\n" + pick(g, g.jumps) + "\n}\n"
	}
	// Most inputs should reach the rest of the function.
	return "if " + g.hash + "%4 == 0 && " + g.condition() + " {\n" + g.exit() + "}\n"
}
