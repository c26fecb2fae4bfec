package usercode

import (
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/token"
	"path/filepath"
	"strconv"
	"strings"
)

// IsDeviceName reports whether a file has the name of a device file.
func IsDeviceName(path string) bool {
	name := filepath.Base(path)
	return name == "kernels.go" || strings.HasSuffix(name, "_kernel.go")
}

// IsDeviceFile reports whether a file may hold device code. A program cannot tell
// whether it was built from a file that has build tags, so such a file may not.
func IsDeviceFile(path string, file *ast.File) bool {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() < file.Package && constraint.IsGoBuild(comment.Text) {
				return false
			}
		}
	}
	return IsDeviceName(path)
}

// Declared is one name that a file declares.
type Declared struct {
	Name  string // of a method, "Type.Method"
	Ident *ast.Ident
	// Parts give the name its meaning. A constant may have them from an earlier line of its group.
	Parts []ast.Node
	kind  string
}

// DeclaredIn returns what a file declares, but for its imports.
func DeclaredIn(file *ast.File) (all []Declared) {
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			all = append(all, Declared{functionName(d), d.Name, []ast.Node{d}, "func"})
		case *ast.GenDecl:
			all = append(all, declaredInGroup(d)...)
		}
	}
	return all
}

func declaredInGroup(group *ast.GenDecl) (all []Declared) {
	var valued *ast.ValueSpec
	for index, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			all = append(all, Declared{spec.Name.Name, spec.Name, []ast.Node{spec}, "type"})
		case *ast.ValueSpec:
			if valued == nil || len(spec.Values) > 0 {
				valued = spec
			}
			for i, name := range spec.Names {
				d := Declared{name.Name, name, []ast.Node{spec}, "var"}
				if group.Tok == token.CONST && i < len(valued.Values) {
					d.Parts, d.kind = []ast.Node{valued.Values[i]}, "const"
					if valued.Type != nil {
						d.Parts = append(d.Parts, valued.Type)
					}
					if UsesIota(valued.Values[i]) {
						d.kind = fmt.Sprint("const ", index)
					}
				}
				all = append(all, d)
			}
		}
	}
	return all
}

// UsesIota reports whether the name iota occurs in a node.
func UsesIota(root ast.Node) bool {
	for n := range ast.Preorder(root) {
		if name, ok := n.(*ast.Ident); ok && name.Name == "iota" {
			return true
		}
	}
	return false
}

func functionName(d *ast.FuncDecl) string {
	if d.Recv != nil && len(d.Recv.List) > 0 {
		for n := range ast.Preorder(d.Recv.List[0].Type) {
			if receiver, ok := n.(*ast.Ident); ok {
				return receiver.Name + "." + d.Name.Name
			}
		}
	}
	return d.Name.Name
}

// ImportKey returns an import as gofmt writes it.
func ImportKey(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	if spec.Name == nil {
		return strconv.Quote(path)
	}
	return spec.Name.Name + " " + strconv.Quote(path)
}
