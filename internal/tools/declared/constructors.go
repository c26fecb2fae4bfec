package declared

import (
	"cmp"
	"go/types"
	"slices"
	"strings"
)

// A Constructor is the declaration of a function such as dist.NewGamma.
type Constructor struct{ Declaration }

// Constructors picks those, and sorts them by kind and name.
func Constructors(all []Declaration) (constructors []Constructor) {
	for _, d := range all {
		if _, isFunction := d.Object.(*types.Func); isFunction {
			constructors = append(constructors, Constructor{d})
		}
	}
	rank := func(c Constructor) int {
		if c.HasMethod("MapPoints") {
			return 2
		} else if c.Constraint() == "Float" {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(constructors, func(a, b Constructor) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(a.CallName(), b.CallName()))
	})
	return constructors
}

// CallName returns the name on the command line, or "" if it has none of its own.
func (c Constructor) CallName() string {
	name, _, _ := strings.Cut(c.Directives["distribution"], " ")
	return name
}

// Stem returns the function's name without "New".
func (c Constructor) Stem() string { return strings.TrimPrefix(c.Name(), "New") }

// Signature returns that of the function.
func (c Constructor) Signature() *types.Signature { return c.Object.(*types.Func).Signature() }

// Constraint names the types of value, such as "Float".
func (c Constructor) Constraint() string {
	if c.Signature().TypeParams().Len() == 0 {
		return "Integer"
	}
	return c.Signature().TypeParams().At(0).Constraint().(*types.Named).Obj().Name()
}

// TriedAs returns the constraint of the values in the tests of kernels, and in the C header.
func (c Constructor) TriedAs() string {
	if c.Constraint() == "Number" {
		return "Integer"
	}
	return c.Constraint()
}

// Result returns the generic type that the function points to.
func (c Constructor) Result() *types.Named {
	return c.Signature().Results().At(0).Type().(*types.Pointer).Elem().(*types.Named).Origin()
}

// HasMethod asks the Result.
func (c Constructor) HasMethod(name string) bool {
	method, _, _ := types.LookupFieldOrMethod(c.Signature().Results().At(0).Type(), true, c.Pkg(), name)
	return method != nil
}

// HasDraw reports whether there is a function such as DrawGamma.
func (c Constructor) HasDraw() bool { return c.Pkg().Scope().Lookup("Draw"+c.Stem()) != nil }

// InHeader returns the distribution's name in the C header and the type behind it, or nil if it has none. That type
// needs a method init: it is the Result, or else a form without tables, such as freePoisson.
func (c Constructor) InHeader() (name string, t *types.Named) {
	name = cmp.Or(c.Directives["header"], c.CallName())
	if free := c.Pkg().Scope().Lookup("free" + c.Stem()); free != nil {
		return name, free.Type().(*types.Named)
	}
	if name == "" || !c.HasMethod("init") || c.Result().Obj().Name() != c.Stem() {
		return "", nil
	}
	return name, c.Result()
}
