package translate

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/parand-go/parand/internal/backend/fault"
)

// check fails with a message if a condition holds. See fault.Site for ifNegative.
func (f *function) check(condition, format, ifNegative string, args ...ssa.Value) {
	if !f.checked {
		return
	}
	if len(args) > 0 && isUnsigned(args[0].Type()) {
		ifNegative = ""
	}
	f.statement("if (%s) { c->error = %s; %s }", condition, f.newError(fault.Site{Format: format, IfNegative: ifNegative}, args), f.fail(true))
}

func (f *function) checkNotNil(pointer ssa.Value) {
	switch pointer.(type) {
	case *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Global:
		return
	}
	if !slices.ContainsFunc(f.notNil[pointer], func(b *ssa.BasicBlock) bool { return b.Dominates(f.block) }) {
		f.notNil[pointer] = append(f.notNil[pointer], f.block)
		f.check(f.value(pointer)+" == 0", "runtime error: invalid memory address or nil pointer dereference", "")
	}
}

// fail returns the statements that leave the function once the context has an
// error. The line is that of the innermost of the user's functions.
func (f *function) fail(setLine bool) string {
	f.usesContext, f.mayFail = true, true
	if !setLine || f.origin != User || f.fn.Syntax() == nil {
		return "goto fail;"
	}
	if !slices.Contains(f.unit.Lines, f.at) {
		f.unit.Lines = append(f.unit.Lines, f.at)
	}
	return fmt.Sprintf("c->line = %d; goto fail;", slices.Index(f.unit.Lines, f.at)+1)
}

func (f *function) panic(v ssa.Value) {
	v = unwrapped(v)
	var failure string
	switch {
	case isNil(v):
		f.refuse("panic needs a constant string, a number or an error")
	case isError(v.Type()):
		isNil := fault.Site{Format: "panic called with nil argument"}
		failure = fmt.Sprintf("%[1]s.sites ? %[1]s : %[2]s", f.value(v), f.newError(isNil, nil))
	default:
		failure = f.newError(fault.Site{Format: "%v"}, []ssa.Value{v})
	}
	f.statement("c->error = %s; %s", failure, f.fail(true))
}

var reflectKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.Float32: reflect.Float32, types.Float64: reflect.Float64,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16, types.Int32: reflect.Int32, types.Int64: reflect.Int64,
	types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16, types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64,
}

// newError returns the pr_error for a site with the given arguments.
func (f *function) newError(site fault.Site, args []ssa.Value) string {
	var values, wrapped []string
	for _, arg := range args {
		basic, _ := types.Default(arg.Type()).Underlying().(*types.Basic)
		switch text := f.constantOf(arg); {
		case f.refused[arg]:
		case isString(arg.Type()) && text != nil && !hasText(arg.Type()):
			site.Args = append(site.Args, fault.Arg{Kind: reflect.String, Text: constant.StringVal(text)})
		case isError(arg.Type()):
			site.Args, wrapped = append(site.Args, fault.Arg{Kind: reflect.Interface}), append(wrapped, f.value(arg))
		case hasText(arg.Type()):
			f.refuse("a message cannot call the methods of %s; convert it to a plain number", types.TypeString(arg.Type(), packageName))
		case basic == nil || reflectKinds[basic.Kind()] == reflect.Invalid:
			f.refuse("a message can only have numbers, booleans, constant strings and an error")
		default:
			bits := map[string]string{"float": "pr_f32_bits", "double": "pr_f64_bits"}[f.typeOf(arg)]
			value := fmt.Sprintf("(pr_u64)%s(%s)", bits, f.value(arg))
			if !slices.Contains(values, value) {
				values = append(values, value)
			}
			site.Args = append(site.Args, fault.Arg{Kind: reflectKinds[basic.Kind()], Value: slices.Index(values, value)})
		}
	}
	if len(values) > fault.MaxValues || len(wrapped) > 0 && len(wrapped)+len(values) > 1 {
		f.refuse("a message can have up to %d numbers, or else one error", fault.MaxValues)
	}
	sites := &f.unit.Sites
	number := slices.IndexFunc(*sites, func(s fault.Site) bool { return reflect.DeepEqual(s, site) }) + 1
	if number == 0 {
		*sites = append(*sites, site)
		number = len(*sites)
	}
	if len(wrapped) > 0 {
		return fmt.Sprintf("pr_wrap_error(%d, %s)", number, wrapped[0])
	}
	values = append(values, slices.Repeat([]string{"0"}, fault.MaxValues-len(values))...)
	return fmt.Sprintf("pr_new_error(%d, %s)", number, strings.Join(values, ", "))
}

