package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

const stepPrefix = "step"

var sizes = types.SizesFor("gc", "amd64") // which arm64 shares

// A source is the module's functions that a package can reach.
type source struct {
	files     *token.FileSet
	functions map[*types.Func]*function
}

type function struct {
	*ast.FuncDecl
	signature *types.Signature
	info      *types.Info
}

func (f *function) has(directive string) bool {
	return f.Doc != nil && slices.ContainsFunc(f.Doc.List, func(c *ast.Comment) bool { return c.Text == "//simd:"+directive })
}

// A goStep is a function that maps numbers to numbers, as a graph. The fields of its receiver are the same for all values.
type goStep struct {
	*function
	*graph
	arrays []stepArray // outputs first
	table  types.Object
	doubts bool
}

// A stepArray has a parameter or a result for each value. One or two parameters of type uint64 come from one array of words.
type stepArray struct {
	name, element string
	bytes         int
}

// goSteps are those of the package in a folder.
type goSteps struct {
	folder string
	all    []*goStep
}

// translateSteps ignores errors of type, since the package may call what is not written yet.
func translateSteps(folder string) (goSteps, error) {
	s, steps := &source{token.NewFileSet(), map[*types.Func]*function{}}, goSteps{folder: folder}
	loaded, err := packages.Load(&packages.Config{Dir: folder, Fset: s.files, Mode: packages.LoadAllSyntax | packages.NeedModule}, ".")
	for p := range packages.Postorder(loaded) {
		for _, file := range p.Syntax {
			for _, declaration := range file.Decls {
				if d, ok := declaration.(*ast.FuncDecl); ok && p.Module != nil && p.TypesInfo.Defs[d.Name] != nil {
					object := p.TypesInfo.Defs[d.Name].(*types.Func)
					s.functions[object] = &function{d, object.Signature(), p.TypesInfo}
				}
			}
		}
	}
	for f := range maps.Values(s.functions) {
		if f.has("each") {
			steps.all = append(steps.all, s.translate(f))
		}
	}
	slices.SortFunc(steps.all, func(a, b *goStep) int { return cmp.Compare(a.name(), b.name()) })
	return steps, err
}

func (s *source) translate(f *function) *goStep {
	g := &graph{known: map[string]*node{}}
	t := &translator{graph: g, source: s, held: map[*cell]*node{}, active: g.constant(allOnes), doubt: g.constant(0)}
	step := &goStep{function: f, graph: g}
	for result := range f.signature.Results().Variables() {
		step.arrays = append(step.arrays, stepArray{cmp.Or(result.Name(), "result"), result.Type().String(), 8})
	}
	var receiver *cell
	if r := f.signature.Recv(); r != nil {
		receiver = t.filled(r.Type().(*types.Pointer).Elem(), 0, func(offset int64) *node { return g.shared("field", uint64(offset)) })
	}
	results := t.inline(f, receiver, step.inputs(t))
	step.table, step.doubts = t.table, !t.doubt.is(0)
	var values []*node
	for i, result := range results { // a lane in doubt keeps what may be its input
		values = append(values, t.pick(t.doubt, g.add("input", uint64(i)), t.held[result]))
	}
	for i, value := range values {
		g.add("output", uint64(i), value)
	}
	if step.doubts {
		g.add("doubt", 0, t.doubt)
	}
	return step
}

func (st *goStep) inputs(t *translator) (arguments []*cell) {
	parameters := slices.Collect(st.signature.Params().Variables())
	for i := 0; i < len(parameters); i++ {
		a, index := stepArray{parameters[i].Name(), parameters[i].Type().String(), 8}, uint64(len(st.arrays))
		if a.element == "uint64" {
			a.name, a.element = "input", "uint32"
		}
		if a.element == "uint32" && i+1 < len(parameters) && parameters[i+1].Type() == parameters[i].Type() {
			pair := t.add("inputPair", index)
			arguments = append(arguments, t.holding(t.add("part", 0, pair)), t.holding(t.add("part", 1, pair)))
			a.bytes, i = 16, i+1
		} else {
			arguments = append(arguments, t.holding(t.add("input", index)))
		}
		st.arrays = append(st.arrays, a)
	}
	return arguments
}

