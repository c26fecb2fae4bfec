package main

import (
	"fmt"
	"maps"
	"slices"
)

// A node is an operation on 64-bit lanes. A float is its bits, a bool is all ones or zero, and a
// 32-bit integer has anything in its high half.
type node struct {
	op        string // one that step_emit.go knows
	arguments []*node
	number    uint64 // a constant's value, a shift's count, or an index
	uniform   bool   // the same for all values
}

// A graph is the nodes of a step in the order of its Go. Equal nodes are made once.
type graph struct {
	nodes []*node
	known map[string]*node
}

// add appends a node that equals no other.
func (g *graph) add(op string, number uint64, arguments ...*node) *node {
	n := &node{op: op, arguments: arguments, number: number}
	g.nodes = append(g.nodes, n)
	return n
}

func (g *graph) shared(op string, number uint64, arguments ...*node) *node {
	key := fmt.Sprint(op, " ", number)
	for _, argument := range arguments {
		key += fmt.Sprintf(" %p", argument)
	}
	if g.known[key] == nil {
		n := g.add(op, number, arguments...)
		n.uniform = op != "rows" && !slices.ContainsFunc(arguments, func(a *node) bool { return !a.uniform })
		g.known[key] = n
	}
	return g.known[key]
}

const allOnes, signBit = ^uint64(0), uint64(1) << 63

func (g *graph) constant(x uint64) *node { return g.shared("constant", x) }

func (n *node) is(x uint64) bool { return n.op == "constant" && n.number == x }

func maskOf(b bool) uint64 { return map[bool]uint64{true: allOnes}[b] }

var folds = map[string]func(a, b uint64) uint64{
	"add": func(a, b uint64) uint64 { return a + b }, "sub": func(a, b uint64) uint64 { return a - b },
	"mul": func(a, b uint64) uint64 { return a * b }, "mulWide": func(a, b uint64) uint64 { return a << 32 >> 32 * (b << 32 >> 32) },
	"and": func(a, b uint64) uint64 { return a & b }, "or": func(a, b uint64) uint64 { return a | b }, "xor": func(a, b uint64) uint64 { return a ^ b },
	"shl": func(a, b uint64) uint64 { return a << b }, "shr": func(a, b uint64) uint64 { return a >> b },
	"less": func(a, b uint64) uint64 { return maskOf(int64(a) < int64(b)) }, "equal": func(a, b uint64) uint64 { return maskOf(a == b) },
}

// binary simplifies what the merging of branches leaves behind.
func (g *graph) binary(op string, a, b *node) *node {
	if fold := folds[op]; fold != nil && a.op == "constant" && b.op == "constant" {
		return g.constant(fold(a.number, b.number))
	}
	if commutes := slices.Contains([]string{"add", "mul", "and", "or", "xor"}, op); commutes && (a.op == "constant" || op == "and" && a.negated() != nil && b.op != "constant") {
		a, b = b, a
	}
	switch {
	case op == "and" && b.is(allOnes), op == "mul" && b.is(1), b.is(0) && slices.Contains([]string{"add", "sub", "or", "xor", "shl", "shr"}, op):
		return a
	case (op == "and" || op == "or") && a == b, op == "and" && b.is(0), op == "or" && b.is(allOnes):
		return b
	case op == "or" && (a.negated() == b || b.negated() == a):
		return g.constant(allOnes)
	case op == "xor" && b.is(allOnes) && a.negated() != nil:
		return a.negated()
	case op == "and" && b.negated() != nil:
		return g.shared("andNot", 0, a, b.negated())
	case op == "mul" && b.is(allOnes):
		return g.binary("sub", g.constant(0), a)
	case (op == "shl" || op == "shr") && b.op == "constant" && b.number < 64:
		return g.shared(op+"By", b.number, a)
	}
	return g.shared(op, 0, a, b)
}

// negated returns x if n is its complement.
func (n *node) negated() *node {
	if n.op == "xor" && n.arguments[1].is(allOnes) {
		return n.arguments[0]
	}
	return nil
}

func (g *graph) with(op string, a *node, x uint64) *node { return g.binary(op, a, g.constant(x)) }
func (g *graph) not(a *node) *node                       { return g.with("xor", a, allOnes) }
func (g *graph) isNegative(a *node) *node                { return g.with("less", a, 0) }

func (g *graph) below(a, b *node) *node {
	return g.binary("less", g.with("xor", a, signBit), g.with("xor", b, signBit))
}

func (g *graph) pick(mask, yes, no *node) *node {
	switch {
	case mask.is(allOnes) || yes == no:
		return yes
	case mask.is(0):
		return no
	case mask.negated() != nil:
		return g.pick(mask.negated(), no, yes)
	case yes.op == "pick" && yes.arguments[0] == mask:
		return g.pick(mask, yes.arguments[1], no)
	case no.op == "pick" && no.arguments[0] == mask:
		return g.pick(mask, yes, no.arguments[2])
	case mask.op == "fless" && mask.arguments[0] == no && mask.arguments[1] == yes:
		return g.shared("greater", 0, yes, no)
	case mask.op == "fless" && mask.arguments[0] == yes && mask.arguments[1] == no:
		return g.shared("lesser", 0, yes, no)
	case no.is(0):
		return g.binary("and", yes, mask)
	}
	return g.shared("pick", 0, mask, yes, no)
}

// skippable runs record, and has the code jump over its nodes when no lane needs them, if they are many.
// The caller must not use their values in other lanes.
func (g *graph) skippable(needed *node, record func()) {
	const worthAJump = 48
	start, known := len(g.nodes), maps.Clone(g.known)
	if record(); len(g.nodes)-start >= worthAJump && needed.op != "constant" {
		skip := &node{op: "skip", arguments: []*node{needed}}
		g.nodes = slices.Insert(g.nodes, start, skip)
		g.add("land", 0, skip)
		maps.DeleteFunc(g.known, func(key string, n *node) bool { return known[key] == nil && !n.uniform })
	}
}

// reached returns the nodes that the effects need. A jump is kept only if there is still enough to jump over.
func (g *graph) reached() (kept []*node) {
	const worthAJump = 24
	needed, lands := map[*node]bool{}, map[*node]int{}
	for _, n := range slices.Backward(g.nodes) {
		switch n.op {
		case "land":
			lands[n.arguments[0]] = len(kept)
			kept = append(kept, n)
			continue
		case "skip":
			if needed[n] = len(kept)-lands[n] > worthAJump; !needed[n] {
				kept = slices.Delete(kept, lands[n], lands[n]+1)
			}
		case "output", "doubt", "carry", "repeat":
			needed[n] = true
		}
		if needed[n] {
			kept = append(kept, n)
			for _, argument := range n.arguments {
				needed[argument] = true
			}
		}
	}
	slices.Reverse(kept)
	return kept
}
