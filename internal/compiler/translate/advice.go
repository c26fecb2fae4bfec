package translate

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// What to use in place of what is refused.
const (
	adviceInGeneral      = "use numbers, arrays, structs and slices"
	adviceForConcurrency = "launch more threads, and combine their results with kernel.AtomicAdd or a kernel.Sum"
	adviceForFunctions   = "call a named function, or a method of a type parameter"
	adviceForGrowth      = "use an array of fixed size, or pass a buffer"
	adviceForInterfaces  = "use a concrete type or a type parameter"
	adviceForMaps        = "use an array or a slice, indexed by the key"
	adviceForOutput      = "write to a buffer, or panic with a message"
	adviceForRandomness  = "draw from t.Rand, as in dist.Draw(&t.Rand, d)"
	adviceForSharing     = "use kernel.AtomicAdd and its kin for integers, and a kernel.Sum for floats, whose results do not depend on the order of threads"
)

func adviceForType(t types.Type) string {
	switch {
	case isString(t):
		return "use numbers, or an array of bytes; only messages can be strings"
	case isError(t):
		return "keep an error in a plain variable"
	case basicInfo(t)&types.IsComplex != 0:
		return "use a struct of two floats"
	case strings.Contains(t.String(), "sync"):
		return adviceForSharing
	case strings.Contains(t.String(), "math/rand"):
		return adviceForRandomness
	}
	switch t.Underlying().(type) {
	case *types.Map:
		return adviceForMaps
	case *types.Signature:
		return adviceForFunctions
	case *types.Interface:
		return adviceForInterfaces
	case *types.Chan:
		return adviceForConcurrency
	}
	return adviceInGeneral
}

func (f *function) refuseConstruct(i ssa.Instruction) {
	what, advice := fmt.Sprintf("%q", i.String()), adviceInGeneral
	switch i := i.(type) {
	case *ssa.Defer:
		what, advice = "defer", "make the call before each return"
	case *ssa.Go, *ssa.Send, *ssa.Select, *ssa.MakeChan:
		what, advice = "goroutines and channels", adviceForConcurrency
	case *ssa.MakeClosure:
		what, advice = "closures and method values", adviceForFunctions
	case *ssa.MakeInterface, *ssa.TypeAssert, *ssa.ChangeInterface:
		what, advice = "interfaces", adviceForInterfaces
	case *ssa.MakeMap, *ssa.MapUpdate, *ssa.Lookup:
		what, advice = "maps", adviceForMaps
	case *ssa.Range:
		f.typeOf(i.X)
	case *ssa.MakeSlice:
		what, advice = "make with a size that is not constant", adviceForGrowth
	}
	if v, ok := i.(ssa.Value); ok && !i.Pos().IsValid() {
		f.moveToUse(v)
	}
	f.refuse("%s cannot be translated; %s", what, advice)
}

// moveToUse finds a position for a value that SSA made by itself.
func (f *function) moveToUse(v ssa.Value) {
	if closure, ok := v.(*ssa.MakeClosure); ok && closure.Fn.Pos().IsValid() {
		f.at = closure.Fn.Pos()
	} else if i := slices.IndexFunc(*v.Referrers(), func(use ssa.Instruction) bool { return use.Pos().IsValid() }); i >= 0 {
		f.at = (*v.Referrers())[i].Pos()
	}
}

func shortName(callee *types.Func) string {
	if receiver := callee.Signature().Recv(); receiver != nil {
		return "(" + types.TypeString(receiver.Type(), packageName) + ")." + callee.Name()
	}
	return callee.Pkg().Name() + "." + callee.Name()
}

var methodOfAccumulator = regexp.MustCompile(`^\(\*?kernel\.(Sum|Moments|FixedSum)\)`)

// checkAllowed refuses calls for which there is better advice than their bodies would give.
func (f *function) checkAllowed(callee *types.Func) {
	pkg, name := callee.Pkg().Path(), callee.Name()
	var advice string
	switch {
	case f.origin != User:
		return
	case strings.HasPrefix(pkg, "math/rand"), pkg == "crypto/rand", pkg == Module:
		advice = adviceForRandomness
	case pkg == "sync" || pkg == "sync/atomic":
		advice = adviceForSharing
	case pkg == "fmt" && strings.HasPrefix(name, "Sprint"):
		advice = "for a message, use fmt.Errorf"
	case pkg == Module+"/kernel" && name != "Add" && methodOfAccumulator.MatchString(shortName(callee)):
		advice = "threads can only Add; call it on the host, after the launch"
	case pkg == "fmt" || pkg == "log" || pkg == "log/slog" || pkg == "os":
		advice = adviceForOutput
	case pkg == Module+"/dist" && strings.HasPrefix(name, "New"):
		advice = "build it on the host and pass it to the kernel, or call a function such as dist.DrawPoisson"
	case pkg == Module+"/engine" && strings.HasPrefix(name, "NewMT"):
		advice = "a twister's state does not fit a thread; use another engine"
	default:
		return
	}
	f.refuse("%s cannot be used in a kernel; %s", shortName(callee), advice)
}
