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
)

type launcher struct {
	Kernel, Launch string
	Queue          string // or "" if it has no such launcher
	Parameters     []parameter
}

type parameter struct {
	Name, InKernel string
	Type           string // in the launcher
}

// launcherName is exported if the kernel is.
func launcherName(verb, kernel string) string {
	if token.IsExported(kernel) {
		verb = capitalized(verb)
	}
	return verb + capitalized(kernel)
}

func capitalized(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

func (t *target) launcher(k declaration, used imports) (launcher, error) {
	l := launcher{Kernel: k.Name.Name, Launch: launcherName("launch", k.Name.Name)}
	if name := launcherName("queue", l.Kernel); !t.waiting[l.Kernel] && !slices.Contains(t.names, name) {
		l.Queue = name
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
			if p.InKernel, err = t.typeText(k.file, field.Type, used); err != nil {
				return l, err
			}
			if p.Type = p.InKernel; strings.HasPrefix(p.Type, "[]") {
				p.Type = fmt.Sprintf("*%s.Buffer[%s]", used.nameOf(gpuPath, "gpu"), p.Type[len("[]"):])
			}
			taken, l.Parameters = append(taken, p.Name), append(l.Parameters, p)
		}
	}
	return l, nil
}

// typeText returns a type of a kernel's file as the generated file writes it.
func (t *target) typeText(file *ast.File, written ast.Expr, used imports) (string, error) {
	written = ast.Unparen(written)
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
	return text.String(), err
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
