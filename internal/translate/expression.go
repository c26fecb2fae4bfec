package translate

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math"

	"golang.org/x/tools/go/ssa"
)

func (f *function) expression(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.BinOp:
		return f.binary(v)
	case *ssa.UnOp:
		return f.unary(v)
	case *ssa.Convert:
		if basicInfo(v.X.Type())&types.IsNumeric != 0 {
			return fmt.Sprintf("(%s)%s", f.typeOf(v), f.value(v.X))
		}
	case *ssa.ChangeType:
		return f.value(v.X)
	case *ssa.Extract:
		return fmt.Sprintf("%s.r%d", f.value(v.Tuple), v.Index)
	case *ssa.Field:
		return f.value(v.X) + "." + fieldName(v.X.Type().Underlying().(*types.Struct), v.Field)
	case *ssa.FieldAddr:
		return "&" + f.value(v.X) + "->" + fieldName(pointee(v.X.Type()).Underlying().(*types.Struct), v.Field)
	case *ssa.Index:
		f.typeOf(v.X) // refuses a string
		return fmt.Sprintf("%s.at[%s]", f.value(v.X), f.value(v.Index))
	case *ssa.IndexAddr:
		return f.elementAddress(v)
	}
	f.refuse("%s cannot be translated", describe(v.(ssa.Instruction)))
	return ""
}

func (f *function) elementAddress(v *ssa.IndexAddr) string {
	selector := "."
	if isPointer(v.X.Type()) {
		selector = "->"
	}
	address := fmt.Sprintf("&%s%sat[%s]", f.value(v.X), selector, f.value(v.Index))
	// A slice, or a table reached through a stored pointer, starts a device
	// allocation. Saying that its rows are aligned lets them move 16 bytes at a time.
	load, loaded := v.X.(*ssa.UnOp)
	if (selector == "." || loaded && load.Op == token.MUL) && sizes.Sizeof(pointee(v.Type()))%16 == 0 {
		return fmt.Sprintf("PR_ALIGNED(%s, %s)", f.typeOf(v), address)
	}
	return address
}

func (f *function) unary(v *ssa.UnOp) string {
	x := f.value(v.X)
	switch {
	case v.Op == token.MUL, v.Op == token.NOT, v.Op == token.SUB && isFloat(v.Type()):
		return v.Op.String() + x
	case v.Op == token.SUB:
		return fmt.Sprintf("(%s)-(%s)%s", f.typeOf(v), wrappingType(v.Type()), x)
	case v.Op == token.XOR:
		return fmt.Sprintf("(%s)~%s", f.typeOf(v), x)
	}
	f.refuse("concurrency cannot be translated")
	return ""
}

// wrappingType is a C type in which arithmetic on t wraps and is not promoted.
func wrappingType(t types.Type) string {
	if sizes.Sizeof(t) == 8 {
		return "pr_u64"
	}
	return "pr_u32"
}

func (f *function) binary(v *ssa.BinOp) string {
	operand := v.X.Type()
	if f.typeOf(v.X); basicInfo(operand) == 0 {
		f.refuse("only numbers and booleans can be compared")
	}
	x, y, result := f.value(v.X), f.value(v.Y), f.typeOf(v)
	if isFloat(operand) || basicInfo(v.Type())&types.IsBoolean != 0 {
		return fmt.Sprintf("%s %s %s", x, v.Op, y)
	}
	wrapping := wrappingType(operand)
	switch v.Op {
	case token.SHL, token.SHR:
		return fmt.Sprintf("(%s)(%s)", result, f.shift(v))
	case token.QUO, token.REM:
		if isUnsigned(operand) {
			break
		}
		// The most negative number divided by −1 wraps in Go and traps in C.
		byMinusOne := "0"
		if v.Op == token.QUO {
			byMinusOne = fmt.Sprintf("(%s)-(%s)%s", result, wrapping, x)
		}
		return fmt.Sprintf("%s == -1 ? %s : (%s)(%s %s %s)", y, byMinusOne, result, x, v.Op, y)
	case token.AND_NOT:
		return fmt.Sprintf("(%s)(%s & ~%s)", result, x, y)
	}
	if result == wrapping {
		return fmt.Sprintf("%s %s %s", x, v.Op, y)
	}
	return fmt.Sprintf("(%s)((%s)%s %s (%s)%s)", result, wrapping, x, v.Op, wrapping, y)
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
	if c, ok := v.Y.(*ssa.Const); ok {
		if c.Uint64() >= uint64(width) {
			return tooFar
		}
		return fmt.Sprintf("%s %s %d", x, v.Op, c.Uint64())
	}
	return fmt.Sprintf("%s < %d ? %s %s %s : %s", count, width, x, v.Op, count, tooFar)
}

func (f *function) constant(c *ssa.Const) string {
	cType := f.typeName(c.Type())
	switch {
	case c.Value == nil:
		return f.zero(c.Type())
	case c.Value.Kind() == constant.Bool:
		if constant.BoolVal(c.Value) {
			return "1"
		}
		return "0"
	case cType == "float":
		single, _ := constant.Float32Val(constant.ToFloat(c.Value))
		return fmt.Sprintf("(%xf)", single)
	case cType == "double":
		return fmt.Sprintf("(%x)", c.Float64())
	case cType == "pr_u32":
		return fmt.Sprintf("%#xU", c.Uint64())
	case isUnsigned(c.Type()):
		return fmt.Sprintf("(%s)PR_U64(%#x)", cType, c.Uint64())
	case c.Int64() > math.MinInt32 && c.Int64() <= math.MaxInt32:
		return fmt.Sprintf("(%s)%d", cType, c.Int64())
	}
	return fmt.Sprintf("(%s)PR_U64(%#x)", cType, uint64(c.Int64()))
}

// zero returns the zero value of t. C++ has no compound literals, so that of a
// struct is a variable.
func (f *function) zero(t types.Type) string {
	cType := f.typeName(t)
	if basicInfo(t) != 0 || isPointer(t) {
		return fmt.Sprintf("(%s)0", cType)
	}
	name := fmt.Sprintf("zero%d", f.variables.Len())
	f.declare(cType, name+" = {0}")
	return name
}
