package randprog

import (
	"cmp"
	"fmt"
	"slices"
)

// A value is a variable, a part of one, or a pointer or slice that leads to one.
type value struct {
	code   string
	parent string // a shorter operand for selectors: the pointer or the embedding struct
	typ    *typ
	storage
}

// A storage is where a value lives or, for a reference, where it leads.
type storage struct {
	region   string // a reference variable keeps to one; "" if there is no address to take
	depth    int    // of a block that the storage lasts through
	readOnly bool
}

const (
	localRegion  = "local"
	packageDepth = -1
)

func (v value) selector() string { return cmp.Or(v.parent, v.code) }

func (v value) part(code string, t *typ) value { return value{code: code, typ: t, storage: v.storage} }

func (v value) target() value {
	return value{code: "(*" + v.code + ")", parent: v.code, typ: v.typ.elem, storage: v.storage}
}

func (v value) element(index string) value { return v.part(v.selector()+"["+index+"]", v.typ.elem) }

// members returns the fields of v that hold something.
func (v value) members() (members []value) {
	for _, f := range v.typ.fields {
		if f.name == "_" || f.typ.scalars() == 0 {
			continue
		}
		member := v.part(v.selector()+"."+f.name, f.typ)
		if f.embedded {
			member.parent = v.selector()
		}
		members = append(members, member)
	}
	return members
}

// accepts reports whether the reference r may be assigned to v.
func (v value) accepts(r value) bool {
	return r.typ.name == v.typ.name && r.typ.length >= v.typ.length && r.region == v.region && r.depth <= v.depth
}

func isWritable(v value) bool { return !v.readOnly && !v.typ.isReference() }
func isSequence(v value) bool { return v.typ.isSequence() && v.region != "" }

// places returns the variables in scope and their parts, with one random
// element for each array and slice.
func (g *generator) places() []value {
	places := slices.Clone(g.variables)
	for i := 0; i < len(places); i++ {
		switch p := places[i]; {
		case p.typ.kind == pointer:
			places = append(places, p.target())
		case p.typ.length > 0:
			places = append(places, p.element(g.index(0, p.typ.length-1)))
		default:
			places = append(places, p.members()...)
		}
	}
	return places
}

// place returns a place that suits, where one is known to exist.
func (g *generator) place(suits func(value) bool) value {
	p, _ := find(g, g.places(), suits)
	return p
}

// index returns an integer of any type from low to high.
func (g *generator) index(low, high int) string {
	if low == high || g.oneIn(3) {
		return fmt.Sprint(g.from(low, high))
	}
	v, _ := find(g, g.variables, func(v value) bool { return v.typ.isInteger() })
	index := infix(nonNegative(v.code, v.typ), "%", fmt.Sprint(high-low+1))
	if low > 0 {
		return infix(index, "+", fmt.Sprint(low))
	}
	return index
}

func nonNegative(code string, t *typ) string {
	if t.kind == signed || t == integerParameter {
		return infix(code, "&", "127")
	}
	return code
}

// references returns pointers and slices that lead to the places in scope.
func (g *generator) references() (references []value) {
	for _, p := range g.places() {
		switch {
		case p.region == "":
			continue
		case p.typ.isReference():
			references = append(references, p)
		default:
			references = append(references, p.part("(&"+p.code+")", pointerTo(p.typ)))
		}
		if isSequence(p) {
			references = append(references, g.sliced(p, g.IntN(p.typ.length+1)), g.sliced(p, min(p.typ.length, 2)))
		}
		if isSequence(p) && p.typ.length > 0 {
			t := pointerTo(arrayOf(g.from(1, min(p.typ.length, 4)), p.typ.elem))
			references = append(references, p.part(apply("("+t.name+")", g.sliced(p, t.elem.length).code), t))
		}
	}
	return references
}

// sliced returns a slice of an array or slice with at least the given length.
func (g *generator) sliced(p value, length int) value {
	lastLow := g.IntN(p.typ.length - length + 1)
	lastHigh := g.from(lastLow+length, p.typ.length)
	low, high := g.index(0, lastLow), g.index(lastLow+length, lastHigh)
	bounds := pick(g, []string{
		low + ":",
		":" + high,
		low + ":" + high,
		low + ":" + apply("cap", p.code),
		low + ":" + high + ":" + g.index(lastHigh, p.typ.length),
	})
	return p.part(p.selector()+"["+bounds+"]", sliceOf(length, p.typ.elem))
}

// mixed returns an expression that mixes what v holds into the hash. For a
// slice that is its shape and an element; the rest shows in its array.
func (g *generator) mixed(hash string, v value) string {
	switch v.typ.kind {
	case pointer:
		return g.mixed(hash, v.target())
	case slice:
		hash = apply("mix", hash, fmt.Sprintf("uint64(len(%[1]s)<<8|cap(%[1]s))", v.code))
		if v.typ.length > 0 {
			hash = g.mixed(hash, v.element(g.index(0, v.typ.length-1)))
		}
	case array:
		for i := range v.typ.length {
			hash = g.mixed(hash, v.element(fmt.Sprint(i)))
		}
	case structure:
		for _, member := range v.members() {
			hash = g.mixed(hash, member)
		}
	case float:
		hash = apply("mix", hash, apply("math.Float64bits", apply("notNaN", convert(v.code, v.typ, float64Type))))
	default:
		hash = apply("mix", hash, convert(v.code, v.typ, uint64Type))
	}
	return hash
}

// observe returns a statement that makes the values show in the output.
func (g *generator) observe(values ...value) string {
	if len(values) == 0 {
		return ""
	}
	hash := g.hash
	for _, v := range values {
		hash = g.mixed(hash, v)
	}
	return g.hash + " = " + hash + "\n"
}
