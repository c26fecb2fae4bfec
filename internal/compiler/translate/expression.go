package translate

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math"

	"golang.org/x/tools/go/ssa"
)

// expression returns the C for v, after writing the checks that it needs.
func (f *function) expression(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.BinOp:
		return f.binary(v)
	case *ssa.UnOp:
		return f.unary(v)
	case *ssa.Convert:
		return f.convert(v)
	case *ssa.ChangeType:
		if f.typeName(v.X.Type()) != f.typeName(v.Type()) {
			f.refuse("these types differ in their tags; copy the fields")
		}
		return f.value(v.X)
	case *ssa.Extract:
		return fmt.Sprintf("%s.r%d", f.value(v.Tuple), v.Index)
	case *ssa.Field:
		return f.field(v)
	case *ssa.FieldAddr:
		return f.fieldAddress(v)
	case *ssa.Index:
		return f.element(v)
	case *ssa.IndexAddr:
		return f.elementAddress(v)
	case *ssa.SliceToArrayPointer:
		return f.sliceAsArray(v)
	}
	f.refuseConstruct(v.(ssa.Instruction))
	return ""
}

func (f *function) unary(v *ssa.UnOp) string {
	switch {
	case v.Op == token.MUL:
		return f.load(v)
	case v.Op == token.NOT, v.Op == token.SUB && isFloat(v.Type()):
		return v.Op.String() + f.value(v.X)
	case v.Op == token.SUB:
		return f.wrapped(v, fmt.Sprintf("-(%s)%s", wrappingType(v.Type()), f.value(v.X)))
	case v.Op == token.XOR:
		return fmt.Sprintf("(%s)~%s", f.typeOf(v), f.value(v.X))
	}
	f.refuse("channels cannot be translated; %s", adviceForConcurrency)
	return ""
}

func (f *function) convert(v *ssa.Convert) string {
	from, to := f.typeOf(v.X), f.typeOf(v)
	x := f.value(v.X)
	if isFloat(v.X.Type()) && isInteger(v.Type()) {
		// What Go gives for any other depends on the processor.
		width := 8 * int(sizes.Sizeof(v.Type()))
		least, end := -math.Ldexp(1, width-1), math.Ldexp(1, width-1)
		if isUnsigned(v.Type()) {
			least, end = 0, 2*end
		}
		number := func(n float64) string { return literal(constant.MakeFloat64(n), from) }
		f.check(fmt.Sprintf("!((%[1]s > %[2]s || %[1]s == %[3]s) && %[1]s < %[4]s)", x, number(least-1), number(least), number(end)),
			"%v does not fit "+v.Type().Underlying().String(), "", v.X)
	}
	// Rounding a square root twice does no harm, and float64 is slow on many GPUs.
	if root, ok := v.X.(*ssa.Call); ok && to == "float" && calleeName(root) == "math.Sqrt" {
		if widened, ok := root.Call.Args[0].(*ssa.Convert); ok && f.typeOf(widened.X) == "float" {
			return fmt.Sprintf("pr_sqrt32(%s)", f.value(widened.X))
		}
	}
	return fmt.Sprintf("(%s)%s", to, x)
}

// wrappingType is a C type in which arithmetic on t wraps and is not promoted.
func wrappingType(t types.Type) string {
	if sizes.Sizeof(t) == 8 {
		return "pr_u64"
	}
	return "pr_u32"
}

// wrapped cuts a result that was computed in v's wrappingType.
func (f *function) wrapped(v ssa.Value, wide string) string {
	if sizes.Sizeof(v.Type()) == 2 {
		return fmt.Sprintf("(%s)pr_keep_wide(%s)", f.typeOf(v), wide)
	}
	return fmt.Sprintf("(%s)(%s)", f.typeOf(v), wide)
}

func (f *function) binary(v *ssa.BinOp) string {
	operand := v.X.Type()
	if basicInfo(operand) == 0 {
		return f.compare(v)
	}
	x, y, result := f.value(v.X), f.value(v.Y), f.typeOf(v)
	if isFloat(operand) && v.Op == token.MUL {
		return fmt.Sprintf("pr_mul_%s(%s, %s)", result, x, y)
	}
	if result == "float" && v.Op == token.QUO { // some OpenCL devices cannot round it correctly
		return fmt.Sprintf("pr_div_float(%s, %s)", x, y)
	}
	if isFloat(operand) || basicInfo(v.Type())&types.IsBoolean != 0 {
		return fmt.Sprintf("%s %s %s", x, v.Op, y)
	}
	wrapping := wrappingType(operand)
	switch v.Op {
	case token.SHL, token.SHR:
		return fmt.Sprintf("(%s)(%s)", result, f.shift(v))
	case token.QUO, token.REM:
		divisor := f.constantOf(v.Y)
		positive := divisor != nil && constant.Sign(divisor) > 0
		if !positive {
			f.check(y+" == 0", "runtime error: integer divide by zero", "")
		}
		if isUnsigned(operand) || positive {
			return fmt.Sprintf("(%s)(%s %s %s)", result, x, v.Op, y)
		}
		// The most negative number divided by −1 wraps in Go and traps in C.
		byMinusOne := "0"
		if v.Op == token.QUO {
			byMinusOne = f.wrapped(v, fmt.Sprintf("-(%s)%s", wrapping, x))
		}
		return fmt.Sprintf("%s == -1 ? %s : (%s)(%s %s %s)", y, byMinusOne, result, x, v.Op, y)
	case token.AND_NOT:
		return fmt.Sprintf("(%s)(%s & ~%s)", result, x, y)
	}
	if result == wrapping {
		return fmt.Sprintf("%s %s %s", x, v.Op, y)
	}
	return f.wrapped(v, fmt.Sprintf("(%s)%s %s (%s)%s", wrapping, x, v.Op, wrapping, y))
}

// shift gives Go's result for a count of the width or more, which C leaves undefined.
func (f *function) shift(v *ssa.BinOp) string {
	x, count, width := f.value(v.X), f.value(v.Y), 8*sizes.Sizeof(v.Type())
	tooFar := "0"
	if v.Op == token.SHL {
		x = fmt.Sprintf("(%s)%s", wrappingType(v.Type()), x)
	} else if !isUnsigned(v.Type()) {
		tooFar = fmt.Sprintf("%s >> %d", x, width-1)
	}
	if c, ok := v.Y.(*ssa.Const); ok && constant.Sign(c.Value) >= 0 {
		if c.Uint64() >= uint64(width) {
			return tooFar
		}
		return fmt.Sprintf("%s %s %d", x, v.Op, c.Uint64())
	}
	if !isUnsigned(v.Y.Type()) {
		f.check(count+" < 0", "runtime error: negative shift amount", "")
	}
	return fmt.Sprintf("%s < %d ? %s %s %s : %s", count, width, x, v.Op, count, tooFar)
}
