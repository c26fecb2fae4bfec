package bundle

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// A Selection picks the declarations on which device code depends, so that the rest
// of a package can change freely.
type Selection struct {
	All       bool     `json:",omitempty"`
	Declared  []string // those that declare one of these names
	Mentioned []string // those that use one of these, which are constant tables
	Imports   []string // the imports of these paths, in the files of those
}

// A Source is what a Selection finds in one package.
type Source struct {
	Digest string
	starts map[Line]int // of functions
}

// Read takes the Go files of a package, whatever their build tags.
func (s Selection) Read(files fs.FS) (Source, error) {
	names, err := fs.Glob(files, "[^._]*.go")
	if err != nil {
		return Source{}, err
	}
	source, hash, fset := Source{starts: map[Line]int{}}, sha256.New(), token.NewFileSet()
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") || name == GoFile {
			continue
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return Source{}, err
		}
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		// A file that does not parse is not part of the program either.
		file, _ := parser.ParseFile(fset, name, text, parser.ParseComments)
		for _, picked := range s.pick(file) {
			start, end := fset.PositionFor(picked.Pos(), false), fset.PositionFor(picked.End(), false)
			_, _ = fmt.Fprintf(hash, "%s %q\n", name, text[start.Offset:max(start.Offset, end.Offset)]) // a hash never fails
			if function, ok := picked.(*ast.FuncDecl); ok {
				source.starts[Line{File: name, Function: FunctionName(function)}] = start.Line
			}
		}
	}
	source.Digest = fmt.Sprintf("%x", hash.Sum(nil)[:16])
	return source, nil
}

func (s Selection) pick(file *ast.File) (picked []ast.Node) {
	for _, declaration := range file.Decls {
		if s.All || slices.ContainsFunc(DeclaredBy(declaration), func(name *ast.Ident) bool { return slices.Contains(s.Declared, name.Name) }) ||
			mentions(declaration, s.Mentioned) {
			picked = append(picked, declaration)
		}
	}
	if len(picked) == 0 {
		return nil
	}
	for _, spec := range file.Imports {
		if path, _ := strconv.Unquote(spec.Path.Value); slices.Contains(s.Imports, path) {
			picked = append(picked, spec)
		}
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text, "//go:build ") {
				picked = append(picked, comment)
			}
		}
	}
	return picked
}

// DeclaredBy returns the names that a declaration gives.
func DeclaredBy(declaration ast.Decl) (names []*ast.Ident) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		names = append(names, d.Name)
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			}
		}
	}
	return names
}

func mentions(declaration ast.Decl, names []string) bool {
	for n := range ast.Preorder(declaration) {
		if name, ok := n.(*ast.Ident); ok && slices.Contains(names, name.Name) {
			// The parser's guess is good enough to tell a local variable.
			if name.Obj == nil || name.Obj.Pos() < declaration.Pos() || name.Obj.Pos() >= declaration.End() {
				return true
			}
		}
	}
	return false
}

// FunctionName returns the Function of a Line.
func FunctionName(d *ast.FuncDecl) string {
	if d.Recv == nil || len(d.Recv.List) == 0 {
		return d.Name.Name
	}
	for n := range ast.Preorder(d.Recv.List[0].Type) {
		if receiver, ok := n.(*ast.Ident); ok {
			return receiver.Name + "." + d.Name.Name
		}
	}
	return d.Name.Name
}

// Position returns a line of the package as "file.go:17".
func (s Source) Position(l Line) string {
	return fmt.Sprintf("%s:%d", l.File, s.starts[Line{File: l.File, Function: l.Function}]+l.Offset)
}
