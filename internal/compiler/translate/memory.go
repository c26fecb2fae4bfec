package translate

import (
	"fmt"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/parand-go/parand/internal/backend/usercode"
)

func (f *function) load(v *ssa.UnOp) string {
	if global, ok := v.X.(*ssa.Global); ok && isError(v.Type()) {
		return f.declaredError(global)
	}
	f.checkNotNil(v.X)
	if isEmpty(v.Type()) {
		return f.zero(v.Type(), false)
	}
	if f.noteRead(v); isView(v.X) {
		f.declare(f.typeOf(v), v.Name()+"_copy")
		f.copyElements(v.Name()+"_copy.at", f.firstElement(v.X), v.X)
		return v.Name() + "_copy"
	}
	return "*" + f.value(v.X)
}

func (f *function) store(s *ssa.Store) {
	if isFormatting(s.Addr) {
		return
	}
	f.checkNotNil(s.Addr)
	f.checkWritable(s.Addr)
	if isEmpty(s.Val.Type()) {
		return
	}
	if f.noteStore(s); isView(s.Addr) {
		f.copyElements(f.firstElement(s.Addr), f.stored(s.Val)+".at", s.Addr)
	} else {
		f.statement("*%s = %s;", f.value(s.Addr), f.stored(s.Val))
	}
}

// isView reports whether p points to an array and may have been made from a slice.
// C takes arrays of different lengths not to overlap, so only its elements may be used.
func isView(p ssa.Value) bool {
	switch p.(type) {
	case *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Global:
		return false
	}
	_, ok := pointee(p.Type()).Underlying().(*types.Array)
	return ok
}

func (f *function) copyElements(to, from string, view ssa.Value) {
	f.statement("for (pr_i64 i = 0; i < %d; i++) %s[i] = %s[i];", arrayOf(view.Type()).Len(), to, from)
}

// checkWritable keeps a device's addresses from being copied back to the host.
func (f *function) checkWritable(destination ssa.Value) {
	if !f.isLocal(destination) && holdsPointers(pointee(destination.Type())) {
		f.refuse("a kernel cannot change the pointers and slices in its arguments; keep an index")
	}
}

// FieldKey returns the usercode.FieldKey of a struct's field.
func FieldKey(s *types.Struct, i int) string {
	return usercode.FieldKey(s.Field(i).Name(), uintptr(offsets(s)[i]), uintptr(sizes.Sizeof(s)))
}

// member returns the name in C of a field that is used.
func (f *function) member(t types.Type, i int) string {
	f.typeName(t)
	s := t.Underlying().(*types.Struct)
	field := s.Field(i)
	if !f.unit.types.find(t).has(i) {
		if _, err := f.unit.types.name(field.Type()); err == nil && !f.unit.types.isStandardsOwn(field.Type()) {
			f.refuse("field %s leads back to its own type; link by index into a slice", field.Name())
		}
		f.refuse("field %s has type %s, which cannot be translated; %s", field.Name(), types.TypeString(field.Type(), packageName), adviceForType(field.Type()))
	}
	f.unit.fields[FieldKey(s, i)] = true
	return fieldName(s, i)
}

func (f *function) field(v *ssa.Field) string {
	if isEmpty(v.Type()) {
		return f.zero(v.Type(), false)
	}
	f.unit.flow.read(v, cell{field: v.X.Type().Underlying().(*types.Struct).Field(v.Field).Name(), local: true})
	return f.value(v.X) + "." + f.member(v.X.Type(), v.Field)
}

func (f *function) fieldAddress(v *ssa.FieldAddr) string {
	f.checkNotNil(v.X)
	if isEmpty(pointee(v.Type())) {
		return fmt.Sprintf("(%s)%s", f.typeOf(v), f.value(v.X))
	}
	return "&" + f.value(v.X) + "->" + f.member(pointee(v.X.Type()), v.Field)
}

func (f *function) element(v *ssa.Index) string {
	x := f.value(v.X)
	f.checkIndex(v.X, v.Index)
	if isEmpty(v.X.Type()) {
		return f.zero(v.Type(), false)
	}
	f.unit.flow.read(v, cell{field: anElement, local: true})
	return fmt.Sprintf("%s.at[%s]", x, f.value(v.Index))
}

func (f *function) elementAddress(v *ssa.IndexAddr) string {
	first := f.firstElement(v.X)
	f.checkIndex(v.X, v.Index)
	if isEmpty(pointee(v.Type())) {
		return first
	}
	// The library's slices, and its tables, start a device allocation. Saying that
	// their rows are aligned lets them move 16 bytes at a time.
	load, loaded := v.X.(*ssa.UnOp)
	_, passed := v.X.(*ssa.Parameter)
	whole := isSlice(v.X.Type()) || loaded && load.Op == token.MUL || passed && f.fn.Object().Pkg().Name() == "tables"
	if whole && !f.checked && !f.isLocal(v) && sizes.Sizeof(pointee(v.Type()))%16 == 0 {
		return fmt.Sprintf("PR_ROW(%s, %s, %s)", f.typeOf(v), first, f.value(v.Index))
	}
	return fmt.Sprintf("&%s[%s]", first, f.value(v.Index))
}

// firstElement returns the start of a slice, or of an array that x points to.
func (f *function) firstElement(x ssa.Value) string {
	if isSlice(x.Type()) {
		return f.value(x) + ".at"
	}
	f.checkNotNil(x)
	if array := arrayOf(x.Type()); isEmpty(array) || isView(x) {
		return fmt.Sprintf("((%s)%s)", f.typeIn(types.NewPointer(array.Elem()), f.isLocal(x)), f.value(x))
	}
	return f.value(x) + "->at"
}
