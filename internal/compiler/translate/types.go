package translate

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// sizes is the layout on every 64-bit host, which is all that GPU drivers have.
var sizes = types.SizesFor("gc", "amd64")

// Sizeof returns the size of a type, in Go and in C.
func Sizeof(t types.Type) int64 { return sizes.Sizeof(t) }

var basicNames = map[types.BasicKind]string{
	types.Bool: "pr_bool", types.UntypedBool: "pr_bool",
	types.Int8: "pr_i8", types.Int16: "pr_i16", types.Int32: "pr_i32", types.Int64: "pr_i64",
	types.Uint8: "pr_u8", types.Uint16: "pr_u16", types.Uint32: "pr_u32", types.Uint64: "pr_u64",
	types.Int: "pr_i64", types.UntypedInt: "pr_i64", types.Uint: "pr_u64", types.Uintptr: "pr_u64",
	types.Float32: "float", types.Float64: "double",
}

// A typeTable defines a C type with Go's layout for each Go type. Arrays become
// structs, so that they are values as in Go. Pointers and slices inside a value
// always refer to device memory.
type typeTable struct {
	unit        *Unit
	defined     typeutil.Map // *cType by underlying type, since those convert freely
	localSlices typeutil.Map // names by element type
	definitions strings.Builder
	bytes       map[string]int64 // of each array, struct and tuple, by its name in C
}

type cType struct {
	name    string   // "" while being defined
	members []member // of a struct
	equal   string   // the function that compares two, once it is needed
}

// A member is a field of a struct, or filler for padding or for a field that has no
// translation.
type member struct {
	declaration string
	field       int // −1 for filler
}

func packageName(p *types.Package) string { return p.Name() }

// valueName is name for a type that is never in memory, and so needs no layout.
func (tt *typeTable) valueName(t types.Type) (string, error) {
	if isError(t) {
		return "pr_error", nil
	}
	if tuple, ok := t.(*types.Tuple); ok {
		switch tuple.Len() {
		case 0:
			return "void", nil
		case 1:
			return tt.valueName(tuple.At(0).Type())
		}
	}
	return tt.name(t)
}

func (tt *typeTable) name(t types.Type) (string, error) {
	if basic, ok := t.Underlying().(*types.Basic); ok && basicNames[basic.Kind()] != "" {
		return basicNames[basic.Kind()], nil
	}
	if c := tt.find(t); c != nil {
		if c.name == "" {
			return "", fmt.Errorf("type %s refers to itself; link by index into a slice", types.TypeString(t, packageName))
		}
		return c.name, nil
	}
	c := new(cType)
	tt.defined.Set(t.Underlying(), c)
	err := tt.define(c, t)
	if err != nil {
		tt.defined.Delete(t.Underlying())
	}
	return c.name, err
}

func (tt *typeTable) find(t types.Type) *cType {
	c, _ := tt.defined.At(t.Underlying()).(*cType)
	return c
}

func (tt *typeTable) define(c *cType, t types.Type) error {
	hint := strings.ReplaceAll(types.TypeString(t, packageName), "[]", "slice ")
	var body string
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		element, err := tt.name(u.Elem())
		c.name = element + " PR_GLOBAL *"
		return err
	case *types.Struct:
		c.members = tt.layOut(u)
		for _, m := range c.members {
			body += " " + m.declaration + ";"
		}
	case *types.Array:
		element, err := tt.name(u.Elem())
		if err != nil {
			return err
		}
		if body = fmt.Sprintf(" %s at[%d];", element, u.Len()); strings.HasPrefix(hint, "[") {
			hint = "array " + hint
		}
	case *types.Slice:
		element, err := tt.name(u.Elem())
		if err != nil {
			return err
		}
		body = sliceBody(element + " PR_GLOBAL")
	case *types.Tuple:
		hint = "results"
		var bytes int64
		for i := range u.Len() {
			result, err := tt.valueName(u.At(i).Type())
			if err != nil {
				return err
			}
			hint += " " + types.TypeString(u.At(i).Type(), packageName)
			body += fmt.Sprintf(" %s r%d;", result, i)
			bytes += tt.bytes[result]
		}
		c.name = tt.typedef(hint, body)
		tt.bytes[c.name] = bytes
		return nil
	default:
		return fmt.Errorf("type %s cannot be translated; %s", types.TypeString(t, packageName), adviceForType(t))
	}
	if isEmpty(t) {
		c.name = tt.typedef(hint, " char empty;")
		return nil
	}
	c.name = tt.typedef(hint, body)
	if !isSlice(t) {
		tt.bytes[c.name] = sizes.Sizeof(t)
	}
	fmt.Fprintf(&tt.definitions, "PR_ASSERT_SIZE(%s, %d);\n", c.name, sizes.Sizeof(t))
	return nil
}

