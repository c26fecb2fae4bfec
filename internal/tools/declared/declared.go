// Package declared reads the //parand: directives by which the library declares each distribution,
// sampler and engine. CONTRIBUTING.md explains them.
package declared

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Directives holds the text after each directive's name.
type Directives map[string]string

// Has reports whether a word follows a directive.
func (d Directives) Has(directive, word string) bool {
	return slices.Contains(strings.Fields(d[directive]), word)
}

// A Declaration is a function or a type that has directives.
type Declaration struct {
	types.Object
	Directives
}

var known = strings.Fields("distribution summary type range method words limits numpy gonum python also try bench variant header sampler curand widen engine")

// In returns the declarations of packages, sorted by name.
func In(pkgs ...*packages.Package) (all []Declaration, err error) {
	for _, pkg := range pkgs {
		add := func(name *ast.Ident, doc *ast.CommentGroup) {
			d := Declaration{pkg.TypesInfo.Defs[name], Directives{}}
			for _, comment := range doc.List {
				if directive, ok := ast.ParseDirective(comment.Slash, comment.Text); ok && directive.Tool == "parand" {
					if d.Directives[directive.Name] = directive.Args; !slices.Contains(known, directive.Name) {
						err = fmt.Errorf("%s has the directive %q, want one of %v", name, directive.Name, known)
					}
				}
			}
			if len(d.Directives) > 0 {
				all = append(all, d)
			}
		}
		for _, file := range pkg.Syntax {
			documented(file, add)
		}
	}
	slices.SortFunc(all, func(a, b Declaration) int { return strings.Compare(a.Name(), b.Name()) })
	return all, err
}

func documented(file *ast.File, visit func(*ast.Ident, *ast.CommentGroup)) {
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			if d.Doc != nil {
				visit(d.Name, d.Doc)
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if t, ok := spec.(*ast.TypeSpec); ok && cmp.Or(t.Doc, d.Doc) != nil {
					visit(t.Name, cmp.Or(t.Doc, d.Doc))
				}
			}
		}
	}
}
