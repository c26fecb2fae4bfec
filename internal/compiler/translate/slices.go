package translate

import (
	"fmt"
	"go/constant"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// A number is a C expression, for a check that reports it.
type number struct {
	ssa.Value
	text string
}

func (number) Type() types.Type { return types.Typ[types.Int] }
func (n number) Name() string   { return n.text }

// extent returns the "len" or "cap" of a slice, an array or a pointer to one.
func (f *function) extent(x ssa.Value, which string) ssa.Value {
	if array := arrayOf(x.Type()); array != nil {
		return ssa.NewConst(constant.MakeInt64(array.Len()), types.Typ[types.Int])
	}
	return number{text: f.value(x) + "." + which}
}

// exceeds returns a condition that also holds if a is negative.
func (f *function) exceeds(a ssa.Value, operator string, b ssa.Value) string {
	return fmt.Sprintf("(pr_u64)%s %s (pr_u64)%s", f.value(a), operator, f.value(b))
}

func (f *function) checkIndex(x, index ssa.Value) {
	length := f.extent(x, "len")
	if i, n := f.constantOf(index), f.constantOf(length); i != nil && n != nil {
		at, _ := constant.Uint64Val(i)
		if end, _ := constant.Uint64Val(n); constant.Sign(i) >= 0 && at < end {
			return
		}
	}
	const text = "runtime error: index out of range [%d]"
	f.check(f.exceeds(index, ">=", length), text+" with length %d", text, index, length)
}

// slice checks the bounds in Go's order, and with its words.
func (f *function) slice(v *ssa.Slice) {
	const text = "runtime error: slice bounds out of range "
	f.typeOf(v.X)
	first, capacity, limitName := f.firstElement(v.X), f.extent(v.X, "cap"), "capacity"
	if !isSlice(v.X.Type()) {
		limitName = "length"
	}
	check := func(bound, limit ssa.Value, format, ifNegative string) {
		f.check(f.exceeds(bound, ">", limit), text+format, text+ifNegative, bound, limit)
	}
	high, end, third := v.High, v.Max, ""
	switch {
	case end != nil:
		check(end, capacity, "[::%d] with "+limitName+" %d", "[::%d]")
		check(high, end, "[:%d:%d]", "[:%d:]")
		third = ":"
	case high != nil:
		check(high, capacity, "[:%d] with "+limitName+" %d", "[:%d]")
		end = capacity
	default:
		high, end = f.extent(v.X, "len"), capacity
	}
	low := "0"
	if v.Low != nil {
		check(v.Low, high, "[%d:%d"+third+"]", "[%d:"+third+"]")
		low = "(pr_i64)" + f.value(v.Low)
	}
	if v.Low != nil && !isEmpty(pointee(v.Type())) {
		first = fmt.Sprintf("%[2]s ? %[1]s + %[2]s : %[1]s", first, low) // C forbids adding 0 to nil
	}
	f.declare(f.typeOf(v), v.Name())
	f.statement("%[1]s.at = %[2]s; %[1]s.len = (pr_i64)%[4]s - %[3]s; %[1]s.cap = (pr_i64)%[5]s - %[3]s;",
		v.Name(), first, low, f.value(high), f.value(end))
}

func (f *function) sliceAsArray(v *ssa.SliceToArrayPointer) string {
	have, want := f.extent(v.X, "len"), f.extent(v, "len")
	f.check(f.exceeds(want, ">", have),
		"runtime error: cannot convert slice with length %d to array or pointer to array with length %d", "", have, want)
	return fmt.Sprintf("(%s)%s.at", f.typeOf(v), f.value(v.X))
}

// copy goes backwards if the slices might overlap that way.
func (f *function) copy(call *ssa.Call, dst, src ssa.Value) {
	to, from, n := f.value(dst), f.value(src), call.Name()
	f.checkWritable(dst)
	f.noteWrites(call, []access{f.elementsOf(dst)})
	f.unit.flow.crosses = f.unit.flow.crosses || f.isLocal(dst) != f.isLocal(src)
	f.assign(call, fmt.Sprintf("%[1]s.len < %[2]s.len ? %[1]s.len : %[2]s.len", to, from))
	if isEmpty(pointee(dst.Type())) {
		return
	}
	if f.isLocal(dst) == f.isLocal(src) {
		f.statement("if (%[1]s.at > %[2]s.at) for (pr_i64 i = %[3]s; i-- > 0;) %[1]s.at[i] = %[2]s.at[i]; else", to, from, n)
	}
	f.statement("for (pr_i64 i = 0; i < %s; i++) %s.at[i] = %s.at[i];", n, to, from)
}

func (f *function) clear(call *ssa.Call, dst ssa.Value) {
	to := f.value(dst)
	f.checkWritable(dst)
	f.noteWrites(call, []access{f.elementsOf(dst)})
	if !isEmpty(pointee(dst.Type())) {
		f.statement("for (pr_i64 i = 0; i < %[1]s.len; i++) %[1]s.at[i] = %[2]s;", to, f.zero(pointee(dst.Type()), false))
	}
}