func sliceBody(element string) string { return " " + element + " *at; pr_i64 len, cap;" }

func (tt *typeTable) typedef(hint, body string) string {
	name := tt.unit.uniqueName(hint)
	fmt.Fprintf(&tt.definitions, "typedef struct {%s } %s;\n", body, name)
	return name
}

// localSlice returns the type of a slice of a local array.
func (tt *typeTable) localSlice(element types.Type, elementName string) string {
	if tt.localSlices.At(element) == nil {
		tt.localSlices.Set(element, tt.typedef("local slice "+elementName, sliceBody(elementName)))
	}
	return tt.localSlices.At(element).(string)
}

// layOut leaves out the fields that C cannot have, and those of the standard
// library's structs that hide parts, which change between releases.
func (tt *typeTable) layOut(s *types.Struct) (members []member) {
	var end int64
	// NVRTC merges the stores to small fields across padding that it has added itself, and so misplaces them.
	spellsPadding := s.NumFields() > 0 && tt.unit.program.Origin(s.Field(0).Pkg()) != Library
	fillUpTo := func(offset, alignment int64) {
		if (end+alignment-1)/alignment*alignment < offset || spellsPadding && end < offset {
			bounds := end | offset | sizes.Alignof(s) | 4
			unit := bounds & -bounds
			members = append(members, member{fmt.Sprintf("pr_u%d filler%d[%d]", 8*unit, end, (offset-end)/unit), -1})
		}
	}
	alignment := int64(1)
	for i, offset := range offsets(s) {
		t := s.Field(i).Type()
		if isEmpty(t) || tt.isStandardsOwn(t) {
			continue
		}
		if name, err := tt.name(t); err == nil {
			fillUpTo(offset, sizes.Alignof(t))
			members = append(members, member{name + " " + fieldName(s, i), i})
			end, alignment = offset+sizes.Sizeof(t), max(alignment, sizes.Alignof(t))
		}
	}
	fillUpTo(sizes.Sizeof(s), alignment)
	if alignment < sizes.Alignof(s) && len(members) > 0 {
		members[0].declaration += fmt.Sprintf(" PR_ALIGN(%d)", sizes.Alignof(s))
	}
	return members
}

func (tt *typeTable) isStandardsOwn(t types.Type) bool {
	if isPointer(t) {
		t = pointee(t)
	}
	named, _ := types.Unalias(t).(*types.Named)
	s, isStruct := t.Underlying().(*types.Struct)
	if !isStruct || named == nil || tt.unit.program.Origin(named.Obj().Pkg()) != Standard {
		return false
	}
	return !IsPlain(t) || slices.ContainsFunc(slices.Collect(s.Fields()), func(field *types.Var) bool { return !field.Exported() })
}

func (c *cType) has(field int) bool {
	return slices.ContainsFunc(c.members, func(m member) bool { return m.field == field })
}

func offsets(s *types.Struct) []int64 { return sizes.Offsetsof(slices.Collect(s.Fields())) }

// fieldName has a prefix, since a Go field may be named like a C keyword or macro.
func fieldName(s *types.Struct, i int) string {
	if name := s.Field(i).Name(); name != "_" && notIdentifier.ReplaceAllString(name, "_") == name {
		return "f_" + name
	}
	return fmt.Sprintf("f%d", i)
}
