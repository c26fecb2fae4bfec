package translate

import (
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

// Module is the path of the library.
const Module = "github.com/parand-go/parand"

// A Program is Go source, loaded for translation.
type Program struct {
	Fset     *token.FileSet
	Packages map[string]*packages.Package // by import path

	ssa  *ssa.Program
	uses map[ssa.Value][]ssa.Instruction // of package variables and functions; see indexUses
}

// Load loads the packages that the patterns name, seen from dir, and all they
// import. overlay replaces or adds files, by absolute path.
func Load(dir string, overlay map[string][]byte, patterns ...string) (*Program, error) {
	config := &packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: dir, Overlay: overlay, Fset: token.NewFileSet()}
	roots, err := packages.Load(config, patterns...)
	if err != nil {
		return nil, err
	}
	p := &Program{Fset: config.Fset, Packages: map[string]*packages.Package{}}
	var problems []error
	for pkg := range packages.Postorder(roots) {
		p.Packages[pkg.PkgPath] = pkg
		for _, problem := range pkg.Errors {
			if strings.Contains(problem.Msg, "does not satisfy kernel.AtomicInteger") {
				problem.Msg += "; for floats use a kernel.Sum, whose result does not depend on the order of threads"
			}
			problems = append(problems, problem)
		}
	}
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	p.ssa, _ = ssautil.AllPackages(roots, ssa.InstantiateGenerics)
	return p, nil
}

// Library returns a declaration of the library, such as "dist.Normal" or
// "internal/sequence/philox.Block".
func (p *Program) Library(name string) types.Object {
	pkg, name, _ := strings.Cut(name, ".")
	if p.Packages[Module+"/"+pkg] == nil { // in another version of the library
		return nil
	}
	return p.Packages[Module+"/"+pkg].Types.Scope().Lookup(name)
}

// An Origin says whose code a package is.
type Origin int

// The origins.
const (
	User Origin = iota
	Library
	Standard
)

// libraryFolder leaves out the packages that have kernels of their own.
var libraryFolder = regexp.MustCompile(`^((curand|dist|engine|gpu|kernel|pmath|qmc|sample)/|(curand/internal|internal/(core|numeric|sequence|job|backend))/\w+/)?$`)

// Origin returns whose code a package is. The library's examples count as a user's.
func (p *Program) Origin(pkg *types.Package) Origin {
	within, inModule := strings.CutPrefix(pkg.Path()+"/", Module+"/")
	switch {
	case p.Packages[pkg.Path()].Module == nil:
		return Standard
	case inModule && libraryFolder.MatchString(within):
		return Library
	}
	return User
}

func (p *Program) errorAt(pos token.Pos, format string, args ...any) error {
	return fmt.Errorf("%s: %s", p.Fset.Position(pos), fmt.Sprintf(format, args...))
}
