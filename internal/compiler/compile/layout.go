package compile

import (
	"encoding/binary"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

// A launch works out the same layouts and digests by reflection, in bundle/reflected.go.

func layoutOf(k *usercode.Kernel, t types.Type) string {
	return usercode.Digest([]byte(describe(k, t, nil)))
}

func describe(k *usercode.Kernel, t types.Type, enclosing []types.Type) string {
	if slices.ContainsFunc(enclosing, func(outer types.Type) bool { return types.Identical(outer, t) }) {
		return "again"
	}
	enclosing = append(enclosing, t)
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		return "*" + describe(k, u.Elem(), enclosing)
	case *types.Slice:
		return "[]" + describe(k, u.Elem(), enclosing)
	case *types.Array:
		return fmt.Sprintf("[%d]%s", u.Len(), describe(k, u.Elem(), enclosing))
	case *types.Struct:
		text := fmt.Sprint("{", translate.Sizeof(t))
		for i := range u.NumFields() {
			if key := translate.FieldKey(u, i); k.Uses(key) {
				text += " " + key + ":" + describe(k, u.Field(i).Type(), enclosing)
			}
		}
		return text + "}"
	case *types.Basic:
		if u.Kind() <= types.Float64 {
			return types.Typ[u.Kind()].Name() // which is never byte or rune
		}
	}
	return "other"
}

// recordTables lists the user's package variables of which a kernel has a copy.
func (t *target) recordTables(k *usercode.Kernel, program *translate.Program, own *packages.Package, variables []types.Object) {
	slices.SortFunc(variables, func(a, b types.Object) int { return strings.Compare(a.String(), b.String()) })
	for _, variable := range variables {
		pkg := program.Packages[variable.Pkg().Path()]
		if program.Origin(variable.Pkg()) != translate.User {
			continue
		}
		name := nameIn(own, variable.Pkg(), variable.Name())
		if pkg == own || !isEditable(pkg) { // else its own GoFile registers it
			if pkg != own && (!variable.Exported() || !canImport(own, pkg.PkgPath)) {
				continue // only its module can change it, and that is fixed by its version
			}
			if !slices.Contains(t.tables, variable) {
				t.tables, t.bundle.Watched = append(t.tables, variable), append(t.bundle.Watched, name)
			}
		}
		k.Tables = append(k.Tables, usercode.Table{Name: name, Digest: tableDigest(k, program, variable)})
	}
}

func canImport(importer *packages.Package, path string) bool {
	parent, _, isInternal := strings.Cut(path+"/", "/internal/")
	return importer.Imports[path] != nil || !isInternal || strings.HasPrefix(importer.PkgPath+"/", parent+"/") && strings.Count(path, "/internal") == 1
}

// tableDigest takes a variable that the translator has accepted.
func tableDigest(k *usercode.Kernel, program *translate.Program, variable types.Object) string {
	value, info := program.Initializer(variable)
	if types.IsInterface(variable.Type()) { // errors.New of a constant
		return usercode.Digest([]byte(constant.StringVal(info.Types[ast.Unparen(value).(*ast.CallExpr).Args[0]].Value)))
	}
	return usercode.Digest(appendNumbers(nil, k, info, variable.Type(), value))
}

// appendNumbers takes a nil e for zero.
func appendNumbers(to []byte, k *usercode.Kernel, info *types.Info, t types.Type, e ast.Expr) []byte {
	composite, isGiven := ast.Unparen(e).(*ast.CompositeLit)
	if !isGiven {
		composite = new(ast.CompositeLit)
	}
	var number uint64
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for i, field := range translate.FieldValues(u, composite) {
			if u.Field(i).Name() != "_" && k.Uses(translate.FieldKey(u, i)) {
				to = appendNumbers(to, k, info, u.Field(i).Type(), field)
			}
		}
		return to
	case *types.Array:
		elements := translate.Elements(composite, info)
		for _, element := range append(elements, make([]ast.Expr, int(u.Len())-len(elements))...) {
			to = appendNumbers(to, k, info, u.Elem(), element)
		}
		return to
	case *types.Slice:
		if n := len(translate.Elements(composite, info)); isGiven {
			return appendNumbers(binary.LittleEndian.AppendUint64(to, uint64(n)+1), k, info, types.NewArray(u.Elem(), int64(n)), e)
		}
	case *types.Basic:
		number = bitsOf(info.Types[e].Value, u)
	}
	return binary.LittleEndian.AppendUint64(to, number)
}

func bitsOf(value constant.Value, t *types.Basic) uint64 {
	switch {
	case value == nil:
	case t.Kind() == types.Bool && constant.BoolVal(value):
		return 1
	case t.Kind() == types.Float32:
		single, _ := constant.Float32Val(constant.ToFloat(value))
		return math.Float64bits(float64(single))
	case t.Kind() == types.Float64:
		double, _ := constant.Float64Val(constant.ToFloat(value))
		return math.Float64bits(double)
	case t.Info()&types.IsUnsigned != 0:
		unsigned, _ := constant.Uint64Val(constant.ToInt(value))
		return unsigned
	case t.Info()&types.IsInteger != 0:
		signed, _ := constant.Int64Val(constant.ToInt(value))
		return uint64(signed)
	}
	return 0
}
