package compile

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

// A declared is a declaration in one of the user's files.
type declared struct {
	usercode.Declared
	pkg  *packages.Package
	file *ast.File
}

// A usage is the user's declarations on which any kernel of a run depends.
type usage struct {
	objects  map[types.Object]bool
	packages []*packages.Package // the editable ones that have some

	indexed      map[*packages.Package]bool
	declarations map[types.Object]declared
	sources      map[*ast.File]usercode.Source
}

func newUsage() *usage {
	return &usage{
		objects: map[types.Object]bool{}, indexed: map[*packages.Package]bool{},
		declarations: map[types.Object]declared{}, sources: map[*ast.File]usercode.Source{},
	}
}

// declarationOf finds package-level names and methods, and so no field or local variable.
func (u *usage) declarationOf(pkg *packages.Package, object types.Object) (declared, bool) {
	if !u.indexed[pkg] {
		u.indexed[pkg] = true
		for _, file := range pkg.Syntax {
			for _, d := range usercode.DeclaredIn(file) {
				u.declarations[pkg.TypesInfo.Defs[d.Ident]] = declared{d, pkg, file}
			}
		}
	}
	d, found := u.declarations[object]
	return d, found
}

// textOf returns the zero Text outside device files, which place refuses.
func (u *usage) textOf(d declared) (usercode.Text, error) {
	if path := pathOf(d.pkg, d.file); u.sources[d.file] == nil && usercode.IsDeviceFile(path, d.file) {
		text, err := os.ReadFile(path)
		if u.sources[d.file] = (usercode.Source{}); err == nil {
			err = u.sources[d.file].Add(filepath.Base(path), text)
		}
		if err != nil {
			return usercode.Text{}, err
		}
	}
	return u.sources[d.file][d.Name], nil
}

func pathOf(pkg *packages.Package, file *ast.File) string { return pkg.Fset.File(file.Package).Name() }

// dependencies are the user's declarations on which one kernel depends.
type dependencies struct {
	*usage
	program *translate.Program
	own     *packages.Package
	visited map[types.Object]bool
	found   []declared
	modules []usercode.Module
}

// record sets all that a launch compares with the program, but for the tables.
func (u *usage) record(k *usercode.Kernel, program *translate.Program, own *packages.Package, unit *translate.Unit) error {
	d := &dependencies{usage: u, program: program, own: own, visited: map[types.Object]bool{}}
	for _, function := range unit.Functions() {
		d.visit(function)
	}
	slices.SortFunc(d.found, func(a, b declared) int {
		return cmp.Or(strings.Compare(a.pkg.PkgPath, b.pkg.PkgPath), strings.Compare(a.Name, b.Name))
	})
	slices.SortFunc(d.modules, func(a, b usercode.Module) int { return strings.Compare(a.Path, b.Path) })
	k.Modules = slices.Compact(d.modules)
	for _, found := range d.found {
		text, err := u.textOf(found)
		if err != nil {
			return err
		}
		recorded := usercode.Declaration{Name: nameIn(own, found.pkg.Types, found.Name), Digest: text.Digest}
		for _, spec := range importsUsed(found.pkg, found.file, found.Parts) {
			recorded.Imports = append(recorded.Imports, usercode.ImportKey(spec))
		}
		slices.Sort(recorded.Imports)
		if k.Declarations = append(k.Declarations, recorded); !slices.Contains(u.packages, found.pkg) {
			u.packages = append(u.packages, found.pkg)
		}
	}
	for _, pos := range unit.Lines {
		k.Lines = append(k.Lines, d.line(pos))
	}
	return nil
}

func nameIn(own *packages.Package, pkg *types.Package, name string) usercode.Name {
	if pkg == own.Types {
		return usercode.Name{Name: name}
	}
	return usercode.Name{Package: pkg.Path(), Name: name}
}

// visit adds a declaration and those that it names. The translator has listed the functions that run, which leaves out
// the calls in branches that constants rule out. Any other function counts only in a constant, such as its result's size.
func (d *dependencies) visit(object types.Object) {
	if object == nil || object.Pkg() == nil || d.visited[object] || d.program.Origin(object.Pkg()) != translate.User {
		return
	}
	d.visited[object] = true
	pkg := d.program.Packages[object.Pkg().Path()]
	found, isDeclared := d.declarationOf(pkg, object)
	switch {
	case !isDeclared:
		return
	case pkg == d.own || isEditable(pkg):
		d.objects[object], d.found = true, append(d.found, found)
	default:
		d.modules = append(d.modules, usercode.Module{Path: pkg.Module.Path, Version: versionOf(pkg.Module)})
	}
	isConstant := func(n ast.Node) bool { e, ok := n.(ast.Expr); return ok && pkg.TypesInfo.Types[e].Value != nil }
	for _, part := range found.Parts {
		ast.PreorderStack(part, nil, func(n ast.Node, enclosing []ast.Node) bool {
			name, _ := n.(*ast.Ident)
			if function, isFunction := pkg.TypesInfo.Uses[name].(*types.Func); !isFunction {
				d.visit(pkg.TypesInfo.Uses[name])
			} else if slices.ContainsFunc(enclosing, isConstant) {
				d.visit(function.Origin())
			}
			return true
		})
	}
}

func (d *dependencies) line(pos token.Pos) usercode.Line {
	at := d.program.Fset.PositionFor(pos, false)
	for _, found := range d.found {
		if function, ok := found.Parts[0].(*ast.FuncDecl); ok && function.Pos() <= pos && pos < function.End() {
			return usercode.Line{Function: nameIn(d.own, found.pkg.Types, found.Name), Token: d.sources[found.file][found.Name].TokenAt(at.Offset)}
		}
	}
	return usercode.Line{Fixed: fmt.Sprintf("%s:%d", filepath.Base(at.Filename), at.Line)}
}

// importsUsed returns the imports of a file that some of its nodes need.
func importsUsed(pkg *packages.Package, file *ast.File, nodes []ast.Node) []*ast.ImportSpec {
	named, dotted := map[types.Object]bool{}, map[*types.Package]bool{}
	for _, root := range nodes {
		selected := map[*ast.Ident]bool{}
		for n := range ast.Preorder(root) {
			if selector, ok := n.(*ast.SelectorExpr); ok {
				selected[selector.Sel] = true
			} else if name, ok := n.(*ast.Ident); ok && !selected[name] && pkg.TypesInfo.Uses[name] != nil {
				object := pkg.TypesInfo.Uses[name]
				named[object] = true
				dotted[object.Pkg()] = dotted[object.Pkg()] || object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(file.Imports), func(spec *ast.ImportSpec) bool {
		imported := pkg.TypesInfo.PkgNameOf(spec)
		return !named[imported] && (imported.Name() != "." || !dotted[imported.Imported()])
	})
}
