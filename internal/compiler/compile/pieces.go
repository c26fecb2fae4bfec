package compile

import (
	"bytes"
	"go/ast"
	"go/token"
	"regexp"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/backend/usercode"
)

// A piece is the least that can move to another file: a declaration, or one line of a group in parentheses.
type piece struct {
	pkg   *packages.Package
	node  ast.Node
	group *ast.GenDecl // if the node is one of its specs
	names []usercode.Declared
}

// piecesOf returns those of a file, without its imports.
func piecesOf(pkg *packages.Package, file *ast.File) (pieces []piece) {
	rest := usercode.DeclaredIn(file)
	add := func(node ast.Node, group *ast.GenDecl) {
		n := 0
		for n < len(rest) && rest[n].Ident.Pos() < node.End() {
			n++
		}
		if n > 0 {
			pieces, rest = append(pieces, piece{pkg, node, group, rest[:n]}), rest[n:]
		}
	}
	for _, declaration := range file.Decls {
		if group, ok := declaration.(*ast.GenDecl); ok && !slices.ContainsFunc(group.Specs, dependsOnItsPlace(group)) {
			for _, spec := range group.Specs {
				add(spec, group)
			}
		} else {
			add(declaration, nil)
		}
	}
	return pieces
}

// dependsOnItsPlace returns a test for the constants that count or repeat the lines above them.
func dependsOnItsPlace(group *ast.GenDecl) func(ast.Spec) bool {
	return func(spec ast.Spec) bool {
		return group.Tok == token.CONST && (len(spec.(*ast.ValueSpec).Values) == 0 || usercode.UsesIota(spec))
	}
}

// A span is the bytes of a file from start up to end.
type span struct{ start, end int }

var restOfLine = regexp.MustCompile(`^[ \t]*;?[ \t]*(/\*.*?\*/[ \t]*)?(//.*)?\r?\n?`)

// spanOf includes a node's comments: the one above it, and the one on its last line.
func spanOf(fset *token.FileSet, text []byte, node ast.Node) span {
	var doc *ast.CommentGroup
	switch n := node.(type) {
	case *ast.FuncDecl:
		doc = n.Doc
	case *ast.GenDecl:
		doc = n.Doc
	case *ast.TypeSpec:
		doc = n.Doc
	case *ast.ValueSpec:
		doc = n.Doc
	case *ast.ImportSpec:
		doc = n.Doc
	}
	file := fset.File(node.Pos())
	s := span{file.Offset(node.Pos()), file.Offset(node.End())}
	if doc != nil {
		s.start = file.Offset(doc.Pos())
	}
	if before := bytes.TrimRight(text[:s.start], " \t"); bytes.HasSuffix(before, []byte("\n")) {
		s.start = len(before)
	}
	s.end += len(restOfLine.Find(text[s.end:]))
	return s
}

// extract returns where some pieces of a file lie, and their text as declarations that can stand alone.
func extract(fset *token.FileSet, text []byte, pieces []piece) (spans []span, declarations []byte) {
	take := func(node ast.Node) {
		s := spanOf(fset, text, node)
		spans, declarations = append(spans, s), append(declarations, text[s.start:s.end]...)
		if text[s.end-1] != '\n' {
			declarations = append(declarations, '\n')
		}
	}
	for len(pieces) > 0 {
		group, n := pieces[0].group, 1
		for group != nil && n < len(pieces) && pieces[n].group == group {
			n++
		}
		switch declarations = append(declarations, '\n'); {
		case group == nil:
			take(pieces[0].node)
		case n == len(group.Specs):
			take(group)
		default:
			declarations = append(declarations, group.Tok.String()+" (\n"...)
			for _, p := range pieces[:n] {
				take(p.node)
			}
			declarations = append(declarations, ")\n"...)
		}
		pieces = pieces[n:]
	}
	return spans, declarations
}
