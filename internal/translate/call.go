package translate

import (
	"fmt"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

const module = "github.com/parand-go/parand"

// intrinsics gives a C expression for each result of the functions that
// hardware does better than their Go bodies. $0, $1 and $2 are the arguments.
var intrinsics = map[string][]string{
	"math.Abs":                  {"fabs($0)"},
	"math.FMA":                  {"fma($0, $1, $2)"},
	"math.Floor":                {"floor($0)"},
	"math.Sqrt":                 {"sqrt($0)"},
	"math.Float32bits":          {"pr_f32_bits($0)"},
	"math.Float32frombits":      {"pr_f32_from_bits($0)"},
	"math.Float64bits":          {"pr_f64_bits($0)"},
	"math.Float64frombits":      {"pr_f64_from_bits($0)"},
	"math/bits.LeadingZeros64":  {"pr_leading_zeros64($0)"},
	"math/bits.TrailingZeros64": {"pr_trailing_zeros64($0)"},
	"math/bits.Reverse64":       {"pr_reverse64($0)"},
	"math/bits.Mul32":           {"pr_mul_high32($0, $1)", "$0 * $1"},
	"math/bits.Mul64":           {"pr_mul_high64($0, $1)", "$0 * $1"},
	"math/bits.Add64":           {"$0 + $1 + $2", "$0 + $1 < $0 || $0 + $1 + $2 < $2"},

	module + "/internal/approx.Clamp32": {"pr_clamp32($0, $1, $2)"},
	module + "/internal/approx.FMA32":   {"pr_fma32($0, $1, $2)"},
	module + "/pmath.FMA32":             {"pr_fma32($0, $1, $2)"},
}

func (f *function) call(call *ssa.Call) {
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok {
		f.assign(call, f.builtin(builtin.Name(), call.Call.Args))
		return
	}
	callee, ok := call.Call.Value.(*ssa.Function)
	if !ok || callee.Object() == nil {
		f.refuse("calls through interfaces and function values cannot be translated; call a named function")
	}
	arguments := make([]string, len(call.Call.Args))
	target := instance{fn: callee}
	for i, argument := range call.Call.Args {
		arguments[i] = f.value(argument)
		if isPointer(argument.Type()) && !f.isLocalPointer(argument) {
			target.inDevice |= 1 << i
		}
	}
	if results, ok := intrinsics[callee.String()]; ok {
		f.intrinsic(call, results, arguments)
		return
	}
	pkg := callee.Object().Pkg()
	if pkg.Path() == "math" {
		f.refuse("math.%s cannot be translated to the same bits; use package pmath", callee.Name())
	}
	f.unit.program.ssa.Package(pkg).Build()

	expression := fmt.Sprintf("%s(%s)", f.unit.function(target), strings.Join(arguments, ", "))
	if callee.Signature.Results().Len() == 0 {
		f.statement("%s;", expression)
		return
	}
	f.assign(call, expression)
}

func (f *function) intrinsic(call *ssa.Call, results, arguments []string) {
	var pairs []string
	for i, argument := range arguments {
		pairs = append(pairs, fmt.Sprintf("$%d", i), argument)
	}
	substitute := strings.NewReplacer(pairs...).Replace
	if len(results) == 1 {
		f.assign(call, substitute(results[0]))
		return
	}
	f.declare(f.typeOf(call), call.Name())
	for i, result := range results {
		f.statement("%s.r%d = %s;", call.Name(), i, substitute(result))
	}
}

func (f *function) builtin(name string, arguments []ssa.Value) string {
	if name == "len" {
		if _, ok := arguments[0].Type().Underlying().(*types.Slice); ok {
			return f.value(arguments[0]) + ".len"
		}
	}
	if comparison, ok := map[string]string{"min": "<", "max": ">"}[name]; ok {
		if isFloat(arguments[0].Type()) {
			f.refuse("%s of floats has special cases that C lacks; compare with an if", name)
		}
		best := f.value(arguments[0])
		for _, argument := range arguments[1:] {
			best = fmt.Sprintf("(%[1]s %[2]s %[3]s ? %[1]s : %[3]s)", f.value(argument), comparison, best)
		}
		return best
	}
	f.refuse("%s cannot be translated", name)
	return ""
}
