package translate

import (
	"fmt"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// sizes is the layout on every 64-bit host, which is all that GPU drivers have.
var sizes = types.SizesFor("gc", "amd64")

var basicNames = map[types.BasicKind]string{
	types.Bool: "pr_bool", types.UntypedBool: "pr_bool",
	types.Int8: "pr_i8", types.Int16: "pr_i16", types.Int32: "pr_i32", types.Int64: "pr_i64",
	types.Uint8: "pr_u8", types.Uint16: "pr_u16", types.Uint32: "pr_u32", types.Uint64: "pr_u64",
	types.Int: "pr_i64", types.UntypedInt: "pr_i64", types.Uint: "pr_u64",
	types.Float32: "float", types.Float64: "double",
}

// A typeTable defines a C type with Go's layout for each Go type. Arrays become
// structs, so that they are values as in Go. Pointers and slices inside a value
// always refer to device memory.
type typeTable struct {
	names       typeutil.Map // "" while being defined
	definitions strings.Builder
	uniqueName  func(hint string) string
}

func packageName(p *types.Package) string { return p.Name() }

// mustName is name for a type that has been translated before.
func (tt *typeTable) mustName(t types.Type) string {
	name, err := tt.name(t)
	if err != nil {
		panic(err)
	}
	return name
}

func (tt *typeTable) name(t types.Type) (string, error) {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		if name, ok := basicNames[t.Kind()]; ok {
			return name, nil
		}
	case *types.Pointer:
		element, err := tt.name(t.Elem())
		return element + " PR_GLOBAL *", err
	case *types.Tuple:
		switch t.Len() {
		case 0:
			return "void", nil
		case 1:
			return tt.name(t.At(0).Type())
		}
	}
	// Types with one underlying type convert freely, so they share a definition.
	if name, seen := tt.names.At(t.Underlying()).(string); seen {
		if name == "" {
			return "", fmt.Errorf("type %s refers to itself", types.TypeString(t, packageName))
		}
		return name, nil
	}
	tt.names.Set(t.Underlying(), "")
	name, err := tt.define(t)
	tt.names.Set(t.Underlying(), name)
	return name, err
}

// A member is one field of a C struct.
type member struct {
	typ        types.Type
	declarator string
}

func (tt *typeTable) define(t types.Type) (string, error) {
	var members []member
	hint := strings.ReplaceAll(types.TypeString(t, packageName), "[]", "slice ")
	if strings.HasPrefix(hint, "[") {
		hint = "array " + hint
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for i := range u.NumFields() {
			members = append(members, member{u.Field(i).Type(), fieldName(u, i)})
		}
	case *types.Array:
		members = []member{{u.Elem(), fmt.Sprintf("at[%d]", u.Len())}}
	case *types.Slice:
		length := types.Typ[types.Int]
		members = []member{{types.NewPointer(u.Elem()), "at"}, {length, "len"}, {length, "cap"}}
	case *types.Tuple:
		hint = "results"
		for i := range u.Len() {
			hint += " " + types.TypeString(u.At(i).Type(), packageName)
			members = append(members, member{u.At(i).Type(), fmt.Sprintf("r%d", i)})
		}
	default:
		return "", fmt.Errorf("type %s cannot be translated; use numbers, arrays, structs and slices", hint)
	}

	var body strings.Builder
	for _, m := range members {
		name, err := tt.name(m.typ)
		if err != nil {
			return "", err
		}
		if sizes.Sizeof(m.typ) == 0 || strings.HasSuffix(m.declarator, "[0]") {
			return "", fmt.Errorf("type %s has a part of size zero, which C lacks", hint)
		}
		fmt.Fprintf(&body, " %s %s;", name, m.declarator)
	}
	if len(members) == 0 {
		body.WriteString(" char empty;")
	}
	name := tt.uniqueName(hint)
	fmt.Fprintf(&tt.definitions, "typedef struct {%s } %s;\n", body.String(), name)
	if _, isTuple := t.(*types.Tuple); !isTuple && len(members) > 0 {
		fmt.Fprintf(&tt.definitions, "PR_ASSERT_SIZE(%s, %d);\n", name, sizes.Sizeof(t))
	}
	return name, nil
}

// fieldName has a prefix, since a Go field may be named like a C keyword or macro.
func fieldName(s *types.Struct, i int) string {
	if name := s.Field(i).Name(); name != "_" && notIdentifier.ReplaceAllString(name, "_") == name {
		return "f_" + name
	}
	return fmt.Sprintf("f%d", i)
}

func basicInfo(t types.Type) types.BasicInfo {
	if basic, ok := t.Underlying().(*types.Basic); ok {
		return basic.Info()
	}
	return 0
}

func isFloat(t types.Type) bool    { return basicInfo(t)&types.IsFloat != 0 }
func isUnsigned(t types.Type) bool { return basicInfo(t)&types.IsUnsigned != 0 }

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func pointee(t types.Type) types.Type { return t.Underlying().(*types.Pointer).Elem() }
