package compile

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/compiler/translate"
)

const gpuPath, pmathPath = translate.Module + "/gpu", translate.Module + "/pmath"

func fileAt(pkg *packages.Package, pos token.Pos) *ast.File {
	return pkg.Syntax[slices.IndexFunc(pkg.Syntax, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd })]
}

// pmathName returns what a file calls package pmath, or would call it.
func pmathName(pkg *packages.Package, file *ast.File) (name string, imported *types.PkgName) {
	for _, spec := range file.Imports {
		if p := pkg.TypesInfo.PkgNameOf(spec); p.Imported().Path() == pmathPath && p.Name() != "." && p.Name() != "_" {
			return p.Name(), p
		}
	}
	return "pmath", nil
}

// canCallPmath reports whether the name of package pmath has no other meaning at a call.
func canCallPmath(call *translate.Inexact) bool {
	if call.Qualifier == nil {
		return false
	}
	pos := call.Qualifier.Pos()
	name, imported := pmathName(call.Package, fileAt(call.Package, pos))
	_, meaning := call.Package.Types.Scope().Innermost(pos).LookupParent(name, pos)
	return meaning == nil || meaning == imported
}

// pmathEdits turns some of a file's calls of math into calls of pmath, and mends its imports.
// It edits the text, so that a file which is not formatted keeps its layout.
func pmathEdits(calls []*translate.Inexact, text []byte) (edits []translate.Edit) {
	pkg := calls[0].Package
	file := fileAt(pkg, calls[0].Qualifier.Pos())
	offset := pkg.Fset.File(file.Package).Offset
	name, imported := pmathName(pkg, file)
	mended := map[*ast.Ident]bool{}
	for _, call := range calls {
		mended[call.Qualifier] = true
		edits = append(edits, translate.Edit{Start: offset(call.Qualifier.Pos()), End: offset(call.Qualifier.End()), Text: name})
	}
	stillUsed := map[types.Object]bool{}
	for n := range ast.Preorder(file) {
		if ident, ok := n.(*ast.Ident); ok && !mended[ident] {
			stillUsed[pkg.TypesInfo.Uses[ident]] = true
		}
	}
	newline := "\n"
	if strings.Contains(string(text), "\r\n") {
		newline = "\r\n"
	}
	for _, declaration := range file.Decls {
		group, _ := declaration.(*ast.GenDecl)
		if group == nil || group.Tok != token.IMPORT {
			break
		}
		for _, spec := range group.Specs {
			spec := spec.(*ast.ImportSpec)
			p := pkg.TypesInfo.PkgNameOf(spec)
			if p.Imported().Path() != "math" || p.Name() == "." || p.Name() == "_" {
				continue
			}
			if imported == nil {
				edits, imported = append(edits, addImport(group, offset, newline)), p
			}
			if stillUsed[p] {
				continue
			}
			if group.Lparen.IsValid() {
				edits = append(edits, removal(text, offset(spec.Pos()), offset(spec.End())))
			} else {
				edits = append(edits, removal(text, offset(group.Pos()), offset(group.End())))
			}
		}
	}
	return edits
}

// addImport puts pmath at the end of an import declaration, or after it.
func addImport(group *ast.GenDecl, offset func(token.Pos) int, newline string) translate.Edit {
	last := group.Specs[len(group.Specs)-1].(*ast.ImportSpec)
	end, separator := offset(last.End()), newline+"\t"
	if last.Comment != nil {
		end = offset(last.Comment.End())
	}
	if !group.Lparen.IsValid() {
		separator = newline + "import "
	} else if !strings.Contains(last.Path.Value, ".") { // the standard library's stand apart
		separator = newline + separator
	}
	return translate.Edit{Start: end, End: end, Text: separator + strconv.Quote(pmathPath)}
}

// removal takes the white space before the text with it, and a semicolon after it.
func removal(text []byte, start, end int) translate.Edit {
	if text[end] == ';' {
		return translate.Edit{Start: start, End: end + 1}
	}
	return translate.Edit{Start: len(strings.TrimRight(string(text[:start]), " \t\r\n")), End: end}
}
