package compile

import (
	"bytes"
	_ "embed"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

//go:embed parand_gen.go.tmpl
var goFileText string

var goFile = template.Must(template.New("").Funcs(template.FuncMap{
	"join": strings.Join,
	"next": func(i int) int { return i + 1 },
}).Parse(goFileText))

// generated is what the template takes.
type generated struct {
	guards
	Name, Path, CodeFile, Stamp string
	Embed, Kernel, GPU, Parand  string // the names of imports
	Embedded                    string
	Registers                   bool
	Imports, Tables             []string
	Launchers                   []launcher
}

// imports are those of the generated file: paths by name. Names that the package
// declares have the path "".
type imports map[string]string

func (i imports) nameOf(path, wanted string) string {
	for taken, ok := i[wanted]; ok && taken != path; taken, ok = i[wanted] {
		wanted += "_"
	}
	i[wanted] = path
	return wanted
}

// specs returns the lines of an import declaration, with the standard library's apart.
func (i imports) specs() []string {
	var standard, others []string
	for _, name := range sortedKeys(i) {
		spec := strconv.Quote(i[name])
		if name != path.Base(i[name]) {
			spec = name + " " + spec
		}
		if strings.Contains(i[name], ".") {
			others = append(others, spec)
		} else if i[name] != "" {
			standard = append(standard, spec)
		}
	}
	if standard == nil {
		return others
	}
	return slices.Concat(standard, []string{""}, others)
}

// goFile returns the generated file. Unless it is final, it has only what the package needs to be loaded.
func (t *target) goFile(isFinal bool) ([]byte, error) {
	used := imports{}
	for _, name := range t.names {
		used[name] = ""
	}
	g := generated{Name: t.Name, Path: t.PkgPath, CodeFile: usercode.CodeFile, Stamp: t.bundle.Stamp}
	if isFinal || len(t.kernels) > 0 {
		g.Embed, g.Kernel = used.nameOf("embed", "embed"), used.nameOf(translate.Module+"/kernel", "kernel")
	}
	for _, k := range t.kernels {
		g.GPU, g.Parand = used.nameOf(gpuPath, "gpu"), used.nameOf(translate.Module, "parand")
		l, err := t.launcher(k, used)
		if err != nil {
			return nil, err
		}
		g.Launchers = append(g.Launchers, l)
	}
	if !isFinal {
		g.Imports = used.specs()
		return g.text()
	}
	for _, table := range t.tables {
		name := table.Name()
		if pkg := table.Pkg(); pkg.Path() != t.PkgPath {
			name = used.nameOf(pkg.Path(), pkg.Name()) + "." + name
		}
		g.Tables = append(g.Tables, name)
	}
	g.Imports, g.Embedded, g.Registers = used.specs(), patternsFor(t.embedded), t.isImportable()
	g.Promoted, g.Variables = t.guards.Promoted, t.guards.Variables
	return g.guarding(t.guards.Builtins)
}

func patternsFor(names []string) string {
	var patterns []string
	for _, name := range slices.Sorted(slices.Values(names)) {
		if strings.Contains(name, " ") {
			name = strconv.Quote(name)
		}
		patterns = append(patterns, name)
	}
	return strings.Join(patterns, " ")
}

// guarding returns the text with a guard for each builtin that the file does not need itself. Those
// that it needs are the types of parameters, whose layout a launch checks.
func (g generated) guarding(builtins []string) ([]byte, error) {
	text, err := g.text()
	if err != nil {
		return nil, err
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	needed := map[string]bool{}
	for n := range ast.Preorder(file) {
		if name, ok := n.(*ast.Ident); ok {
			needed[name.Name] = true
		}
	}
	g.Builtins = slices.DeleteFunc(slices.Clone(builtins), func(name string) bool { return needed[name] })
	return g.text()
}

func (g generated) text() ([]byte, error) {
	var text bytes.Buffer
	if err := goFile.Execute(&text, g); err != nil {
		return nil, err
	}
	return format.Source(text.Bytes())
}
