package compile

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parand-go/parand/internal/compiler/translate"
)

type launcher struct {
	Name, Kernel string
	Parameters   []parameter
}

type parameter struct{ Name, Type string }

func (t *target) launcher(k declaration, used imports) (launcher, error) {
	first, size := utf8.DecodeRuneInString(k.Name.Name)
	l := launcher{Name: "launch" + string(unicode.ToUpper(first)) + k.Name.Name[size:], Kernel: k.Name.Name}
	if k.Name.IsExported() {
		l.Name = "L" + l.Name[1:]
	}
	taken := []string{"_", "device", "g", "threads", "parandProgram"}
	for i, field := range k.Type.Params.List {
		names := field.Names
		if len(names) == 0 {
			names = []*ast.Ident{{Name: "_"}}
		}
		if i == 0 {
			names = names[1:] // the thread
		}
		for _, name := range names {
			p := parameter{Name: name.Name}
			for n := 1; slices.Contains(taken, p.Name); n++ {
				p.Name = fmt.Sprint(strings.Replace(name.Name, "_", "unused", 1), n)
			}
			var err error
			if p.Type, err = t.parameterType(k.file, field.Type, used); err != nil {
				return l, err
			}
			taken, l.Parameters = append(taken, p.Name), append(l.Parameters, p)
		}
	}
	return l, nil
}

// parameterType returns a type of a kernel's file as the launcher takes it.
func (t *target) parameterType(file *ast.File, written ast.Expr, used imports) (string, error) {
	pattern := "%s"
	if slice, ok := ast.Unparen(written).(*ast.ArrayType); ok && slice.Len == nil {
		pattern, written = "*"+used.nameOf(translate.Module+"/gpu", "gpu")+".Buffer[%s]", slice.Elt
	}
	var text strings.Builder
	if err := format.Node(&text, t.fset, written); err != nil {
		return "", err
	}
	copied, err := parser.ParseExpr(text.String())
	if err != nil {
		return "", err
	}
	for n := range ast.Preorder(copied) {
		if name, ok := n.(*ast.Ident); ok && name.IsExported() && t.importedAs(file, ".") != "" && !slices.Contains(t.names, name.Name) &&
			!strings.Contains(text.String(), "."+name.Name) {
			return "", fmt.Errorf("%s: a kernel's parameters cannot use a dot import; write the package of %s", t.fset.Position(written.Pos()), name.Name)
		}
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && t.importedAs(file, name.Name) != "" {
				name.Name = used.nameOf(t.importedAs(file, name.Name), name.Name)
			}
		}
	}
	text.Reset()
	err = format.Node(&text, token.NewFileSet(), copied)
	return fmt.Sprintf(pattern, text.String()), err
}

// importedAs returns the path that a name stands for in a file, or "".
func (t *target) importedAs(file *ast.File, name string) string {
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		if spec.Name != nil && spec.Name.Name == name || spec.Name == nil && t.Imports[path] != nil && t.Imports[path].Name == name {
			return path
		}
	}
	return ""
}
