// Package translate turns Go functions into C that computes the same bits, or
// refuses them with a file and line. docs/kernels.md describes the subset.
//
// It works on go/ssa with generics instantiated, so multiple results and control
// flow need no thought here.
//
// Where Go would panic, the C records an error in its context and returns. The
// library's own code, but for package qmc, is trusted not to index out of range or
// divide by zero, and has no checks for that.
package translate

import (
	_ "embed"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fault"
)

// Prelude must precede the C of a Unit.
//
//go:embed prelude.h
var Prelude string

// A Unit collects translated functions with the types, tables and functions they use.
type Unit struct {
	// Prefix starts every name in C, and may be set before anything is added.
	Prefix string
	// ShareTables, likewise, makes the C find the tables of package internal/numeric/tables
	// in its context, rather than hold copies.
	ShareTables bool
	// NoPanics, likewise, makes intrinsic.CanPanic false.
	NoPanics bool

	// Sites and Lines are what the numbers in a pr_context stand for, from 1.
	Sites []fault.Site
	Lines []token.Pos
	// Shared names the tables in the context, in order.
	Shared []string
	// Adds says that the C adds atomically to device memory.
	Adds bool
	// Tables are those that the C defines.
	Tables []Table

	program   *Program
	types     typeTable
	instances map[instance]*translated // nil while being translated
	globals   map[*ssa.Global]string
	names     map[string]bool
	fields    map[string]bool
	flow      floatFlow
	functions strings.Builder
	problems  []error
	reported  map[string]bool
}

// NewUnit returns an empty Unit.
func (p *Program) NewUnit() *Unit {
	u := &Unit{
		program: p, instances: map[instance]*translated{}, globals: map[*ssa.Global]string{},
		names: map[string]bool{}, fields: map[string]bool{}, flow: newFloatFlow(), reported: map[string]bool{},
	}
	u.types.unit, u.types.bytes = u, map[string]int64{}
	return u
}

// A Function describes a translated function.
type Function struct {
	Name       string
	Parameters []string // C types, receiver first; of a pointer to a local, what it points to
	Result     string
	Context    bool // a pointer to a pr_context precedes the parameters
	frame      frame
}

// Add translates a function. Its pointer arguments must point to the caller's
// local variables, and its slices to device memory. The error joins all that is
// refused, and after it the Unit's C must not be used.
func (u *Unit) Add(f *types.Func) (Function, error) {
	return u.add(u.program.function(f), func(_ int, t types.Type) bool { return isPointer(t) })
}

// AddKernel is Add for a function of which only the first argument points to a local.
// It refuses local variables beyond MaxLocalBytes.
func (u *Unit) AddKernel(f *types.Func) (Function, error) {
	added, err := u.add(u.program.function(f), func(i int, _ types.Type) bool { return i == 0 })
	return added, errors.Join(err, added.frame.check(u.program))
}

// AddMethod is Add for a method of a named type or a pointer to one.
func (u *Unit) AddMethod(receiver types.Type, name string) (Function, error) {
	named := receiver
	if isPointer(named) {
		named = pointee(named)
	}
	pkg := types.Unalias(named).(*types.Named).Obj().Pkg()
	u.program.ssa.Package(pkg).Build()
	return u.add(u.program.ssa.LookupMethod(receiver, pkg, name), func(_ int, t types.Type) bool { return isPointer(t) })
}

// AddType defines a type and returns its name in C.
func (u *Unit) AddType(t types.Type) (string, error) { return u.types.name(t) }

func (p *Program) function(f *types.Func) *ssa.Function {
	p.ssa.Package(f.Pkg()).Build()
	return p.ssa.FuncValue(f)
}

func (u *Unit) add(fn *ssa.Function, isLocal func(i int, t types.Type) bool) (added Function, err error) {
	arguments := make([]argument, len(fn.Params))
	for i, parameter := range fn.Params {
		t := parameter.Type()
		if arguments[i].local = isLocal(i, t); arguments[i].local {
			t = pointee(t)
		}
		name, err := u.types.name(t)
		if added.Parameters = append(added.Parameters, name); err != nil {
			u.report(refusal{parameter.Pos(), err.Error()})
		}
	}
	if refused := refusalOf(func() {
		t := u.function(fn, arguments)
		added.Name, added.Result, added.Context, added.frame = t.name, t.resultType, t.usesContext, t.frame
	}); refused != nil {
		u.report(*refused)
	}
	return added, errors.Join(append(u.problems, u.flow.fusedProducts(u.program)...)...)
}

// C returns everything added so far, each definition before its uses.
func (u *Unit) C() string {
	var tables strings.Builder
	for _, t := range u.Tables {
		tables.WriteString(t.Definition)
	}
	return driver.StartOfGo + u.types.definitions.String() + tables.String() + u.functions.String() + driver.EndOfGo
}

// Functions returns the declared functions that have been translated.
func (u *Unit) Functions() (declared []*types.Func) {
	for in := range u.instances {
		declared = append(declared, in.fn.Object().(*types.Func).Origin())
	}
	return declared
}

// Variables returns the package variables that are taken for constants.
func (u *Unit) Variables() (declared []types.Object) {
	for global := range u.globals {
		declared = append(declared, global.Object())
	}
	return declared
}

// Fields returns a usercode.FieldKey for each field that is used.
func (u *Unit) Fields() []string { return slices.Sorted(maps.Keys(u.fields)) }

var (
	notIdentifier = regexp.MustCompile(`[^A-Za-z0-9]+`)
	importPath    = regexp.MustCompile(`[\w.\-/]+/`)
)

// uniqueName makes a C identifier from a hint.
func (u *Unit) uniqueName(hint string) string {
	const longest = 80
	hint = notIdentifier.ReplaceAllString(importPath.ReplaceAllString(hint, ""), "_")
	base := u.Prefix + strings.Trim(hint[:min(len(hint), longest)], "_")
	name := base
	for n := 2; u.names[name]; n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	u.names[name] = true
	return name
}
