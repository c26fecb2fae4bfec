package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// A cell is a variable or a value: a number, or a struct or an array of cells. A pointer is the cell that it points to.
type cell struct {
	parts []*cell
	table types.Object // if it stands for a package's variable
	order int
}

// A translator runs Go on nodes. All lanes take every branch, and masks say whose results count. A lane
// that takes a path with no vector form is in *doubt*, and the Go computes its value again.
type translator struct {
	*graph
	*source
	held   map[*cell]*node
	cells  int
	table  types.Object
	active *node // the lanes that are on the current path
	doubt  *node // those that have left it, since the innermost branch began
	frame
}

// A frame belongs to one call.
type frame struct {
	info      *types.Info
	variables map[types.Object]*cell
	results   []*cell
	returned  *node // lanes, since the innermost branch began
}

func (t *translator) fail(at ast.Node, what string) {
	panic(fmt.Sprintf("%v: a step cannot have %s", t.files.Position(at.Pos()), what))
}

func (t *translator) holding(n *node) *cell {
	t.cells++
	c := &cell{order: t.cells}
	t.held[c] = n
	return c
}

// filled returns a cell of a type whose numbers are given by their offsets.
func (t *translator) filled(typ types.Type, offset int64, number func(offset int64) *node) *cell {
	c := new(cell)
	switch u := typ.Underlying().(type) {
	case *types.Struct:
		fields := slices.Collect(u.Fields())
		for i, at := range sizes.Offsetsof(fields) {
			c.parts = append(c.parts, t.filled(fields[i].Type(), offset+at, number))
		}
	case *types.Array:
		for i := range u.Len() {
			c.parts = append(c.parts, t.filled(u.Elem(), offset+i*sizes.Sizeof(u.Elem()), number))
		}
	default:
		return t.holding(number(offset))
	}
	return c
}

func (t *translator) zero(typ types.Type) *cell {
	return t.filled(typ, 0, func(int64) *node { return t.constant(0) })
}

func (t *translator) assign(to, from *cell) {
	if to.table = from.table; len(to.parts) == 0 {
		t.held[to] = t.held[from]
	}
	for i, part := range to.parts {
		t.assign(part, from.parts[i])
	}
}

// copied returns a value that later assignments do not change.
func (t *translator) copied(c *cell, typ types.Type) *cell {
	if _, isPointer := typ.Underlying().(*types.Pointer); isPointer {
		return c
	}
	own := t.zero(typ)
	t.assign(own, c)
	return own
}

func (t *translator) left() *node { return t.binary("or", t.returned, t.doubt) }

// guarded runs a branch for the lanes in a mask, and merges what it has changed.
func (t *translator) guarded(mask *node, run func()) {
	if mask = t.binary("and", mask, t.not(t.left())); mask.is(0) {
		return
	}
	before, active, returned, doubt := maps.Clone(t.held), t.active, t.returned, t.doubt
	t.active, t.returned, t.doubt = t.binary("and", active, mask), t.constant(0), t.constant(0)
	t.skippable(t.active, run)
	changed := slices.DeleteFunc(slices.Collect(maps.Keys(before)), func(c *cell) bool { return t.held[c] == before[c] })
	for _, c := range slices.SortedFunc(slices.Values(changed), byOrder) {
		if t.doubt.is(allOnes) {
			t.held[c] = before[c]
		} else if before[c] != nil { // a result has no value until a lane returns
			t.held[c] = t.pick(mask, t.held[c], before[c])
		}
	}
	t.active = active
	t.returned, t.doubt = t.binary("or", returned, t.binary("and", t.returned, mask)), t.binary("or", doubt, t.binary("and", t.doubt, mask))
}

func byOrder(a, b *cell) int { return a.order - b.order }

func (t *translator) block(statements []ast.Stmt) {
	for i, s := range statements {
		before := t.returned
		if t.statement(s); t.returned.is(allOnes) || t.doubt.is(allOnes) {
			return
		}
		if t.returned != before {
			t.guarded(t.constant(allOnes), func() { t.block(statements[i+1:]) })
			return
		}
	}
}

func (t *translator) statement(s ast.Stmt) {
	switch s := s.(type) {
	case nil:
	case *ast.BlockStmt:
		t.block(s.List)
	case *ast.ExprStmt:
		t.values(s.X)
	case *ast.DeclStmt:
		t.declare(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		t.assignment(s)
	case *ast.IncDecStmt:
		t.update(s.X, map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok], t.one(t.info.TypeOf(s.X)))
	case *ast.ReturnStmt:
		for i, value := range t.values(s.Results...) {
			t.assign(t.results[i], value)
		}
		t.returned = t.constant(allOnes)
	case *ast.IfStmt:
		t.statement(s.Init)
		condition := t.number(s.Cond)
		t.guarded(condition, func() { t.statement(s.Body) })
		t.guarded(t.not(condition), func() { t.statement(s.Else) })
	case *ast.SwitchStmt:
		t.statement(s.Init)
		t.cases(s.Tag, s.Body.List)
	case *ast.ForStmt:
		t.forLoop(s)
	case *ast.RangeStmt:
		t.rangeLoop(s)
	default:
		t.fail(s, "this statement")
	}
}