// hasText reports whether package fmt would ask a value for its text.
func hasText(t types.Type) bool {
	methods := types.NewMethodSet(t)
	return slices.ContainsFunc([]string{"Error", "Format", "String"}, func(name string) bool { return methods.Lookup(nil, name) != nil })
}

// errorf translates errors.New and fmt.Errorf.
func (f *function) errorf(call *ssa.Call) {
	format := f.constantOf(call.Call.Args[0])
	if format == nil {
		f.refuse("the text of an error must be a constant")
	}
	site, args := fault.Site{Format: "%s"}, call.Call.Args
	if len(args) > 1 {
		site.Format, args = constant.StringVal(format), f.formatted(args[1])
	}
	f.assign(call, f.newError(site, args))
}

// parameterError translates the function of package dist that makes a ParameterError.
func (f *function) parameterError(call *ssa.Call) {
	text := func(i int) string { return constant.StringVal(f.constantOf(call.Call.Args[i])) }
	site := fault.Site{Format: text(1) + text(2), Distribution: text(0), Parameter: text(1)}
	f.assign(call, f.newError(site, f.formatted(call.Call.Args[3])))
}

// formatted returns the arguments that SSA has put in a slice of interfaces.
func (f *function) formatted(list ssa.Value) (args []ssa.Value) {
	if isNil(list) {
		return nil
	}
	if !isFormatting(list) {
		f.refuse("the arguments of fmt.Errorf must be written out")
	}
	for _, use := range *derivedFrom(list).Referrers() {
		if slot, ok := use.(*ssa.IndexAddr); ok {
			args = append(args, unwrapped((*slot.Referrers())[0].(*ssa.Store).Val))
		}
	}
	return args
}

// isFormatting reports whether v may only be on its way to panic or fmt.Errorf. Such
// a value is left out, and any other use of it is refused.
func isFormatting(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.MakeInterface, *ssa.ChangeInterface:
		return isAny(v.Type())
	case *ssa.Alloc:
		return v.Comment == "varargs" && isAny(pointee(pointee(v.Type())))
	case *ssa.IndexAddr, *ssa.Slice:
		return isFormatting(derivedFrom(v))
	}
	return false
}

func isAny(t types.Type) bool {
	i, ok := t.Underlying().(*types.Interface)
	return ok && i.Empty()
}

func unwrapped(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.MakeInterface:
		return v.X
	case *ssa.ChangeInterface:
		return v.X
	}
	return v
}

// runtimeErrors are those that package bits takes from the runtime.
var runtimeErrors = map[string]string{
	"math/bits.overflowError": "runtime error: integer overflow",
	"math/bits.divideError":   "runtime error: integer divide by zero",
}

// declaredError returns a package variable that errors.New set.
func (f *function) declaredError(global *ssa.Global) string {
	text, known := runtimeErrors[global.String()]
	if !known {
		value, info := f.initializer(global)
		call, _ := ast.Unparen(value).(*ast.CallExpr)
		if call == nil || len(call.Args) != 1 || info.Types[call.Args[0]].Value == nil ||
			typeutil.StaticCallee(info, call) == nil || typeutil.StaticCallee(info, call).FullName() != "errors.New" {
			f.refuse("%s must be set by errors.New", global.Name())
		}
		text = constant.StringVal(info.Types[call.Args[0]].Value)
		f.unit.globals[global] = ""
	}
	return f.newError(fault.Site{Format: "%s"}, []ssa.Value{ssa.NewConst(constant.MakeString(text), types.Typ[types.String])})
}
