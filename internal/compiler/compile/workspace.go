package compile

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

// A workspace is the packages that a run concerns.
type workspace struct {
	all     []*packages.Package // sorted, with those that generated files will import
	targets map[string]*target  // by import path
	chosen  []*target           // whose generated files are rewritten
}

// find reads only syntax, since a package may not compile until it has its launchers.
func (j Job) find() (*workspace, error) {
	patterns := j.Patterns
	if j.Fix {
		older, err := olderPackages(j.Dir)
		if err != nil {
			return nil, err
		}
		patterns = slices.Concat(patterns, older)
	}
	mode := packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	roots, err := packages.Load(&packages.Config{Mode: mode, Dir: j.Dir}, append(slices.Clone(patterns), gpuPath)...)
	if err != nil {
		return nil, err
	}
	w := &workspace{targets: map[string]*target{}}
	w.all = slices.SortedFunc(packages.Postorder(roots), func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	roots = slices.DeleteFunc(roots, func(pkg *packages.Package) bool { return pkg.PkgPath == gpuPath })
	var problems []error
	for pkg := range packages.Postorder(roots) {
		t, isRoot := &target{Package: pkg}, slices.Contains(roots, pkg)
		switch {
		case isRoot && len(pkg.GoFiles) == 0:
			for _, problem := range pkg.Errors {
				problems = append(problems, errors.New(problem.Msg))
			}
		case isRoot || isEditable(pkg) && t.has(usercode.GoFile):
			problems = append(problems, t.read())
			if len(t.kernels) > 0 || t.has(usercode.GoFile) || t.has(usercode.CodeFile) {
				if w.targets[pkg.PkgPath] = t; isRoot {
					w.chosen = append(w.chosen, t)
				}
			}
		}
	}
	if err := errors.Join(problems...); err != nil || len(w.chosen) > 0 {
		return w, err
	}
	return nil, fmt.Errorf("no function in %s is marked %s, outside of tests", strings.Join(j.Patterns, " "), directive)
}

// olderPackages returns those of the main module whose generated files this version of the library does not take.
func olderPackages(dir string) (paths []string, err error) {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles, Dir: dir}, "work")
	for _, pkg := range all {
		t := &target{Package: pkg}
		_, problem := t.oldBundle()
		if problem != nil && t.has(usercode.CodeFile) || slices.ContainsFunc(t.oldEmbedded(), func(name string) bool { return !usercode.IsDeviceName(name) }) {
			paths = append(paths, pkg.PkgPath)
		}
	}
	return paths, err
}

// choose adds a package that kernels use, whose device files its own GoFile must embed.
func (w *workspace) choose(pkg *packages.Package) error {
	t := w.targets[pkg.PkgPath]
	if slices.Contains(w.chosen, t) {
		return nil
	}
	if text, _ := os.ReadFile(pkg.Module.GoMod); !strings.Contains(string(text), translate.Module) {
		return fmt.Errorf("kernels call package %s, which needs a %s that imports parand; in %s, run go get %s",
			pkg.PkgPath, usercode.GoFile, pkg.Module.Dir, translate.Module)
	}
	if t == nil {
		t = &target{Package: pkg, names: pkg.Types.Scope().Names()}
		w.targets[pkg.PkgPath] = t
	}
	w.chosen = append(w.chosen, t)
	return nil
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// isEditable reports whether a package is in a folder of the user's. One from
// a downloaded or vendored module is fixed by its version.
func isEditable(pkg *packages.Package) bool { return pkg.Module != nil && versionOf(pkg.Module) == "" }

func versionOf(m *packages.Module) string {
	switch {
	case m.Replace == nil:
		return m.Version
	case m.Replace.Version != "" || m.Dir == "": // or a folder, but vendored
		return m.Replace.Path + " " + m.Replace.Version
	}
	return ""
}
