package randprog

import (
	"fmt"
	"slices"
	"strings"
)

type kind int

const (
	signed kind = iota
	unsigned
	float
	boolean
	array
	structure
	pointer
	slice
)

// A typ is a Go type. Two are identical if their names are.
type typ struct {
	name       string
	kind       kind
	bits       int
	elem       *typ
	length     int // of an array, or the least that a slice has
	fields     []field
	declared   bool   // by the program, so it can have methods
	constraint string // of a type parameter
	generic    *typ   // the declaration of a generic struct
	argument   *typ   // its type argument
}

type field struct {
	name     string
	typ      *typ
	embedded bool
}

var (
	boolType    = &typ{name: "bool", kind: boolean}
	intType     = &typ{name: "int", kind: signed, bits: 64}
	uintType    = &typ{name: "uint", kind: unsigned, bits: 64}
	int16Type   = sized("int", signed, 16)
	int32Type   = sized("int", signed, 32)
	uint32Type  = sized("uint", unsigned, 32)
	uint64Type  = sized("uint", unsigned, 64)
	float32Type = sized("float", float, 32)
	float64Type = sized("float", float, 64)

	unsignedTypes = []*typ{sized("uint", unsigned, 8), sized("uint", unsigned, 16), uint32Type, uint64Type, uintType}
	signedTypes   = []*typ{sized("int", signed, 8), int16Type, int32Type, sized("int", signed, 64), intType}
	integerTypes  = slices.Concat(signedTypes, unsignedTypes)
	floatTypes    = []*typ{float32Type, float64Type}
	scalarTypes   = slices.Concat(integerTypes, floatTypes, floatTypes, []*typ{boolType})
	emptyTypes    = []*typ{{name: "struct{}", kind: structure}, arrayOf(0, uint64Type)}

	// A type parameter has the range that all its type arguments share.
	integerParameter = &typ{name: "I", kind: unsigned, bits: 7, constraint: "integer"}
	floatParameter   = &typ{name: "F", kind: float, bits: 32, constraint: "float"}
)

func sized(stem string, k kind, bits int) *typ {
	return &typ{name: fmt.Sprint(stem, bits), kind: k, bits: bits}
}

func arrayOf(length int, elem *typ) *typ {
	return &typ{name: fmt.Sprintf("[%d]%s", length, elem.name), kind: array, elem: elem, length: length}
}

func sliceOf(leastLength int, elem *typ) *typ {
	return &typ{name: "[]" + elem.name, kind: slice, elem: elem, length: leastLength}
}

func pointerTo(elem *typ) *typ { return &typ{name: "*" + elem.name, kind: pointer, elem: elem} }

func (t *typ) isInteger() bool   { return t.kind <= unsigned }
func (t *typ) isNumber() bool    { return t.kind <= float }
func (t *typ) isScalar() bool    { return t.kind <= boolean }
func (t *typ) isReference() bool { return t.kind >= pointer }
func (t *typ) isSequence() bool  { return t.kind == array || t.kind == slice }

// parameter returns the type parameter that can stand for the number type t.
func (t *typ) parameter() *typ {
	if t.kind == float {
		return floatParameter
	}
	return integerParameter
}

func (t *typ) parameterList() string { return "[" + t.name + " " + t.constraint + "]" }

// scalars counts the numbers and booleans in a value of type t.
func (t *typ) scalars() (count int) {
	switch t.kind {
	case array:
		return t.length * t.elem.scalars()
	case structure:
		for _, f := range t.fields {
			count += f.typ.scalars()
		}
		return count
	}
	return 1
}

// substitute returns t with one number type in place of another.
func (t *typ) substitute(old, replacement *typ) *typ {
	switch {
	case t.name == old.name:
		return replacement
	case t.generic != nil && t.argument.name == old.name:
		return t.generic.instantiate(replacement)
	case t.declared || t.elem == nil:
		return t
	case t.kind == pointer:
		return pointerTo(t.elem.substitute(old, replacement))
	case t.kind == slice:
		return sliceOf(t.length, t.elem.substitute(old, replacement))
	}
	return arrayOf(t.length, t.elem.substitute(old, replacement))
}

func (t *typ) instantiate(argument *typ) *typ {
	instance := &typ{name: t.name + "[" + argument.name + "]", kind: structure, declared: true, generic: t, argument: argument}
	for _, f := range t.fields {
		f.typ = f.typ.substitute(argument.parameter(), argument)
		instance.fields = append(instance.fields, f)
	}
	return instance
}

// declareTypes chooses the program's types, each built on the earlier ones.
func (g *generator) declareTypes() {
	g.types = []*typ{pick(g, signedTypes), pick(g, unsignedTypes), pick(g, floatTypes), g.named(pick(g, scalarTypes))}
	for _, i := range g.Perm(4) {
		t := arrayOf(g.from(2, 5), g.smallType(2))
		switch {
		case i%2 == 0:
			t = g.structType()
		case g.oneIn(3):
			t = g.named(arrayOf(2, g.smallType(5)))
		}
		g.types = append(g.types, t)
	}
}

func (g *generator) smallType(mostScalars int) *typ {
	t, _ := find(g, g.types, func(t *typ) bool { return t.scalars() <= mostScalars })
	return t
}

func (g *generator) named(underlying *typ) *typ {
	t := *underlying
	t.name, t.declared = g.name(g.prefix+"T"), true
	g.declare("type " + t.name + " " + underlying.name)
	return &t
}

func (g *generator) structType() *typ {
	t := &typ{name: g.name(g.prefix + "T"), kind: structure, declared: true}
	add := func(name string, of *typ, embedded bool) {
		t.fields = slices.Insert(t.fields, g.IntN(len(t.fields)+1), field{name, of, embedded})
	}
	add(g.name("f"), pick(g, scalarTypes), false)
	// With one embedded field at most, no promoted name is ambiguous.
	if inner, _ := find(g, g.types, func(t *typ) bool { return t.declared && t.kind != array }); g.oneIn(2) {
		name, _, _ := strings.Cut(inner.name, "[")
		add(name, inner, true)
	} else {
		add(g.name("f"), g.smallType(4), false)
	}
	if g.oneIn(3) {
		add("_", pick(g, scalarTypes), false)
	}
	if g.oneIn(3) {
		add(g.name("f"), pick(g, emptyTypes), false)
	}
	header, result := t.name, t
	if argument := g.smallType(1); argument.isNumber() && g.oneIn(2) {
		p := argument.parameter()
		add(g.name("f"), pick(g, []*typ{p, arrayOf(2, p)}), false)
		header, result = t.name+p.parameterList(), t.instantiate(argument)
	}
	var body strings.Builder
	for _, f := range t.fields {
		if !f.embedded {
			body.WriteString(f.name + " ")
		}
		body.WriteString(f.typ.name + "\n")
	}
	g.declare("type " + header + " struct {\n" + body.String() + "}")
	return result
}

// valueType returns a type that is no reference, mostly one in use.
func (g *generator) valueType() *typ {
	if g.oneIn(2) {
		return pick(g, g.types)
	}
	return g.place(func(p value) bool { return !p.typ.isReference() }).typ
}

func (g *generator) scalarType() *typ {
	if t := g.valueType(); t.isScalar() {
		return t
	}
	return pick(g, scalarTypes)
}
