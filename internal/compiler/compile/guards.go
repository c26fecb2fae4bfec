package compile

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// guards cover the ways in which a host's file can change what device code means, where a
// launch could not see it. The GoFile turns each into something that stops the build, or that a launch checks.
type guards struct {
	Builtins  []string    // such as min, which a declaration in the package would replace
	Promoted  []promotion // which a new method would hide
	Variables []string    // which the program could write to
}

// A promotion is the methods that a type has from embedded fields, at the same depth.
type promotion struct {
	Type    string // as a receiver
	Methods []string
	Depth   int // of embedding, from 1
}

// add takes a file that the package embeds.
func (g *guards) add(pkg *packages.Package, file *ast.File) {
	for n := range ast.Preorder(file) {
		name, ok := n.(*ast.Ident)
		if !ok {
			continue
		}
		if used := pkg.TypesInfo.Uses[name]; used != nil && used.Parent() == types.Universe && !slices.Contains(g.Builtins, name.Name) {
			g.Builtins = append(g.Builtins, name.Name)
		}
		if defined := pkg.TypesInfo.Defs[name]; defined != nil && defined.Parent() == pkg.Types.Scope() {
			if _, isVariable := defined.(*types.Var); isVariable {
				g.Variables = append(g.Variables, name.Name)
			} else if named, ok := defined.Type().(*types.Named); ok && named.Obj() == defined {
				g.addPromoted(named)
			}
		}
	}
	slices.Sort(g.Builtins)
}

func (g *guards) addPromoted(t *types.Named) {
	receiver := t.Obj().Name()
	var parameters []string
	for parameter := range t.TypeParams().TypeParams() {
		parameters = append(parameters, "T"+strings.Repeat("_", parameter.Index()+1))
	}
	if parameters != nil {
		receiver += "[" + strings.Join(parameters, ", ") + "]"
	}
	first := len(g.Promoted)
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		object, depth := method.Obj(), len(method.Index())-1
		if depth == 0 || !object.Exported() && object.Pkg() != t.Obj().Pkg() {
			continue
		}
		i := slices.IndexFunc(g.Promoted[first:], func(p promotion) bool { return p.Depth == depth })
		if i < 0 {
			i, g.Promoted = len(g.Promoted)-first, append(g.Promoted, promotion{Type: receiver, Depth: depth})
		}
		g.Promoted[first+i].Methods = append(g.Promoted[first+i].Methods, object.Name())
	}
}
