package main

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/compiler/translate"
	"github.com/parand-go/parand/internal/sequence/prng"
	"github.com/parand-go/parand/internal/tools/declared"
)

const module = "github.com/parand-go/parand/"

// A translation keeps its first error.
type translation struct {
	program *translate.Program
	unit    *translate.Unit
	err     error

	declarations []declared.Declaration
	directives   map[types.Object]declared.Directives
}

func (t *translation) lookUp(pkg, name string) types.Object {
	return t.program.Library(pkg + "." + name)
}

func (t *translation) keep(f translate.Function, err error) translate.Function {
	if err != nil {
		t.err = err
		return translate.Function{Parameters: make([]string, 3)}
	}
	return f
}

func (t *translation) method(receiver types.Type, name string) translate.Function {
	if t.err != nil {
		return t.keep(translate.Function{}, t.err)
	}
	return t.keep(t.unit.AddMethod(receiver, name))
}

func translateAll() (fills []fillcode.Fill, list []fillcode.Engine, converters []fillcode.Converter, source string, err error) {
	program, err := translate.Load(".", nil, module+"qmc", module+"internal/sequence/prng", module+"curand/internal/conversions", module+"internal/job/sampling")
	if err != nil {
		return nil, nil, nil, "", err
	}
	t := &translation{program: program, unit: program.NewUnit()}
	t.unit.ShareTables = true
	t.declarations, t.err = declared.In(program.Packages[module+"dist"], program.Packages[module+"curand/internal/conversions"], program.Packages[module+"internal/sequence/prng"])
	t.directives = map[types.Object]declared.Directives{}
	for _, d := range t.declarations {
		t.directives[d.Object] = d.Directives
	}
	t.checkTraits()

	// What the skeletons call by name.
	t.keep(t.unit.Add(t.lookUp("internal/sequence/philox", "FirstProduct").(*types.Func)))
	block := t.keep(t.unit.Add(t.lookUp("internal/sequence/philox", "BlockFromProduct").(*types.Func)))
	t.method(types.NewPointer(t.lookUp("internal/sequence/sobol", "OwenKey").Type()), "Apply")
	for _, name := range [][2]string{{"dist", "standardExponential"}, {"internal/job/sampling", "Time"}, {"internal/job/sampling", "IsWeight"}} {
		t.keep(t.unit.Add(t.lookUp(name[0], name[1]).(*types.Func)))
	}
	for _, name := range []string{"Vector", "Key", "Coordinate", "Scrambled"} {
		t.method(types.NewPointer(t.lookUp("internal/sequence/sobol", "Tables").Type()), name)
	}

	fills = t.fills()
	for _, spec := range prng.Specs[1:] {
		i := slices.IndexFunc(t.declarations, func(d declared.Declaration) bool { return d.Has("engine", spec.Name) })
		if i < 0 {
			return nil, nil, nil, "", fmt.Errorf("the argument of %s's kernel lacks the directive engine", spec.Name)
		}
		list = append(list, t.engine(spec.Name, t.declarations[i]))
	}
	converters = t.converters()
	source = fmt.Sprintf("%s%s\n%s\n#define PHILOX_BLOCK %s\n", header, translate.Prelude, t.unit.C(), block.Result)
	source += fmt.Sprintf("#define PR_CONTEXT(all) {{0, 0, 0, 0}, 0, {all.%s}, PR_CONSTANTS}\n", strings.Join(t.unit.Shared, ", all."))
	return fills, list, converters, source, t.err
}

func hasMethod(t types.Type, pkg *types.Package, name string) bool {
	member, _, _ := types.LookupFieldOrMethod(t, true, pkg, name)
	_, isMethod := member.(*types.Func)
	return isMethod
}

func resultOf(t types.Type, method string) types.Type {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, method)
	return member.(*types.Func).Signature().Results().At(0).Type()
}

func (t *translation) engine(name string, d declared.Declaration) fillcode.Engine {
	argument := types.Unalias(d.Type())
	e := fillcode.Engine{Name: name, Twister: !hasMethod(argument, nil, "Thread"), Fused: d.Has("engine", "fused"), Macros: map[string]string{}}
	if e.Twister {
		twist := argument.(*types.Named).TypeArgs().At(0)
		for _, method := range []string{"Size", "Middle", "Next", "Temper"} {
			e.Macros[strings.ToUpper(method)] = t.method(twist, method).Name
		}
		if t.err == nil {
			e.Macros["ENGINE"], t.err = t.unit.AddType(argument)
		}
		return e
	}
	thread := t.method(types.NewPointer(argument), "Thread")
	e.Macros["THREAD"], e.Macros["ENGINE"], e.Macros["SLICE"] = thread.Name, thread.Parameters[0], thread.Parameters[2]
	if e.Fused {
		start := t.method(types.NewPointer(argument), "Start")
		e.Macros["START"], e.Macros["STATE"] = start.Name, start.Result
		state := argument.(*types.Named).TypeArgs().At(0)
		e.Macros["NEXT"], e.Macros["AHEAD"] = t.method(types.NewPointer(state), "Next").Name, t.method(types.NewPointer(argument), "Ahead").Name
		if e.Macros["RUN_NEXT"] = e.Macros["NEXT"]; hasMethod(state, nil, "Run") {
			run := t.method(types.NewPointer(state), "Run")
			e.Macros["RUN"], e.Macros["RUN_STATE"] = run.Name, run.Result
			e.Macros["RUN_NEXT"] = t.method(types.NewPointer(resultOf(state, "Run")), "Next").Name
		}
		if hasMethod(state, nil, "Step") {
			e.Macros["STEP"] = t.method(types.NewPointer(state), "Step").Name
		}
	}
	return e
}
