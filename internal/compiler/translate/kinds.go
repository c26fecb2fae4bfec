package translate

import (
	"go/types"
	"slices"
)

func basicInfo(t types.Type) types.BasicInfo {
	if basic, ok := t.Underlying().(*types.Basic); ok {
		return basic.Info()
	}
	return 0
}

func isFloat(t types.Type) bool    { return basicInfo(t)&types.IsFloat != 0 }
func isInteger(t types.Type) bool  { return basicInfo(t)&types.IsInteger != 0 }
func isUnsigned(t types.Type) bool { return basicInfo(t)&types.IsUnsigned != 0 }
func isString(t types.Type) bool   { return basicInfo(t)&types.IsString != 0 }
func isError(t types.Type) bool    { return types.Identical(t, types.Universe.Lookup("error").Type()) }

func isEmpty(t types.Type) bool {
	_, isTuple := t.(*types.Tuple)
	return !isTuple && basicInfo(t) == 0 && sizes.Sizeof(t) == 0
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func isSlice(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}

// pointee returns what a pointer points to, or the element of a slice or array.
func pointee(t types.Type) types.Type {
	return t.Underlying().(interface{ Elem() types.Type }).Elem()
}

// arrayOf returns the array that t is or points to, or nil.
func arrayOf(t types.Type) *types.Array {
	if isPointer(t) {
		t = pointee(t)
	}
	array, _ := t.Underlying().(*types.Array)
	return array
}

// parts returns the types of a value's fields or elements.
func parts(t types.Type) (list []types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Array:
		list = append(list, t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			list = append(list, field.Type())
		}
	case *types.Tuple:
		for result := range t.Variables() {
			list = append(list, result.Type())
		}
	}
	return list
}

func holdsPointers(t types.Type) bool {
	return isPointer(t) || isSlice(t) || slices.ContainsFunc(parts(t), holdsPointers)
}

// IsPlain reports whether a type is made of numbers and booleans alone.
func IsPlain(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Array, *types.Struct:
		return !slices.ContainsFunc(parts(t), func(part types.Type) bool { return !IsPlain(part) })
	}
	return basicInfo(t)&(types.IsNumeric|types.IsBoolean) != 0
}

// contains reports whether a value of type outer has one of type inner inside it.
func contains(outer, inner types.Type) bool {
	return slices.ContainsFunc(parts(outer), func(part types.Type) bool {
		return types.Identical(part.Underlying(), inner.Underlying()) || contains(part, inner)
	})
}
