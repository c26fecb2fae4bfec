package translate

import (
	"go/token"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"github.com/parand-go/parand/internal/backend/usercode"
)

// indexUses finds the uses of package variables and functions, which SSA does not keep.
func (p *Program) indexUses() {
	for _, pkg := range p.Packages {
		if p.Origin(pkg.Types) == User {
			p.ssa.Package(pkg.Types).Build()
		}
	}
	p.uses = map[ssa.Value][]ssa.Instruction{}
	for fn := range ssautil.AllFunctions(p.ssa) {
		for _, block := range fn.Blocks {
			for _, instruction := range block.Instrs {
				for _, operand := range instruction.Operands(nil) {
					if v := *operand; v != nil && v.Referrers() == nil {
						p.uses[v] = append(p.uses[v], instruction)
					}
				}
			}
		}
	}
}

// mayChange returns an instruction that writes to a package variable, or that
// lets a pointer into it out of sight; or nil.
func (p *Program) mayChange(global *ssa.Global) ssa.Instruction {
	if p.uses == nil {
		p.indexUses()
	}
	s := changeSearch{program: p, seen: map[view]bool{}}
	s.follow(view{global, false})
	if len(s.found) == 0 {
		return nil
	}
	return slices.MaxFunc(s.found, func(a, b ssa.Instruction) int { return int(positionOf(a) - positionOf(b)) })
}

// positionOf finds a position near an instruction that has none.
func positionOf(i ssa.Instruction) token.Pos {
	block := i.Block().Instrs
	for _, next := range block[slices.Index(block, i):] {
		if next.Pos().IsValid() {
			return next.Pos()
		}
	}
	return i.Parent().Pos()
}

// A view is a value that leads to the variable. A holder points to a local
// variable, which may be written, but whose content leads there.
type view struct {
	ssa.Value
	holder bool
}

type changeSearch struct {
	program *Program
	seen    map[view]bool
	found   []ssa.Instruction
}

func (s *changeSearch) follow(v view) {
	if s.seen[v] || !holdsPointers(v.Type()) {
		return
	}
	s.seen[v] = true
	uses := s.program.uses[v.Value]
	if v.Referrers() != nil {
		uses = *v.Referrers()
	}
	for _, use := range uses {
		// A launcher only watches that the variable stays the same.
		if filepath.Base(s.program.Fset.Position(positionOf(use)).Filename) != usercode.GoFile && !s.isHarmless(v, use) {
			s.found = append(s.found, use)
		}
	}
}

func (s *changeSearch) isHarmless(v view, use ssa.Instruction) bool {
	switch use := use.(type) {
	case *ssa.BinOp:
	case *ssa.UnOp:
		s.follow(view{use, false})
		return use.Op == token.MUL
	case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Field, *ssa.Index, *ssa.Extract, *ssa.Slice, *ssa.SliceToArrayPointer, *ssa.ChangeType, *ssa.Phi:
		s.follow(view{use.(ssa.Value), v.holder})
	case *ssa.Store:
		root := use.Addr
		for derivedFrom(root) != nil {
			root = derivedFrom(root)
		}
		if use.Addr == v.Value {
			_, direct := root.(*ssa.Global)
			return v.holder || direct && use.Parent().Synthetic == "package initializer"
		}
		_, isLocal := root.(*ssa.Alloc)
		if isLocal {
			s.follow(view{root, true})
		}
		return isLocal && !v.holder
	case *ssa.Call:
		return s.isHarmlessCall(v, &use.Call)
	case *ssa.Return:
		for _, caller := range s.program.uses[use.Parent()] {
			call, ok := caller.(*ssa.Call)
			if !ok || call.Call.Value != use.Parent() {
				return false
			}
			s.follow(view{call, v.holder})
		}
		return use.Parent().Parent() == nil && use.Parent().Syntax() != nil // else it has callers that have no name for it
	default:
		return false
	}
	return true
}

func (s *changeSearch) isHarmlessCall(v view, call *ssa.CallCommon) bool {
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		name := builtin.Name()
		onlyRead := (name == "copy" || name == "append") && call.Args[0] != v.Value && !holdsPointers(pointee(v.Type()))
		return name == "len" || name == "cap" || onlyRead
	}
	callee := call.StaticCallee()
	if callee == nil {
		return false
	}
	if callee.Object() != nil {
		s.program.ssa.Package(callee.Object().Pkg()).Build()
	}
	for i, parameter := range callee.Params {
		if call.Args[i] == v.Value {
			s.follow(view{parameter, v.holder})
		}
	}
	return len(callee.Blocks) > 0
}
