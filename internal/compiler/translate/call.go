package translate

import (
	"fmt"
	"go/constant"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// calleeName returns a name such as "math/bits.Len" or "(*math/big.Int).Add",
// without type arguments, or "".
func calleeName(call *ssa.Call) string {
	if callee := call.Call.StaticCallee(); callee != nil && callee.Object() != nil {
		return callee.Object().(*types.Func).Origin().FullName()
	}
	return ""
}

func (f *function) call(call *ssa.Call) {
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok {
		f.builtin(call, builtin.Name(), call.Call.Args)
		return
	}
	callee, ok := call.Call.Value.(*ssa.Function)
	switch name := calleeName(call); {
	case call.Call.IsInvoke():
		f.refuse("interfaces cannot be translated; %s", adviceForInterfaces)
	case !ok || name == "":
		f.refuse("closures and function values cannot be translated; %s", adviceForFunctions)
	case name == "errors.New" || name == "fmt.Errorf":
		f.errorf(call)
	case name == Module+"/dist.invalid":
		f.parameterError(call)
	case !f.intrinsic(call, name):
		f.checkAllowed(callee.Object().(*types.Func))
		f.callFunction(call, f.exactTwin(call, callee))
	}
}

func (f *function) callFunction(call *ssa.Call, callee *ssa.Function) {
	var values []string
	arguments := make([]argument, len(call.Call.Args))
	for i, v := range call.Call.Args {
		if isString(v.Type()) && f.constantOf(v) != nil {
			arguments[i].text = f.constantOf(v)
		} else {
			arguments[i].local, values = f.isLocal(v), append(values, f.value(v))
		}
	}
	pkg := callee.Object().Pkg()
	origin := f.unit.program.Origin(pkg)
	f.unit.program.ssa.Package(pkg).Build()
	target := f.translateCallee(callee, arguments, origin)
	if target == nil {
		f.refuse("%s is recursive; use a loop", callee.Name())
	}
	if origin == Library {
		for _, v := range call.Call.Args {
			if isPointer(v.Type()) {
				f.checkNotNil(v)
			}
		}
	}
	f.noteWrites(call, f.writesOf(call, callee, target))
	f.frame.call(target.frame)
	f.unit.flow.callers[callee], f.unit.flow.callees[call] = append(f.unit.flow.callers[callee], call), callee
	f.local[call], f.known[call] = target.returnsLocal, target.result

	if target.usesContext {
		f.usesContext, values = true, append([]string{"c"}, values...)
	}
	if expression := fmt.Sprintf("%s(%s)", target.name, strings.Join(values, ", ")); target.resultType == "void" {
		f.statement("%s;", expression)
	} else {
		f.assign(call, expression)
	}
	if target.mayFail {
		f.statement("if (c->error.sites) { %s }", f.fail(origin != User || callee.Syntax() == nil))
	}
}

// translateCallee blames the user's call for a refusal in code that is not theirs.
func (f *function) translateCallee(callee *ssa.Function, arguments []argument, origin Origin) (target *translated) {
	if f.origin != User || origin == User {
		return f.unit.function(callee, arguments)
	}
	if inner := refusalOf(func() { target = f.unit.function(callee, arguments) }); inner != nil {
		f.refuse("%s cannot be used in a kernel: in it, %s", shortName(callee.Object().(*types.Func)), inner.reason)
	}
	return target
}

func (f *function) builtin(call *ssa.Call, name string, arguments []ssa.Value) {
	switch name {
	case "len", "cap":
		f.typeOf(arguments[0])
		f.assign(call, f.value(f.extent(arguments[0], name)))
	case "min", "max":
		f.assign(call, f.extreme(name, arguments))
	case "copy":
		f.copy(call, arguments[0], arguments[1])
	case "clear":
		f.clear(call, arguments[0])
	case "Sizeof": // of a type parameter, and so no constant to the type checker
		f.known[call] = constant.MakeInt64(sizes.Sizeof(arguments[0].Type()))
		f.assign(call, f.known[call].String())
	case "ssa:wrapnilchk":
		f.checkNotNil(arguments[0])
		f.local[call] = f.isLocal(arguments[0])
		f.assign(call, f.value(arguments[0]))
	case "append":
		f.refuse("append cannot be translated; %s", adviceForGrowth)
	case "print", "println":
		f.refuse("%s cannot be translated; %s", name, adviceForOutput)
	default:
		f.refuse("%s cannot be translated; %s", name, adviceInGeneral)
	}
}

func (f *function) extreme(name string, arguments []ssa.Value) string {
	best := f.value(arguments[0])
	for _, argument := range arguments[1:] {
		if isFloat(argument.Type()) {
			best = fmt.Sprintf("pr_%s_%s(%s, %s)", name, f.typeOf(argument), best, f.value(argument))
		} else {
			best = fmt.Sprintf("(%[1]s %[2]s %[3]s ? %[1]s : %[3]s)", f.value(argument), map[string]string{"min": "<", "max": ">"}[name], best)
		}
	}
	return best
}
