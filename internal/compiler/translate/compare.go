package translate

import (
	"fmt"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// compare returns == or != of anything but numbers and booleans.
func (f *function) compare(v *ssa.BinOp) string {
	x, y := v.X, v.Y
	if isNil(x) {
		x, y = y, x
	}
	var equal string
	switch t := x.Type(); {
	case isError(t) && isNil(y):
		equal = f.value(x) + ".sites == 0"
	case isError(t):
		f.refuse("an error can only be compared with nil")
	case isSlice(t):
		equal = f.value(x) + ".at == 0"
	case isPointer(t) && isNil(y):
		equal = f.value(x) + " == 0"
	case isPointer(t) && f.isLocal(x) != f.isLocal(y):
		equal = fmt.Sprintf("%s == 0 && %s == 0", f.value(x), f.value(y))
	default:
		equal = f.equal(t, f.value(x), f.value(y))
	}
	if v.Op == token.NEQ {
		return "!(" + equal + ")"
	}
	return equal
}

func (f *function) equal(t types.Type, x, y string) string {
	name := f.typeName(t)
	if isEmpty(t) {
		return "1"
	}
	if basicInfo(t) != 0 || isPointer(t) {
		return x + " == " + y
	}
	c := f.unit.types.find(t)
	if c.equal == "" {
		var body string
		switch u := t.Underlying().(type) {
		case *types.Array:
			body = fmt.Sprintf("\tfor (pr_i64 i = 0; i < %d; i++) if (!(%s)) return 0;\n", u.Len(), f.equal(u.Elem(), "a.at[i]", "b.at[i]"))
		case *types.Struct:
			for i := range u.NumFields() {
				if field := u.Field(i); field.Name() != "_" && !isEmpty(field.Type()) {
					member := f.member(t, i)
					body += fmt.Sprintf("\tif (!(%s)) return 0;\n", f.equal(field.Type(), "a."+member, "b."+member))
				}
			}
		}
		c.equal = f.unit.uniqueName("equal " + name)
		fmt.Fprintf(&f.unit.functions, "\nPR_FUNC pr_bool %s(%[2]s a, %[2]s b) {\n%s\treturn 1;\n}\n", c.equal, name, body)
	}
	return fmt.Sprintf("%s(%s, %s)", c.equal, x, y)
}
