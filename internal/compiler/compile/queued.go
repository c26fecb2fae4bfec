package compile

import (
	"errors"
	"fmt"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

// parametersOf returns those of a kernel after its thread.
func (t *target) parametersOf(program *translate.Program, kernel string) []*types.Var {
	function, _ := program.Packages[t.PkgPath].Types.Scope().Lookup(kernel).(*types.Func)
	if function == nil || function.Signature().Params().Len() == 0 {
		return nil
	}
	return slices.Collect(function.Signature().Params().Variables())[1:]
}

// sortQueued finds the kernels whose results may have to be copied back. Their launch
// must wait, so they get no launcher that only queues. It refuses a call of such a launcher.
func (t *target) sortQueued(program *translate.Program) error {
	pkg := program.Packages[t.PkgPath]
	t.waiting = map[string]bool{}
	var problems []error
	for _, k := range t.kernels {
		parameters := t.parametersOf(program, k.Name.Name)
		i := slices.IndexFunc(parameters, func(p *types.Var) bool {
			_, isBuffer := p.Type().(*types.Slice)
			return !isBuffer && isCopiedBack(p.Type())
		})
		if t.waiting[k.Name.Name] = i >= 0; i < 0 {
			continue
		}
		queuer := pkg.Types.Scope().Lookup(launcherName("queue", k.Name.Name))
		if queuer == nil || filepath.Base(pkg.Fset.File(queuer.Pos()).Name()) != usercode.GoFile {
			continue
		}
		var uses []string
		for _, importer := range program.Packages {
			for use, object := range importer.TypesInfo.Uses {
				if object == queuer {
					uses = append(uses, pkg.Fset.Position(use.Pos()).String())
				}
			}
		}
		for _, use := range slices.Sorted(slices.Values(uses)) {
			problems = append(problems, fmt.Errorf("%s: kernel %s cannot be queued, since parameter %s is copied back from the device; pass it by value or in a buffer, or call %s",
				use, k.Name.Name, parameters[i].Name(), launcherName("launch", k.Name.Name)))
		}
	}
	return errors.Join(problems...)
}

// isCopiedBack reports whether a value points to anything but the library's distributions and the like, which never change.
func isCopiedBack(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		return !isImmutable(u.Elem())
	case *types.Slice:
		return true
	case *types.Array:
		return isCopiedBack(u.Elem())
	case *types.Struct:
		return !isImmutable(t) && slices.ContainsFunc(slices.Collect(u.Fields()), func(field *types.Var) bool { return isCopiedBack(field.Type()) })
	}
	return false
}

func isImmutable(t types.Type) bool {
	named, _ := types.Unalias(t).(*types.Named)
	_, isStruct := t.Underlying().(*types.Struct)
	return isStruct && named != nil && usercode.HasImmutableTypes(named.Obj().Pkg().Path())
}