func (st *goStep) receiverType() string {
	if r := st.signature.Recv(); r != nil {
		return r.Type().(*types.Pointer).Elem().(*types.Named).Obj().Name()
	}
	return ""
}

func (st *goStep) name() (name string) {
	for word := range strings.FieldsSeq(st.receiverType() + " " + st.Name.Name) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

// signatures returns the parameters of the assembly, and the arguments that its caller passes.
func (st *goStep) signatures() (parameters, arguments []string) {
	add := func(parameter, argument string) {
		parameters, arguments = append(parameters, parameter), append(arguments, argument)
	}
	for _, a := range st.arrays {
		add(a.name+"s *"+a.element, "&"+a.name+"s[0]")
	}
	if st.receiverType() != "" {
		add("receiver *byte", "(*byte)(unsafe.Pointer(s))")
	}
	if st.table != nil {
		add("table *float64", "&"+st.table.Pkg().Name()+"."+st.table.Name()+"[0][0]")
	}
	if st.doubts {
		add("redo *byte", "&marks[0]")
	}
	add("n int", "done")
	return parameters, arguments
}

func (st *goStep) parameters() string {
	parameters, _ := st.signatures()
	return strings.Join(parameters, ", ")
}

func (steps goSteps) describe() {
	for _, st := range steps.all {
		st.describe()
	}
}

// caller returns a function that sets each element of the outputs, with the assembly and the Go.
func (st *goStep) caller() string {
	var parameters, checks, outputs, inputs []string
	for i, a := range st.arrays {
		name := a.name + "s"
		parameters = append(parameters, name+" []"+a.element)
		switch length := "n"; {
		case i < st.signature.Results().Len():
			outputs, checks = append(outputs, name+"[i]"), append(checks, fmt.Sprintf("%s = %[1]s[:n:len(%[1]s)]", name))
		case a.element == "uint32":
			inputs, length = append(inputs, map[int]string{8: "word64(inputs, i)", 16: "word64(inputs, 2*i), word64(inputs, 2*i+1)"}[a.bytes]), fmt.Sprint(a.bytes/4, "*n")
			fallthrough
		default:
			if checks = append(checks, fmt.Sprintf("%s = %[1]s[:%s:len(%[1]s)]", name, length)); length == "n" {
				inputs = append(inputs, name+"[i]")
			}
		}
	}
	receiver, callee := "", st.Name.Name
	if st.receiverType() != "" {
		receiver, callee = "(s *"+st.receiverType()+") ", "s."+callee
	}
	marks, rest := "", "i := done; i < n; i++"
	if st.doubts {
		marks, rest = "var marks simd.Marks\n", "i := range marks.AndRest(done, n)"
	}
	_, arguments := st.signatures()
	return fmt.Sprintf("\nfunc %s%sEach(%s) {\nn := len(%ss)\n%s\n%sdone := simd.Whole(n)\nif done > 0 {\nsimd.Each%s(%s)\n}\nfor %s {\n%s = %s(%s)\n}\n}\n",
		receiver, st.Name.Name, strings.Join(parameters, ", "), st.arrays[0].name, strings.Join(checks[1:], "\n"), marks, st.name(), strings.Join(arguments, ", "),
		rest, strings.Join(outputs, ", "), callee, strings.Join(inputs, ", "))
}

func (steps goSteps) writeCallers() error {
	const module = "github.com/parand-go/parand/internal/numeric/"
	text := generated + fmt.Sprintf("package dist\n\nimport (\n\"unsafe\"\n\n%q\n%q\n)\n", module+"simd", module+"tables")
	for _, st := range steps.all {
		text += st.caller()
	}
	path := filepath.Join(steps.folder, "steps.go")
	formatted, err := format.Source([]byte(text))
	if err != nil {
		return err
	}
	return os.WriteFile(path, formatted, 0o644)
}
