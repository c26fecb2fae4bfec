package compile

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/bundle"
)

const directive = "//parand:kernel"

// A target is a package that has kernels, or had.
type target struct {
	*packages.Package
	kernels []declaration
	names   []string // that the package declares
	bundle  bundle.Bundle
	tables  []types.Object // that a launcher can watch
}

type declaration struct {
	*ast.FuncDecl
	file *ast.File
}

// findTargets reads only syntax, since a package may not compile until it has its launchers.
func findTargets(dir string, patterns []string) (targets []*target, err error) {
	mode := packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	roots, err := packages.Load(&packages.Config{Mode: mode, Dir: dir}, patterns...)
	if err != nil {
		return nil, err
	}
	var problems []error
	for _, pkg := range roots {
		if len(pkg.GoFiles) == 0 {
			for _, problem := range pkg.Errors {
				problems = append(problems, errors.New(problem.Msg))
			}
			continue
		}
		t := &target{Package: pkg}
		t.Fset = token.NewFileSet()
		for _, path := range pkg.GoFiles {
			problems = append(problems, t.read(path))
		}
		if _, err := os.Stat(filepath.Join(pkg.Dir, bundle.CodeFile)); err == nil || len(t.kernels) > 0 {
			targets = append(targets, t)
		}
	}
	if err := errors.Join(problems...); err != nil || len(targets) > 0 {
		return targets, err
	}
	return nil, fmt.Errorf("no function in %s is marked %s, outside of tests", strings.Join(patterns, " "), directive)
}

func (t *target) read(path string) error {
	file, err := parser.ParseFile(t.Fset, path, nil, parser.ParseComments|parser.SkipObjectResolution)
	if filepath.Base(path) == bundle.GoFile {
		if err == nil && !ast.IsGenerated(file) {
			return fmt.Errorf("%s is not a generated file, and would be overwritten; rename it", path)
		}
		return nil
	}
	if err != nil {
		return err
	}
	for _, declaration := range file.Decls {
		for _, name := range bundle.DeclaredBy(declaration) {
			t.names = append(t.names, name.Name)
		}
	}
	var problems []error
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if strings.Join(strings.Fields(comment.Text), "") != directive {
				continue
			}
			if problem := t.mark(file, group, comment); problem != "" {
				problems = append(problems, fmt.Errorf("%s: %s", t.Fset.Position(comment.Pos()), problem))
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
