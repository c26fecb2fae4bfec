package compile

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/backend/usercode"
)

const directive = "//parand:kernel"

// A target is a package that has device code, or had.
type target struct {
	*packages.Package
	fset    *token.FileSet
	kernels []declaration
	names   []string // that the package declares

	bundle   usercode.Bundle
	tables   []types.Object // as bundle.Watched lists them
	embedded []string       // the names of the device files that kernels use
	guards   guards
	waiting  map[string]bool // the kernels that cannot be queued
}

type declaration struct {
	*ast.FuncDecl
	file *ast.File
}

// read finds the kernels and the names in a package.
func (t *target) read() error {
	t.fset = token.NewFileSet()
	var problems []error
	for _, path := range t.GoFiles {
		problems = append(problems, t.readFile(path))
	}
	return errors.Join(problems...)
}

func (t *target) readFile(path string) error {
	file, err := parser.ParseFile(t.fset, path, nil, parser.ParseComments|parser.SkipObjectResolution)
	if filepath.Base(path) == usercode.GoFile {
		if err == nil && !ast.IsGenerated(file) {
			return fmt.Errorf("%s is not a generated file, and would be overwritten; rename it", path)
		}
		return nil
	}
	if err != nil {
		return err
	}
	for _, d := range usercode.DeclaredIn(file) {
		t.names = append(t.names, d.Name)
	}
	var problems []error
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if strings.Join(strings.Fields(comment.Text), "") != directive {
				continue
			}
			if problem := t.mark(file, group, comment); problem != "" {
				problems = append(problems, fmt.Errorf("%s: %s", t.fset.Position(comment.Pos()), problem))
			}
		}
	}
	return errors.Join(problems...)
}

// mark adds the kernel under a directive, or says what is wrong.
func (t *target) mark(file *ast.File, group *ast.CommentGroup, comment *ast.Comment) string {
	i := slices.IndexFunc(file.Decls, func(d ast.Decl) bool {
		function, ok := d.(*ast.FuncDecl)
		return ok && function.Doc == group
	})
	if i < 0 || strings.TrimSpace(comment.Text) != directive {
		return "write " + directive + " without spaces, directly above a function"
	}
	function := file.Decls[i].(*ast.FuncDecl)
	switch {
	case function.Recv != nil || function.Type.TypeParams != nil:
		return "a kernel cannot be a method or generic; call that from a plain function, and mark this"
	case function.Type.Results.NumFields() > 0:
		return "a kernel has no results; write to a slice or a kernel.Sum, and panic with an error"
	case slices.ContainsFunc(function.Type.Params.List, func(p *ast.Field) bool { _, ok := p.Type.(*ast.Ellipsis); return ok }):
		return "a kernel cannot be variadic; take a slice"
	}
	if !slices.Contains(t.kernels, declaration{function, file}) {
		t.kernels = append(t.kernels, declaration{function, file})
	}
	return ""
}
