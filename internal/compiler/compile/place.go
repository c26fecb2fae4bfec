package compile

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

// place sets the files that the package embeds, so that a launch can see whether its kernel has changed. Nothing
// else of the source may get into the program, so it refuses device code in other files, and a host's code in these.
func (t *target) place(pkg *packages.Package, used *usage) error {
	problems := []error{checkBuildTags(pkg, used)}
	var forOthers []string // kernels that this run does not see may use them
	if t.isImportable() {
		forOthers = t.oldEmbedded()
	}
	for _, file := range pkg.Syntax {
		path := pathOf(pkg, file)
		device, host := sortPieces(pkg, file, used)
		switch isDeviceFile := usercode.IsDeviceFile(path, file); {
		case len(device) > 0 && !isDeviceFile:
			problems = append(problems, newMove(pkg, file, device, strings.TrimSuffix(path, ".go")+"_kernel.go", device[0],
				"kernels use "+listNames(device)+"; device code must be in a file named kernels.go or *_kernel.go, without build tags"))
		case len(device) > 0 && slices.ContainsFunc(host, piece.launches):
			launcher := host[slices.IndexFunc(host, piece.launches)]
			problems = append(problems, newMove(pkg, file, host, strings.TrimSuffix(strings.TrimSuffix(path, ".go"), "_kernel")+"_host.go", launcher,
				launcher.names[0].Name+" is code for the host, and the source of a device file is embedded in the program; put it in another file"))
		case len(device) > 0 || isDeviceFile && slices.Contains(forOthers, filepath.Base(path)):
			t.embedded = append(t.embedded, filepath.Base(path))
			t.guards.add(pkg, file)
		}
	}
	return errors.Join(problems...)
}

func (t *target) isImportable() bool { return t.Name != "main" }

func listNames(pieces []piece) string {
	const most = 3
	var names []string
	for _, p := range pieces {
		for _, d := range p.names {
			names = append(names, d.Name)
		}
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// sortPieces splits a file's declarations by whether kernels use them.
func sortPieces(pkg *packages.Package, file *ast.File, used *usage) (device, host []piece) {
	for _, p := range piecesOf(pkg, file) {
		if slices.ContainsFunc(p.names, func(d usercode.Declared) bool { return used.objects[pkg.TypesInfo.Defs[d.Ident]] }) {
			device = append(device, p)
		} else {
			host = append(host, p)
		}
	}
	return device, host
}

// launches tells code that only a host runs from a helper that no kernel happens to call.
func (p piece) launches() bool {
	if name := p.names[0].Name; name == "init" || name == "main" && p.pkg.Name == "main" {
		return true
	}
	for n := range ast.Preorder(p.node) {
		name, _ := n.(*ast.Ident)
		function, _ := p.pkg.TypesInfo.Uses[name].(*types.Func)
		if function == nil || function.Pkg() == nil {
			continue
		}
		if path := function.Pkg().Path(); path == translate.Module || path == gpuPath || function.FullName() == translate.Module+"/kernel.Run" ||
			filepath.Base(p.pkg.Fset.Position(function.Pos()).Filename) == usercode.GoFile {
			return true
		}
	}
	return false
}

// checkBuildTags refuses a declaration that other build tags would replace, since a
// program cannot tell which files it was built from.
func checkBuildTags(pkg *packages.Package, used *usage) error {
	names := map[string]bool{}
	for object, d := range used.declarations {
		names[d.Name] = names[d.Name] || d.pkg == pkg && used.objects[object]
	}
	var problems []error
	for _, path := range pkg.IgnoredFiles {
		file, err := parser.ParseFile(pkg.Fset, path, nil, parser.SkipObjectResolution)
		if err != nil || file.Name.Name != pkg.Name || strings.HasSuffix(path, "_test.go") {
			continue
		}
		for _, d := range usercode.DeclaredIn(file) {
			if names[d.Name] {
				problems = append(problems, fmt.Errorf("%s: kernels use %s, which depends on build tags; declare it once, or pass it as an argument",
					pkg.Fset.Position(d.Ident.Pos()), d.Name))
			}
		}
	}
	return errors.Join(problems...)
}
