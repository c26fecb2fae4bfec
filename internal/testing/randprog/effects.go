package randprog

import "fmt"

// effectfulCall calls a new helper that writes through pointers. The call has
// a statement to itself, or ends a condition, since Go does not order it with
// the reads around it.
func (g *generator) effectfulCall() string {
	if g.inHelper || g.helpersLeft == 0 {
		return ""
	}
	arguments, isMethod := g.effectfulArguments()
	var types []*typ
	var codes []string
	for _, a := range arguments {
		types, codes = append(types, a.typ), append(codes, a.code)
	}
	h := g.newHelper(types, isMethod)
	call := h.call(append(codes, "&hash"))
	if g.oneIn(4) {
		g.effectfulHelper(h, arguments, func() []value { return []value{computed("", boolType)} })
		return fmt.Sprintf("if %s %s %s %s\n", g.condition(), g.word("&& ||"), call, g.block())
	}
	var names []string
	var results []value
	for _, result := range g.effectfulHelper(h, arguments, g.chooseResults) {
		result.typ = h.concrete(result.typ)
		v := g.defineLike(result)
		names, results = append(names, v.code), append(results, v)
	}
	if len(names) == 0 {
		return call + "\n"
	}
	return list(names) + " := " + call + "\n" + g.observe(results...)
}

// effectfulArguments returns a reference or a receiver, and some more arguments.
func (g *generator) effectfulArguments() (arguments []value, isMethod bool) {
	if p, found := find(g, g.places(), func(p value) bool { return p.typ.declared && p.region != "" }); found && g.oneIn(2) {
		arguments, isMethod = []value{p.part(p.selector(), pick(g, []*typ{p.typ, pointerTo(p.typ), pointerTo(p.typ)}))}, true
	}
	for len(arguments) == 0 || len(arguments) < 3 && g.oneIn(2) {
		if r, found := g.reference(); found {
			arguments = append(arguments, r)
		}
	}
	t := g.valueType()
	return append(arguments, computed(g.operand(t, 1), t)), isMethod
}

// chooseResults returns up to three plain values, or one reference into an argument.
func (g *generator) chooseResults() (results []value) {
	r, found := find(g, g.references(), func(r value) bool { return r.region != localRegion && r.depth != packageDepth })
	if found && g.oneIn(3) {
		return []value{r}
	}
	for range g.IntN(4) {
		results = append(results, computed("", g.valueType()))
	}
	return results
}

// effectfulHelper declares h and returns its results with the storage that
// they have in the caller.
func (g *generator) effectfulHelper(h helper, arguments []value, chooseResults func() []value) []value {
	caller := g.scope
	defer func() { g.scope = caller }()
	g.enter("(*hash)")
	g.inHelper, g.trips = true, caller.trips
	first := len(g.variables)

	var parameters []string
	storageInCaller := map[string]storage{localRegion: {region: localRegion}}
	for i, t := range h.parameters {
		parameter := computed("", t)
		if t.isReference() {
			parameter.storage = storage{region: g.name("argument"), readOnly: arguments[i].readOnly}
			storageInCaller[parameter.region] = arguments[i].storage
		}
		parameters = append(parameters, g.defineLike(parameter).code+" "+t.name)
	}

	results, named := chooseResults(), g.oneIn(2)
	var signature []string
	for _, result := range results {
		if named = named && !result.typ.isReference(); named {
			signature = append(signature, g.define(result.typ).code+" "+result.typ.name)
		} else {
			signature = append(signature, result.typ.name)
		}
	}
	g.exit = func() string { return g.returnStatement(results, named) }
	body := g.statements(g.from(2, 3))
	g.declareHelper(h, append(parameters, "hash *uint64"), signature, body+g.observe(g.variables[first:]...)+g.exit())

	for i, result := range results {
		results[i].storage = storageInCaller[result.region]
	}
	return results
}

func (g *generator) returnStatement(results []value, named bool) string {
	if named && g.oneIn(3) {
		return "return\n"
	}
	var codes []string
	for _, result := range results {
		if result.typ.isReference() {
			candidate, _ := find(g, append(g.references(), result), result.accepts)
			codes = append(codes, candidate.code)
		} else {
			codes = append(codes, g.operand(result.typ, 2))
		}
	}
	return "return " + list(codes) + "\n"
}
