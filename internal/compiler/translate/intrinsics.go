package translate

import (
	"fmt"
	"go/constant"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// intrinsics gives a C expression for each result of the functions that hardware
// does better than their Go bodies. $0, $1 and $2 are the arguments, and $w is the
// width of the first.
var intrinsics = map[string][]string{
	"math.Abs":             {"fabs($0)"},
	"math.Ceil":            {"ceil($0)"},
	"math.Copysign":        {"copysign($0, $1)"},
	"math.FMA":             {"fma($0, $1, $2)"},
	"math.Floor":           {"floor($0)"},
	"math.Max":             {"$0 > PR_MAX_DOUBLE ? $0 : $1 > PR_MAX_DOUBLE ? $1 : pr_max_double($0, $1)"},
	"math.Min":             {"$0 < -PR_MAX_DOUBLE ? $0 : $1 < -PR_MAX_DOUBLE ? $1 : pr_min_double($0, $1)"},
	"math.RoundToEven":     {"rint($0)"},
	"math.Sqrt":            {"sqrt($0)"},
	"math.Trunc":           {"trunc($0)"},
	"math.Float32bits":     {"pr_f32_bits($0)"},
	"math.Float32frombits": {"pr_f32_from_bits($0)"},
	"math.Float64bits":     {"pr_f64_bits($0)"},
	"math.Float64frombits": {"pr_f64_from_bits($0)"},
	"math/bits.Mul32":      {"pr_mul_high32($0, $1)", "$0 * $1"},
	"math/bits.Mul64":      {"pr_mul_high64($0, $1)", "$0 * $1"},
	"math/bits.Add64":      {"$0 + $1 + $2", "$0 + $1 < $0 || $0 + $1 + $2 < $2"},

	Module + "/internal/numeric/approx.Clamp32":   {"pr_clamp32($0, $1, $2)"},
	Module + "/internal/numeric/approx.FMA32":     {"pr_fma32($0, $1, $2)"},
	Module + "/internal/numeric/rough.Log2":       {"pr_rough_log2($0)"},
	Module + "/internal/numeric/rough.invSqrt":    {"pr_rough_inv_sqrt($0)"},
	Module + "/internal/numeric/rough.reciprocal": {"pr_rough_reciprocal($0)"},
	Module + "/kernel.ownShard":                   {"PR_SHARD"},
	Module + "/pmath.FMA32":                       {"pr_fma32($0, $1, $2)"},
}

// anyWidth is intrinsics for the functions of package bits that come in five widths.
var anyWidth = map[string]string{
	"math/bits.LeadingZeros":  "pr_leading_zeros64($0) - (64 - $w)",
	"math/bits.Len":           "64 - pr_leading_zeros64($0)",
	"math/bits.OnesCount":     "pr_ones_count64($0)",
	"math/bits.Reverse":       "pr_reverse64($0) >> (64 - $w)",
	"math/bits.TrailingZeros": "pr_trailing_zeros64($0 | ~(~PR_U64(0) >> (64 - $w)))",
}

// atomics gives the operation for each atomic function, for macros of package compile.
var atomics = map[string]string{
	Module + "/kernel.AtomicAdd": "add", Module + "/kernel.fetchAdd": "fetch_add",
	Module + "/kernel.AtomicMin": "min", Module + "/kernel.AtomicMax": "max",
	Module + "/kernel.AtomicAnd": "and_", Module + "/kernel.AtomicOr": "or_", Module + "/kernel.AtomicXor": "xor_",
}

// intrinsic translates a call if it is of one.
func (f *function) intrinsic(call *ssa.Call, name string) bool {
	if operation, ok := atomics[name]; ok {
		f.atomic(call, operation)
		return true
	}
	if name == Module+"/kernel.combine" {
		combined := "0"
		if a := call.Call.Args; !f.isLocal(a[0]) {
			combined = fmt.Sprintf("pr_combine_digits(%s, %s, %s->at, %s)", f.value(a[0]), f.value(a[1]), f.value(a[2]), f.value(a[3]))
			f.unit.Adds = true
		}
		f.assign(call, combined)
		return true
	}
	if truth, isKnown := f.knownResult(call, name); isKnown {
		f.known[call] = constant.MakeBool(truth)
		f.assign(call, map[bool]string{false: "0", true: "1"}[truth])
		return true
	}
	results := intrinsics[name]
	if result, ok := anyWidth[strings.TrimRight(name, "0123456789")]; ok {
		results = []string{result}
	}
	if results == nil {
		return false
	}
	var pairs []string
	for i, argument := range call.Call.Args {
		pairs = append(pairs, fmt.Sprintf("$%d", i), f.value(argument), "$w", fmt.Sprint(8*sizes.Sizeof(argument.Type())))
	}
	substitute := strings.NewReplacer(pairs...).Replace
	if len(results) == 1 {
		f.assign(call, substitute(results[0]))
		return true
	}
	f.declare(f.typeOf(call), call.Name())
	for i, result := range results {
		f.statement("%s.r%d = %s;", call.Name(), i, substitute(result))
	}
	return true
}

// knownResult answers the functions whose result rules out a branch.
func (f *function) knownResult(call *ssa.Call, name string) (truth, isKnown bool) {
	switch name {
	case Module + "/internal/numeric/intrinsic.Translated":
		return true, true
	case Module + "/internal/numeric/intrinsic.CanPanic":
		return !f.unit.NoPanics, true
	case Module + "/dist.isHalf":
		callee := call.Call.StaticCallee()
		format, _, _ := types.LookupFieldOrMethod(callee.TypeArgs()[0], false, callee.Object().Pkg(), "format")
		return format != nil, true
	case Module + "/dist.isBrain":
		return types.Unalias(call.Call.StaticCallee().TypeArgs()[0]).String() == Module+"/dist.BFloat16", true
	case Module + "/dist.isFloat":
		return call.Call.StaticCallee().TypeArgs()[0].Underlying().(*types.Basic).Info()&types.IsFloat != 0, true
	}
	return false, false
}

// atomic uses plain arithmetic on a local variable, where GPUs have no atomics.
func (f *function) atomic(call *ssa.Call, operation string) {
	address, operand := call.Call.Args[0], call.Call.Args[1]
	f.checkNotNil(address)
	f.noteWrites(call, []access{f.accessOf(address)})
	cType := f.typeOf(operand)
	if operation != "min" && operation != "max" {
		cType = wrappingType(operand.Type())
	}
	macro := "PR_ATOMIC"
	if f.isLocal(address) {
		macro = "PR_PLAIN"
	} else if operation == "add" {
		f.unit.Adds = true
	}
	expression := fmt.Sprintf("%s(%s, %s, %s, %s)", macro, operation, cType, f.value(address), f.value(operand))
	if call.Call.Signature().Results().Len() == 0 {
		f.statement("%s;", expression)
	} else {
		f.assign(call, expression)
	}
}
