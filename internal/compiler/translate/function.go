package translate

import (
	"cmp"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// An instance is a function for what is known of its arguments.
type instance struct {
	fn        *ssa.Function
	arguments string
}

// An argument is what is known of one.
type argument struct {
	local bool           // see isLocal
	text  constant.Value // of a string, which C never sees
}

// translated is what callers need to know of an instance.
type translated struct {
	name, resultType string
	usesContext      bool
	mayFail          bool
	returnsLocal     bool
	result           constant.Value // if it is always the same
	writes           []access
	frame            frame
}

// A function is one instance being translated.
type function struct {
	translated
	fn        *ssa.Function
	arguments []argument
	unit      *Unit
	origin    Origin
	checked   bool // it gets Go's run-time checks

	at      token.Pos // the latest known position
	block   *ssa.BasicBlock
	reached []*ssa.BasicBlock
	returns int

	known  map[ssa.Value]constant.Value
	local  map[ssa.Value]bool
	notNil map[ssa.Value][]*ssa.BasicBlock
	zeros  map[string]string
	reads  []read

	refused map[ssa.Value]bool

	variables strings.Builder
	bodies    []strings.Builder // by block
}

// function returns an instance, translating it on first use. It returns nil for
// one that is being translated.
func (u *Unit) function(fn *ssa.Function, arguments []argument) *translated {
	in := instance{fn, ""}
	for _, a := range arguments {
		if in.arguments += fmt.Sprint(a.local); a.text != nil {
			in.arguments += a.text.ExactString()
		}
	}
	if t, seen := u.instances[in]; seen {
		return t
	}
	u.instances[in] = nil
	pkg := fn.Object().Pkg()
	f := &function{
		fn: fn, arguments: arguments, unit: u, origin: u.program.Origin(pkg), at: fn.Pos(),
		known: map[ssa.Value]constant.Value{}, local: map[ssa.Value]bool{},
		notNil: map[ssa.Value][]*ssa.BasicBlock{}, zeros: map[string]string{}, refused: map[ssa.Value]bool{},
	}
	f.checked = f.origin != Library || pkg.Name() == "qmc"
	f.name = u.uniqueName(f.nameHint())
	if refused := refusalOf(f.translate); refused != nil {
		delete(u.instances, in) // or the next call would pass for recursion
		panic(*refused)
	}
	u.instances[in] = &f.translated
	return &f.translated
}

func (f *function) nameHint() string {
	if receiver := f.fn.Signature.Recv(); receiver != nil {
		return types.TypeString(receiver.Type(), packageName) + " " + f.fn.Object().Name()
	}
	return f.fn.Object().Pkg().Name() + " " + f.fn.Name()
}

func (f *function) translate() {
	if len(f.fn.Blocks) == 0 {
		f.refuse("%s has no Go body; write it in Go", f.fn.Name())
	}
	f.unit.flow.enter(f)
	f.block = f.fn.Blocks[0]
	var parameters []string
	for i, p := range f.fn.Params {
		f.local[p], f.known[p] = f.arguments[i].local, f.arguments[i].text
		if f.known[p] == nil {
			f.at = cmp.Or(p.Pos(), f.at)
			f.attempt(p, func() {
				parameters = append(parameters, f.typeOf(p)+" "+f.value(p))
				f.reserve(f.typeOf(p))
			})
		}
	}

	// A block comes after one that jumps to it, and so after all that dominate it.
	f.bodies, f.reached = make([]strings.Builder, len(f.fn.Blocks)), f.fn.Blocks[:1:1]
	for i := 0; i < len(f.reached); i++ {
		f.block = f.reached[i]
		for _, instruction := range f.block.Instrs {
			if _, isPhi := instruction.(*ssa.Phi); instruction.Pos().IsValid() && !isPhi {
				f.at = instruction.Pos()
			}
			f.attempt(instruction.(ssa.Node), func() { f.instruction(instruction) })
		}
	}
	f.attempt(nil, func() { f.finish(parameters) })
}

func (f *function) finish(parameters []string) {
	var result types.Type = f.fn.Signature.Results()
	if f.fn.Signature.Results().Len() == 1 {
		result = f.fn.Signature.Results().At(0).Type()
	}
	if f.resultType = "void"; !isString(result) {
		f.resultType = f.typeIn(result, f.returnsLocal)
	}
	var body strings.Builder
	for i := range f.bodies {
		if i > 0 && f.bodies[i].Len() > 0 {
			fmt.Fprintf(&body, "b%d:\n", i)
		}
		body.WriteString(f.bodies[i].String())
	}
	if f.mayFail && f.resultType == "void" {
		body.WriteString("fail:\n\treturn;\n")
	} else if f.mayFail {
		fmt.Fprintf(&body, "fail:\n\treturn %s;\n", f.zero(result, f.returnsLocal))
	}
	if f.usesContext {
		parameters = slices.Insert(parameters, 0, "pr_context *c")
	} else if len(parameters) == 0 {
		parameters = []string{"void"}
	}
	fmt.Fprintf(&f.unit.functions, "\nPR_FUNC %s %s(%s) {\n%s%s}\n",
		f.resultType, f.name, strings.Join(parameters, ", "), f.variables.String(), body.String())
}

func (f *function) statement(format string, args ...any) {
	fmt.Fprintf(&f.bodies[f.block.Index], "\t"+format+"\n", args...)
}

// declare adds a variable. All come first, since C++ cannot jump past one.
func (f *function) declare(cType, declarator string) {
	f.reserve(cType)
	fmt.Fprintf(&f.variables, "\t%s %s;\n", cType, declarator)
}

func (f *function) assign(v ssa.Value, expression string) {
	f.declare(f.typeOf(v), v.Name())
	f.statement("%s = %s;", v.Name(), expression)
}

func (f *function) value(v ssa.Value) string {
	if isString(v.Type()) || isFormatting(v) {
		f.typeName(v.Type()) // refuses it
	}
	switch v := v.(type) {
	case *ssa.Const:
		return f.valueIn(v, false)
	case *ssa.Parameter:
		return fmt.Sprintf("p%d", slices.Index(f.fn.Params, v))
	case *ssa.Global:
		return f.table(v)
	case *ssa.Function, *ssa.FreeVar:
		f.refuse("function values cannot be translated; %s", adviceForFunctions)
	}
	return v.Name()
}

func (f *function) instruction(instruction ssa.Instruction) {
	v, isValue := instruction.(ssa.Value)
	if isValue && isFormatting(v) {
		return
	}
	switch i := instruction.(type) {
	case *ssa.Alloc:
		f.local[i] = true
		f.noteVariable(i)
		f.declare(f.typeName(pointee(i.Type())), i.Name()+"_storage")
		f.statement("%s", f.cleared(i.Name()+"_storage", pointee(i.Type()), 0))
		f.assign(i, "&"+i.Name()+"_storage")
	case *ssa.Store:
		f.store(i)
	case *ssa.Phi:
		// Predecessors set a copy, so that phis which read each other swap.
		f.declare(f.typeOf(i), i.Name()+"_next")
		f.assign(i, i.Name()+"_next")
	case *ssa.RunDefers: // of which there are none, since each is refused
	case *ssa.Jump:
		f.statement("%s", f.jump(0))
	case *ssa.If:
		f.branch(i.Cond)
	case *ssa.Return:
		f.returnResults(i.Results)
	case *ssa.Panic:
		f.panic(i.X)
	case *ssa.Call:
		f.call(i)
	case *ssa.Slice:
		f.slice(i)
	case ssa.Value:
		if f.known[i] = f.fold(i); f.known[i] == nil || !isString(i.Type()) {
			f.assign(i, f.expression(i))
		}
	default:
		f.refuseConstruct(i)
	}
}

func (f *function) branch(condition ssa.Value) {
	switch always := f.constantOf(condition); {
	case always == nil:
		f.statement("if (%s) { %s }", f.value(condition), f.jump(0))
		f.statement("%s", f.jump(1))
	case constant.BoolVal(always):
		f.statement("%s", f.jump(0))
	default:
		f.statement("%s", f.jump(1))
	}
}

func (f *function) reach(block *ssa.BasicBlock) {
	if !slices.Contains(f.reached, block) {
		f.reached = append(f.reached, block)
	}
}

func (f *function) jump(successor int) string {
	to := f.block.Succs[successor]
	f.reach(to)
	edge := slices.Index(to.Preds, f.block)
	var text strings.Builder
	for _, instruction := range to.Instrs {
		if phi, ok := instruction.(*ssa.Phi); ok {
			fmt.Fprintf(&text, "%s_next = %s; ", phi.Name(), f.chosen(phi, phi.Edges[edge]))
		}
	}
	return fmt.Sprintf("%sgoto b%d;", text.String(), to.Index)
}

func (f *function) returnResults(results []ssa.Value) {
	switch f.returns++; len(results) {
	case 0:
		f.statement("return;")
	case 1:
		f.noteResult(results[0])
		if isString(results[0].Type()) {
			f.statement("return;")
		} else {
			f.statement("return %s;", f.returned(results[0]))
		}
	default:
		values := make([]string, len(results))
		for i, result := range results {
			values[i] = f.stored(result)
		}
		f.statement("{ %s r = {%s}; return r; }", f.typeName(f.fn.Signature.Results()), strings.Join(values, ", "))
	}
}
