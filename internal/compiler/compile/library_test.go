package compile_test

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/compiler/translate"
	"github.com/parand-go/parand/internal/testing/extent"
)

// constantCalls returns calls of a function with each number type that it takes, and with
// constants for its numbers. Go turns a division by a power of two into a product.
func constantCalls(f *types.Func) (calls []string) {
	signature, instances := f.Signature(), []string{""}
	if signature.TypeParams() != nil {
		instances = []string{"[int64]", "[uint8]"}
		if strings.HasSuffix(signature.TypeParams().At(0).Constraint().String(), "Float") {
			instances = []string{"[float32]", "[float64]"}
		}
	}
	for _, instance := range instances {
		for _, constants := range [][]string{{"1", "1", "1", "1"}, {"1", "2", "4", "8"}} {
			var arguments []string
			for parameter := range signature.Params().Variables() {
				if parameter.Name() == "source" {
					arguments = append(arguments, "&t.Rand")
				} else {
					arguments, constants = append(arguments, constants[0]), constants[1:]
				}
			}
			calls = append(calls, fmt.Sprintf("%s.%s%s(%s)", f.Pkg().Name(), f.Name(), instance, strings.Join(arguments, ", ")))
		}
	}
	return calls
}

func TestEveryDrawAndMathFunctionTakesConstants(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	paths := []string{translate.Module + "/dist", translate.Module + "/pmath"}
	program, err := translate.Load(".", nil, paths...)
	check(t, err)
	source, functions := fmt.Sprintf("package main\nimport (%q; %q; %q)\nfunc twice[T dist.Number](x T) float64 { return float64(x + x) }\nfunc sum(a, b float64) float64 { return a + b }\n", paths[0], paths[1], translate.Module+"/kernel"), 0
	for _, path := range paths {
		scope := program.Packages[path].Types.Scope()
		for _, name := range scope.Names() {
			f, _ := scope.Lookup(name).(*types.Func)
			if f == nil || !f.Exported() || path == paths[0] && (!strings.HasPrefix(name, "Draw") || name == "Draw" || name == "DrawVector") {
				continue
			}
			// One call a kernel, since the translator looks at all of a function's callers together.
			for i, call := range constantCalls(f) {
				if f.Signature().Results().Len() == 2 {
					call = "sum(" + call + ")"
				}
				source += fmt.Sprintf("//parand:kernel\nfunc k%s%d(t *kernel.Thread, x *float64) { *x = twice(%s) }\n", name, i, call)
			}
			functions++
		}
	}
	if functions < 50 {
		t.Fatalf("only %d functions were found", functions)
	}
	m := newModule(t)
	m.write("kernels.go", source)
	check(t, m.job(".").Run())
}
