package translate

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// An instance is a function for one placement of its pointer arguments. OpenCL
// C 1.2 has no pointer that can refer to both local and device memory.
type instance struct {
	fn       *ssa.Function
	inDevice uint64 // bit i: parameter i points to device memory
}

// A function is one instance being translated.
type function struct {
	instance
	unit      *Unit
	at        token.Pos // the latest known position, for refusals
	variables strings.Builder
	body      strings.Builder
}

// function returns the C name of an instance, translating it on first use.
func (u *Unit) function(in instance) string {
	f := &function{instance: in, unit: u, at: in.fn.Pos()}
	if name, seen := u.instances[in]; seen {
		if name == "" {
			f.refuse("%s is recursive; use a loop", in.fn.Name())
		}
		return name
	}
	u.instances[in] = ""
	name := u.uniqueName(f.nameHint())
	f.translate(name)
	u.instances[in] = name
	return name
}

func (f *function) refuse(format string, args ...any) {
	panic(refusal{f.unit.program.errorAt(f.at, format, args...)})
}

func (f *function) nameHint() string {
	if receiver := f.fn.Signature.Recv(); receiver != nil {
		return types.TypeString(receiver.Type(), packageName) + " " + f.fn.Object().Name()
	}
	return f.fn.Object().Pkg().Name() + " " + f.fn.Name()
}

func (f *function) translate(name string) {
	if len(f.fn.Blocks) == 0 {
		f.refuse("%s has no Go body", f.fn.Name())
	}
	if err := f.unit.program.checkFusion(f.fn.Object().Pkg().Path(), f.fn.Syntax()); err != nil {
		panic(refusal{err})
	}
	parameters := make([]string, len(f.fn.Params))
	for i, p := range f.fn.Params {
		parameters[i] = f.typeOf(p) + " " + f.value(p)
	}
	if len(parameters) == 0 {
		parameters = []string{"void"}
	}
	result := f.typeName(f.fn.Signature.Results())
	for _, block := range f.fn.Blocks {
		if len(block.Preds) > 0 {
			fmt.Fprintf(&f.body, "b%d:\n", block.Index)
		}
		for _, instruction := range block.Instrs {
			if instruction.Pos().IsValid() {
				f.at = instruction.Pos()
			}
			f.instruction(instruction)
		}
	}
	fmt.Fprintf(&f.unit.functions, "\nPR_FUNC %s %s(%s) {\n%s%s}\n",
		result, name, strings.Join(parameters, ", "), f.variables.String(), f.body.String())
}

func (f *function) statement(format string, args ...any) {
	fmt.Fprintf(&f.body, "\t"+format+"\n", args...)
}

// declare adds a variable. All come first, since C++ cannot jump past one.
func (f *function) declare(cType, declarator string) {
	fmt.Fprintf(&f.variables, "\t%s %s;\n", cType, declarator)
}

func (f *function) assign(v ssa.Value, expression string) {
	f.declare(f.typeOf(v), v.Name())
	f.statement("%s = %s;", v.Name(), expression)
}

func (f *function) typeName(t types.Type) string {
	name, err := f.unit.types.name(t)
	if err != nil {
		f.refuse("%v", err)
	}
	return name
}

func (f *function) typeOf(v ssa.Value) string {
	if f.isLocalPointer(v) {
		return f.typeName(pointee(v.Type())) + " *"
	}
	return f.typeName(v.Type())
}

// isLocalPointer reports whether v points to a local variable of this function
// or of a caller. Such pointers only pass down into calls (see stored), so every
// other pointer is to device memory.
func (f *function) isLocalPointer(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Alloc:
		return true
	case *ssa.Parameter:
		return isPointer(v.Type()) && f.inDevice>>slices.Index(f.fn.Params, v)&1 == 0
	case *ssa.FieldAddr:
		return f.isLocalPointer(v.X)
	case *ssa.IndexAddr:
		return f.isLocalPointer(v.X)
	case *ssa.ChangeType:
		return f.isLocalPointer(v.X)
	}
	return false
}

// stored returns v for a use that could outlive a local variable.
func (f *function) stored(v ssa.Value) string {
	if f.isLocalPointer(v) {
		f.refuse("a pointer to a local variable can only be passed to a function, not stored, chosen or returned")
	}
	return f.value(v)
}

func (f *function) value(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.Const:
		return f.constant(v)
	case *ssa.Parameter:
		return fmt.Sprintf("p%d", slices.Index(f.fn.Params, v))
	case *ssa.Global:
		f.refuse("package variable %s cannot be translated; pass it as an argument", v.Name())
	case *ssa.Function, *ssa.FreeVar:
		f.refuse("function values cannot be translated; call the function directly")
	}
	return v.Name()
}

func (f *function) instruction(instruction ssa.Instruction) {
	switch i := instruction.(type) {
	case *ssa.Alloc:
		f.declare(f.typeName(pointee(i.Type())), i.Name()+"_storage")
		f.statement("%s_storage = %s;", i.Name(), f.zero(pointee(i.Type())))
		f.assign(i, "&"+i.Name()+"_storage")
	case *ssa.Store:
		f.statement("*%s = %s;", f.value(i.Addr), f.stored(i.Val))
	case *ssa.Phi:
		// Predecessors set a copy, so that phis which read each other swap.
		f.declare(f.typeOf(i), i.Name()+"_next")
		f.assign(i, i.Name()+"_next")
	case *ssa.Jump:
		f.statement("%s", f.jump(i.Block(), 0))
	case *ssa.If:
		f.statement("if (%s) { %s }", f.value(i.Cond), f.jump(i.Block(), 0))
		f.statement("%s", f.jump(i.Block(), 1))
	case *ssa.Return:
		f.returnResults(i.Results)
	case *ssa.Call:
		f.call(i)
	case ssa.Value:
		f.assign(i, f.expression(i))
	default:
		f.refuse("%s cannot be translated", describe(i))
	}
}

func (f *function) jump(from *ssa.BasicBlock, successor int) string {
	to := from.Succs[successor]
	edge := slices.Index(to.Preds, from)
	var text strings.Builder
	for _, instruction := range to.Instrs {
		if phi, ok := instruction.(*ssa.Phi); ok {
			fmt.Fprintf(&text, "%s_next = %s; ", phi.Name(), f.stored(phi.Edges[edge]))
		}
	}
	return fmt.Sprintf("%sgoto b%d;", text.String(), to.Index)
}

func (f *function) returnResults(results []ssa.Value) {
	values := make([]string, len(results))
	for i, result := range results {
		values[i] = f.stored(result)
	}
	if len(results) <= 1 {
		f.statement("return %s;", strings.Join(values, ""))
		return
	}
	f.statement("{ %s r = {%s}; return r; }", f.typeName(f.fn.Signature.Results()), strings.Join(values, ", "))
}

// describe names a construct in the user's terms.
func describe(i ssa.Instruction) string {
	switch i.(type) {
	case *ssa.Panic:
		return "panic"
	case *ssa.Defer, *ssa.RunDefers:
		return "defer"
	case *ssa.Go, *ssa.Send, *ssa.Select, *ssa.MakeChan:
		return "concurrency"
	case *ssa.MakeClosure:
		return "a closure"
	case *ssa.MakeInterface, *ssa.TypeAssert, *ssa.ChangeInterface:
		return "an interface"
	case *ssa.MakeMap, *ssa.MapUpdate, *ssa.Lookup, *ssa.Range, *ssa.Next:
		return "a map or string"
	case *ssa.MakeSlice, *ssa.Slice:
		return "making or cutting a slice"
	}
	return fmt.Sprintf("%q", i.String())
}
