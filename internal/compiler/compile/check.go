package compile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

// needsLaunchers reports whether any package has generated files or calls a launcher. If
// none does, the kernels run only through kernel.Run, and may be in any file.
func (w *workspace) needsLaunchers(program *translate.Program) bool {
	return slices.ContainsFunc(w.chosen, func(t *target) bool {
		return t.has(usercode.GoFile) || t.has(usercode.CodeFile) || callsLauncher(program.Packages[t.PkgPath])
	})
}

func callsLauncher(pkg *packages.Package) bool {
	isGenerated := func(name string) bool { return filepath.Base(name) == usercode.GoFile }
	for use, object := range pkg.TypesInfo.Uses {
		if file := pkg.Fset.File(object.Pos()); file != nil && isGenerated(file.Name()) && !isGenerated(pkg.Fset.File(use.Pos()).Name()) {
			return true
		}
	}
	return false
}

// check says what is stale in the generated files. As for a launch, code from an earlier version of the library is not.
func (t *target) check(program *translate.Program) error {
	stale := func(name, why string) error {
		return fmt.Errorf("%s: %s; run go tool parand-compile", filepath.Join(t.Dir, name), why)
	}
	if len(t.kernels) > 0 {
		old, err := t.oldBundle()
		if errors.Is(err, os.ErrNotExist) {
			return stale(usercode.CodeFile, "the file is missing")
		} else if err != nil {
			return stale(usercode.CodeFile, err.Error())
		}
		var problems []error
		for _, k := range t.bundle.Kernels {
			if !t.isCurrent(program, old, k) {
				problems = append(problems, stale(usercode.CodeFile, "kernel "+k.Name+" is out of date"))
			}
		}
		if t.bundle.Stamp = old.Stamp; problems != nil {
			return errors.Join(problems...)
		}
	}
	var want []byte
	if len(t.embedded) > 0 {
		var err error
		if want, err = t.goFile(true); err != nil {
			return err
		}
	}
	if got, _ := os.ReadFile(filepath.Join(t.Dir, usercode.GoFile)); strings.ReplaceAll(string(got), "\r\n", "\n") != string(want) {
		return stale(usercode.GoFile, "the file is out of date")
	}
	return nil
}

func (t *target) isCurrent(program *translate.Program, old *usercode.Bundle, k usercode.Kernel) bool {
	i := slices.IndexFunc(old.Kernels, func(made usercode.Kernel) bool { return made.Name == k.Name })
	if i < 0 {
		return false
	}
	made := &old.Kernels[i]
	if !reflect.DeepEqual(made.Declarations, k.Declarations) || !slices.Equal(made.Modules, k.Modules) {
		return false
	}
	for i, parameter := range t.parametersOf(program, k.Name) {
		if layoutOf(made, parameter.Type()) != made.Parameters[i].Layout {
			return false
		}
	}
	return true
}
