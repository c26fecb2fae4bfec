package compile

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/bundle"
	"github.com/parand-go/parand/internal/translate"
)

// dependencies are the declarations of the user's on which device code depends.
type dependencies struct {
	program  *translate.Program
	packages []*packages.Package
	visited  map[types.Object]bool

	tables                       []types.Object
	declared, mentioned, imports map[string]bool
}

func newDependencies(program *translate.Program, own *packages.Package) *dependencies {
	return &dependencies{
		program: program, packages: []*packages.Package{own}, visited: map[types.Object]bool{},
		declared: map[string]bool{}, mentioned: map[string]bool{}, imports: map[string]bool{},
	}
}

func (d *dependencies) add(unit *translate.Unit) {
	// Those that are called through a type parameter have no name in the source.
	functions := unit.Functions()
	slices.SortFunc(functions, func(a, b *types.Func) int { return strings.Compare(a.FullName(), b.FullName()) })
	for _, function := range functions {
		d.visit(function)
	}
	for _, variable := range unit.Variables() {
		if d.program.Origin(variable.Pkg()) == translate.User {
			d.mentioned[variable.Name()], d.tables = true, append(d.tables, variable)
		}
	}
}

// visit adds what an identifier stands for. Even the name of a builtin or of the
// library's method counts, since a new declaration could take its place.
func (d *dependencies) visit(object types.Object) {
	if imported, ok := object.(*types.PkgName); ok {
		d.imports[imported.Imported().Path()] = true
		return
	}
	function, isFunction := object.(*types.Func)
	if isFunction {
		object = function.Origin()
	}
	if d.visited[object] || !isFunction && object.Pkg() != nil && object.Parent() != object.Pkg().Scope() {
		return
	}
	d.visited[object], d.declared[object.Name()] = true, true
	if object.Pkg() == nil || d.program.Origin(object.Pkg()) != translate.User {
		return
	}
	pkg := d.program.Packages[object.Pkg().Path()]
	if !slices.Contains(d.packages, pkg) {
		d.packages = append(d.packages, pkg)
	}
	for n := range ast.Preorder(declarationAt(pkg, object.Pos())) {
		if name, ok := n.(*ast.Ident); ok && pkg.TypesInfo.Uses[name] != nil {
			d.visit(pkg.TypesInfo.Uses[name])
		}
	}
}

// visibleTables returns those that the kernels' own package can name.
func (d *dependencies) visibleTables() (visible []types.Object) {
	own := d.packages[0]
	for _, table := range d.tables {
		path := table.Pkg().Path()
		parent, _, isInternal := strings.Cut(path+"/", "/internal/")
		importable := own.Imports[path] != nil || !isInternal || strings.HasPrefix(own.PkgPath+"/", parent+"/") && strings.Count(path, "/internal") == 1
		if (table.Pkg() == own.Types || table.Exported() && importable) && !slices.Contains(visible, table) && !types.IsInterface(table.Type()) {
			visible = append(visible, table)
		}
	}
	slices.SortFunc(visible, func(a, b types.Object) int { return strings.Compare(a.String(), b.String()) })
	return visible
}

// checkBuildTags refuses a declaration that other build tags would replace, since a
// program cannot tell which files it was built from.
func (d *dependencies) checkBuildTags() error {
	var problems []error
	for _, pkg := range d.packages {
		for _, path := range pkg.IgnoredFiles {
			file, err := parser.ParseFile(d.program.Fset, path, nil, parser.SkipObjectResolution)
			if err != nil || file.Name.Name != pkg.Name || strings.HasSuffix(path, "_test.go") {
				continue
			}
			for _, declaration := range file.Decls {
				for _, name := range bundle.DeclaredBy(declaration) {
					if function, ok := declaration.(*ast.FuncDecl); d.visited[pkg.Types.Scope().Lookup(name.Name)] || ok && function.Recv != nil && d.declared[name.Name] {
						problems = append(problems, fmt.Errorf("%s: kernels use %s, which depends on build tags; declare it once, or pass it as an argument",
							d.program.Fset.Position(name.Pos()), name.Name))
					}
				}
			}
		}
	}
	return errors.Join(problems...)
}

// declarationAt returns the declaration of a package that holds a position, or nil.
func declarationAt(pkg *packages.Package, pos token.Pos) ast.Decl {
	for _, file := range pkg.Syntax {
		for _, declaration := range file.Decls {
			if declaration.Pos() <= pos && pos < declaration.End() {
				return declaration
			}
		}
	}
	return nil
}

// isVersioned reports whether a package's module is fixed by its version, and read-only.
func isVersioned(pkg *packages.Package) bool { return versionOf(pkg.Module) != "" }

func versionOf(m *packages.Module) string {
	switch {
	case m.Replace == nil:
		return m.Version
	case m.Replace.Version != "" || m.Dir == "": // or a folder, but vendored
		return m.Replace.Path + " " + m.Replace.Version
	}
	return ""
}

func (d *dependencies) line(pos token.Pos) bundle.Line {
	at := d.program.Fset.PositionFor(pos, false)
	line := bundle.Line{File: filepath.Base(at.Filename), Offset: at.Line}
	for i, pkg := range d.packages {
		if function, ok := declarationAt(pkg, pos).(*ast.FuncDecl); ok {
			if line.Package = i; !isVersioned(pkg) {
				line.Function = bundle.FunctionName(function)
				line.Offset -= d.program.Fset.PositionFor(function.Pos(), false).Line
			}
		}
	}
	return line
}

func (d *dependencies) record(b *bundle.Bundle) error {
	sorted := func(set map[string]bool) []string { return slices.Sorted(maps.Keys(set)) }
	b.Selection = bundle.Selection{Declared: sorted(d.declared), Mentioned: sorted(d.mentioned), Imports: sorted(d.imports)}
	for i, pkg := range d.packages {
		if i > 0 && isVersioned(pkg) {
			b.Packages = append(b.Packages, bundle.Package{Path: pkg.PkgPath, Module: pkg.Module.Path, Version: versionOf(pkg.Module)})
			continue
		}
		source, err := b.Selection.Read(os.DirFS(pkg.Dir))
		if err != nil {
			return err
		}
		b.Packages = append(b.Packages, bundle.Package{Path: pkg.PkgPath, Digest: source.Digest})
	}
	return nil
}
