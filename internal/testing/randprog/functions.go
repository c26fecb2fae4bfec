package randprog

import (
	"fmt"
	"slices"
	"strings"
)

// program returns the declarations of a whole program with the given entry point.
func (g *generator) program(name string) string {
	g.declareTypes()
	g.declareTables()
	g.budget, g.helpersLeft = 8, 3
	in := value{code: "in", typ: sliceOf(Words, uint64Type), storage: storage{region: "in", readOnly: true}}
	out := value{code: "out", typ: in.typ, storage: storage{region: "out"}}
	g.enter("hash", in, out)
	g.exit = func() string { return "out[0] ^= hash\nreturn\n" }

	// The caller's capacities and old output must not show.
	body := fmt.Sprintf("in, out = in[:%[1]d:%[1]d], out[:%[1]d:%[1]d]\nclear(out)\n", Words)
	body += fmt.Sprintf("hash := mix(mix(in[%d], 1), in[%d])\n", g.IntN(Words), g.IntN(Words))
	first := len(g.variables)
	for _, t := range g.types {
		body += g.define(t).code + " := " + g.input(t) + "\n"
	}
	body += g.lateNegation() + g.statements(3) + g.hazard() + g.statements(3)
	for i, v := range g.variables[first:] {
		word := fmt.Sprintf("out[%d]", 1+i%(Words-1))
		body += word + " = " + g.mixed(word, v) + "\n"
	}
	g.declare("func " + name + "(in []uint64, out []uint64) {\n" + body + "out[0] ^= hash\n}")
	return g.declarations.String()
}

func (g *generator) input(t *typ) string {
	if !t.isScalar() {
		return g.composite(t, g.input)
	}
	return fromWord(fmt.Sprintf("in[%d]", g.IntN(Words)), t)
}

// enter starts the scope of a function.
func (g *generator) enter(hash string, parameters ...value) {
	hashValue := value{code: hash, typ: uint64Type, storage: storage{readOnly: true}}
	g.scope = scope{hash: hash, trips: 1, variables: slices.Concat(g.tables, parameters, []value{hashValue})}
}

// A helper is a function or method. It is written for its first call, so its
// parameters have the types of values at hand.
type helper struct {
	name       string
	isMethod   bool   // the first parameter is the receiver
	parameters []*typ // as declared, like the results
	results    []*typ
	argument   *typ // what the type parameter stands for in the call, if there is one
}

func (g *generator) newHelper(parameters []*typ, isMethod bool) helper {
	g.helpersLeft--
	h := helper{name: g.name(g.prefix + "Func"), isMethod: isMethod}
	first := parameters[0]
	if first.isReference() {
		first = first.elem
	}
	switch {
	case isMethod:
		h.argument = first.argument
	case first.isNumber() && g.oneIn(2):
		h.argument = first
	}
	for _, t := range parameters {
		h.parameters = append(h.parameters, h.abstract(t))
	}
	return h
}

// abstract turns a type of the caller into one of the helper.
func (h helper) abstract(t *typ) *typ {
	if h.argument == nil {
		return t
	}
	return t.substitute(h.argument, h.argument.parameter())
}

// concrete undoes abstract.
func (h helper) concrete(t *typ) *typ {
	if h.argument == nil {
		return t
	}
	return t.substitute(h.argument.parameter(), h.argument)
}

func (h helper) call(arguments []string) string {
	switch {
	case h.isMethod:
		return apply(arguments[0]+"."+h.name, arguments[1:]...)
	case h.argument != nil:
		return apply(h.name+"["+h.argument.name+"]", arguments...)
	}
	return apply(h.name, arguments...)
}

func (g *generator) declareHelper(h helper, parameters, results []string, body string) {
	name := h.name
	switch {
	case h.isMethod:
		name, parameters = "("+parameters[0]+") "+name, parameters[1:]
	case h.argument != nil:
		name += h.argument.parameter().parameterList()
	}
	g.declare(fmt.Sprintf("func %s(%s) (%s) {\n%s}", name, list(parameters), list(results), body))
}

// pureCall calls a helper that takes and returns plain values.
func (g *generator) pureCall(result *typ, depth int) string {
	h, found := find(g, g.pureHelpers, func(h helper) bool {
		return h.results[0].name == result.name && h.argument == nil || result.isNumber() && h.results[0] == result.parameter()
	})
	switch {
	case found && h.argument != nil:
		h.argument = result
	case found:
	case g.inHelper || g.helpersLeft < 2 || !g.oneIn(3): // one is left for an effectful call
		return ""
	default:
		h = g.pureHelper(result)
	}
	var arguments []string
	for _, t := range h.parameters {
		arguments = append(arguments, g.operand(h.concrete(t), min(depth, 1)))
	}
	if h.isMethod {
		receiver := h.concrete(h.parameters[0])
		arguments[0] = "(" + arguments[0] + ")"
		if p, found := find(g, g.places(), func(p value) bool { return p.typ.name == receiver.name }); found {
			arguments[0] = p.selector()
		}
	}
	return h.call(arguments)
}

func (g *generator) pureHelper(result *typ) helper {
	first := pick(g, []*typ{result, g.valueType()})
	h := g.newHelper([]*typ{first, g.valueType()}, first.declared && !g.oneIn(4))
	result = h.abstract(result)
	h.results = []*typ{result}

	caller := g.scope
	defer func() { g.scope = caller }()
	g.enter("hash")
	g.inHelper, g.pure, g.trips = true, true, maxTrips/4
	var parameters []string
	hash := "0"
	for _, t := range h.parameters {
		v := g.define(t)
		parameters, hash = append(parameters, v.code+" "+t.name), g.mixed(hash, v)
	}
	var body string
	if result.isInteger() {
		// Only an integer result can carry the hash of statements out.
		g.exit = func() string { return "return " + g.expression(result, 2) + " ^ " + apply(result.name, "hash") + "\n" }
		body = g.statement() + g.exit()
	} else {
		body = "return " + g.expression(result, expressionDepth) + "\n"
	}
	if strings.Contains(body, "hash") {
		body = "hash := " + hash + "\n" + body
	}
	g.declareHelper(h, parameters, []string{result.name}, body)
	g.pureHelpers = append(g.pureHelpers, h)
	return h
}
