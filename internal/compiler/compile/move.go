package compile

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/packages"
	toolimports "golang.org/x/tools/imports"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

// A move is the error for declarations that are in the wrong file.
type move struct {
	pkg     *packages.Package
	file    *ast.File
	pieces  []piece
	to      string
	target  *ast.File // at that path, if there is one
	message string
}

func (m *move) Error() string { return m.message }

// newMove returns a plain error for what must be moved by hand.
func newMove(pkg *packages.Package, file *ast.File, pieces []piece, to string, first piece, why string) error {
	m := &move{pkg: pkg, file: file, pieces: pieces, to: to, message: fmt.Sprintf("%s: %s", pkg.Fset.Position(first.names[0].Ident.Pos()), why)}
	if i := slices.IndexFunc(pkg.Syntax, func(f *ast.File) bool { return pathOf(pkg, f) == to }); i >= 0 {
		m.target = pkg.Syntax[i]
	}
	if obstacle := m.obstacle(); obstacle != "" {
		return fmt.Errorf("%s; -fix cannot move it, since %s", m.message, obstacle)
	}
	return m
}

func (m *move) obstacle() string {
	_, err := os.Lstat(m.to)
	switch name := filepath.Base(m.to); {
	case !slices.Contains(m.pkg.GoFiles, pathOf(m.pkg, m.file)):
		return "the file uses cgo"
	case err != nil:
		return ""
	case m.target == nil || usercode.IsDeviceName(m.to) && !usercode.IsDeviceFile(m.to, m.target):
		return name + " has build tags or uses cgo"
	}
	for _, needed := range m.importsOf(m.pieces) {
		for _, present := range m.target.Imports {
			if a, b := m.pkg.TypesInfo.PkgNameOf(needed), m.pkg.TypesInfo.PkgNameOf(present); a.Name() == b.Name() && a.Name() != "." && a.Imported() != b.Imported() {
				return fmt.Sprintf("%s imports another package as %s", filepath.Base(m.to), a.Name())
			}
		}
	}
	return ""
}

func (m *move) importsOf(pieces []piece) []*ast.ImportSpec {
	var nodes []ast.Node
	for _, p := range pieces {
		nodes = append(nodes, p.node)
	}
	return importsUsed(m.pkg, m.file, nodes)
}

// apply writes the new file before it cuts the old one, so that a failure loses nothing.
func (m *move) apply() error {
	from := pathOf(m.pkg, m.file)
	text, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	spans, declarations := extract(m.pkg.Fset, text, m.pieces)
	unused, _ := extract(m.pkg.Fset, text, m.freedImports())
	var edits []translate.Edit
	for _, s := range append(spans, unused...) {
		edits = append(edits, translate.Edit{Start: s.start, End: s.end})
	}
	rest, err := edited(text, edits)
	if err != nil {
		return err
	}
	if err := m.append(declarations); err != nil {
		return err
	}
	if left, err := parser.ParseFile(token.NewFileSet(), from, rest, parser.ParseComments); err == nil && len(left.Decls)+len(left.Comments) == 0 {
		return os.Remove(from)
	}
	return writeIfChanged(from, rest)
}

// freedImports returns the imports that only the moving pieces use.
func (m *move) freedImports() (freed []piece) {
	staying := slices.DeleteFunc(piecesOf(m.pkg, m.file), func(p piece) bool {
		return slices.ContainsFunc(m.pieces, func(moving piece) bool { return moving.node == p.node })
	})
	moving, kept := m.importsOf(m.pieces), m.importsOf(staying)
	for _, declaration := range m.file.Decls {
		if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			for _, spec := range group.Specs {
				if spec := spec.(*ast.ImportSpec); slices.Contains(moving, spec) && !slices.Contains(kept, spec) {
					freed = append(freed, piece{node: spec, group: group})
				}
			}
		}
	}
	return freed
}

func (m *move) append(declarations []byte) (err error) {
	text := []byte("package " + m.pkg.Name + "\n")
	importsAt, present := len(text), map[string]bool{}
	identity := func(spec *ast.ImportSpec) string {
		name := m.pkg.TypesInfo.PkgNameOf(spec)
		return name.Name() + " " + name.Imported().Path()
	}
	if m.target != nil {
		if text, err = os.ReadFile(m.to); err != nil {
			return err
		}
		importsAt = spanOf(m.pkg.Fset, text, m.target.Name).end
		for _, spec := range m.target.Imports {
			present[identity(spec)] = true
		}
	}
	var added []byte
	for _, spec := range m.importsOf(m.pieces) {
		if !present[identity(spec)] {
			added = fmt.Appendf(added, "\nimport %s", usercode.ImportKey(spec))
		}
	}
	// Process merges and sorts the imports.
	text, err = toolimports.Process(m.to, slices.Concat(text[:importsAt], added, []byte("\n"), text[importsAt:], declarations),
		&toolimports.Options{Comments: true, TabIndent: true, TabWidth: 8, FormatOnly: true})
	if err != nil {
		return err
	}
	return writeIfChanged(m.to, text)
}