func (t *translator) declare(d *ast.GenDecl) {
	for _, spec := range d.Specs {
		if names, ok := spec.(*ast.ValueSpec); ok && d.Tok == token.VAR {
			if len(names.Values) > 0 {
				t.fail(d, "a var with a value")
			}
			for _, name := range names.Names {
				t.variables[t.info.Defs[name]] = t.zero(t.info.TypeOf(name))
			}
		}
	}
}

func (t *translator) assignment(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		t.update(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, t.number(s.Rhs[0]))
		return
	}
	for i, value := range t.values(s.Rhs...) {
		name, _ := s.Lhs[i].(*ast.Ident)
		if defined := t.info.Defs[name]; defined != nil {
			t.variables[defined] = value
		} else if name == nil || name.Name != "_" {
			t.assign(t.place(s.Lhs[i]), value)
		}
	}
}

func (t *translator) update(target ast.Expr, op token.Token, operand *node) {
	c := t.place(target)
	t.held[c] = t.operate(target, op, kindOf(t.info.TypeOf(target)), t.held[c], operand)
}

// cases takes one expression in each, and a default only at the end.
func (t *translator) cases(tag ast.Expr, clauses []ast.Stmt) {
	if len(clauses) == 0 {
		return
	}
	clause, matches := clauses[0].(*ast.CaseClause), t.constant(allOnes)
	switch {
	case len(clause.List) > 1 || clause.List == nil && len(clauses) > 1:
		t.fail(clause, "such a case")
	case clause.List != nil && tag != nil:
		matches = t.operate(tag, token.EQL, kindOf(t.info.TypeOf(tag)), t.number(tag), t.number(clause.List[0]))
	case clause.List != nil:
		matches = t.number(clause.List[0])
	}
	t.guarded(matches, func() { t.block(clause.Body) })
	t.guarded(t.not(matches), func() { t.cases(tag, clauses[1:]) })
}

// forLoop makes only the first attempt of an endless loop, and none of one with a break. Both are for rejections.
func (t *translator) forLoop(s *ast.ForStmt) {
	t.statement(s.Init)
	giveUp, breaks := func() { t.doubt = t.constant(allOnes) }, false
	for n := range ast.Preorder(s.Body) {
		_, jumps := n.(*ast.BranchStmt)
		breaks = breaks || jumps
	}
	switch {
	case s.Cond == nil:
		t.block(s.Body.List)
		t.guarded(t.constant(allOnes), giveUp)
	case breaks:
		t.guarded(t.number(s.Cond), giveUp)
	default:
		t.loop(s, func() *node { return t.number(s.Cond) }, func() { t.block(s.Body.List); t.statement(s.Post) })
	}
}

// rangeLoop takes an integer.
func (t *translator) rangeLoop(s *ast.RangeStmt) {
	end, counter := t.number(s.X), t.holding(t.constant(0))
	if name, ok := s.Key.(*ast.Ident); ok {
		t.variables[t.info.Defs[name]] = counter
	}
	turn := func() {
		t.block(s.Body.List)
		t.held[counter] = t.with("add", t.held[counter], 1)
	}
	if end.op != "constant" {
		t.loop(s, func() *node { return t.binary("less", t.held[counter], end) }, turn)
		return
	}
	for range end.number {
		turn()
	}
}

// loop goes on while any lane does. A trial turn shows which cells must be carried from one turn to the next.
func (t *translator) loop(at ast.Node, condition func() *node, turn func()) {
	first := condition()
	t.guarded(first, func() {
		start, known, before := len(t.nodes), maps.Clone(t.known), maps.Clone(t.held)
		for c := range before {
			t.held[c] = t.add("trial", 0)
		}
		trial := maps.Clone(t.held)
		if turn(); !t.left().is(0) {
			t.fail(at, "a loop that a lane can leave early")
		}
		carried := slices.DeleteFunc(slices.SortedFunc(maps.Keys(before), byOrder), func(c *cell) bool { return t.held[c] == trial[c] })
		t.nodes, t.known, t.held = t.nodes[:start], known, before

		going := t.holding(t.active)
		carried = append(carried, going)
		var variables []*node
		for _, c := range carried {
			variables = append(variables, t.add("variable", 0))
			t.add("carry", 0, variables[len(variables)-1], t.held[c])
		}
		top := t.add("loop", 0)
		for i, c := range carried {
			t.held[c] = t.add("carried", 0, variables[i])
		}
		for range 2 { // since the cells go through memory
			old := maps.Clone(t.held)
			turn()
			next := t.binary("and", old[going], condition())
			for _, c := range carried {
				t.held[c] = t.pick(old[going], t.held[c], old[c])
			}
			t.held[going] = next
		}
		for i, c := range carried {
			t.add("carry", 0, variables[i], t.held[c])
		}
		t.add("repeat", 0, top, t.held[going])
	})
}
