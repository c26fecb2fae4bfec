// Package translate turns Go functions into C that computes the same bits.
//
// It works on go/ssa with generics instantiated, so multiple results and control
// flow need no thought here. The subset is numbers, arrays,
// structs, pointers, slices that are only indexed, and static calls without
// recursion. Anything else is refused with its file and line.
//
// The C has no run-time checks: the Go must not index out of range, divide by
// zero, or convert a float to an integer type that cannot hold it. Nor may it
// read a variable in the same expression as a call that changes it: Go leaves that
// order open, and its compiler chooses otherwise than go/ssa.
package translate

import (
	_ "embed"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
)

// Prelude must precede the C of a Unit.
//
//go:embed prelude.h
var Prelude string

// A Program is Go source, loaded for translation.
type Program struct {
	ssa      *ssa.Program
	packages map[string]*packages.Package // by import path
}

// Load loads the packages that the patterns name, seen from dir, and all they import.
func Load(dir string, patterns ...string) (*Program, error) {
	roots, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Dir: dir}, patterns...)
	if err != nil {
		return nil, err
	}
	p := &Program{packages: map[string]*packages.Package{}}
	var problems []error
	for pkg := range packages.Postorder(roots) {
		p.packages[pkg.PkgPath] = pkg
		for _, problem := range pkg.Errors {
			problems = append(problems, problem)
		}
	}
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	p.ssa, _ = ssautil.AllPackages(roots, ssa.InstantiateGenerics)
	return p, nil
}

// Scope returns the declarations of a loaded package.
func (p *Program) Scope(path string) *types.Scope { return p.packages[path].Types.Scope() }

func (p *Program) errorAt(pos token.Pos, format string, args ...any) error {
	return fmt.Errorf("%s: %s", p.ssa.Fset.Position(pos), fmt.Sprintf(format, args...))
}

// A Unit collects translated functions with the types and functions they use.
type Unit struct {
	program   *Program
	types     typeTable
	instances map[instance]string // "" while being translated
	names     map[string]bool
	functions strings.Builder
}

// NewUnit returns an empty Unit.
func (p *Program) NewUnit() *Unit {
	u := &Unit{program: p, instances: map[instance]string{}, names: map[string]bool{}}
	u.types.uniqueName = u.uniqueName
	return u
}

// A refusal unwinds the translation to Unit.Add.
type refusal struct{ error }

// A Function describes a translated function.
type Function struct {
	Name       string
	Parameters []string // C types, receiver first; of a pointer, what it points to
	Result     string
	Calls      []string // the Go names of the functions that its own body calls
}

// Add translates a function. Its pointer arguments must point to the caller's
// local variables. After an error the Unit must not be used.
func (u *Unit) Add(f *types.Func) (Function, error) {
	u.program.ssa.Package(f.Pkg()).Build()
	return u.add(u.program.ssa.FuncValue(f))
}

// AddMethod is Add for a method of a named type or a pointer to one.
func (u *Unit) AddMethod(receiver types.Type, name string) (Function, error) {
	named := receiver
	if isPointer(named) {
		named = pointee(named)
	}
	pkg := types.Unalias(named).(*types.Named).Obj().Pkg()
	u.program.ssa.Package(pkg).Build()
	return u.add(u.program.ssa.LookupMethod(receiver, pkg, name))
}

// AddType defines a type and returns its name in C.
func (u *Unit) AddType(t types.Type) (string, error) { return u.types.name(t) }

func (u *Unit) add(fn *ssa.Function) (added Function, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			err = r.error
		default:
			panic(r)
		}
	}()
	added.Name = u.function(instance{fn: fn})
	for _, parameter := range fn.Params {
		t := parameter.Type()
		if isPointer(t) {
			t = pointee(t)
		}
		added.Parameters = append(added.Parameters, u.types.mustName(t))
	}
	added.Result = u.types.mustName(fn.Signature.Results())
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			if call, ok := instruction.(*ssa.Call); ok {
				added.Calls = append(added.Calls, call.Call.Value.Name())
			}
		}
	}
	return added, nil
}

// C returns everything added so far, each definition before its uses.
func (u *Unit) C() string { return u.types.definitions.String() + u.functions.String() }

var (
	notIdentifier = regexp.MustCompile(`[^A-Za-z0-9]+`)
	importPath    = regexp.MustCompile(`[\w.\-/]+/`)
)

// uniqueName makes a C identifier from a hint.
func (u *Unit) uniqueName(hint string) string {
	hint = importPath.ReplaceAllString(hint, "")
	base := strings.Trim(notIdentifier.ReplaceAllString(hint, "_"), "_")
	name := base
	for n := 2; u.names[name]; n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	u.names[name] = true
	return name
}
