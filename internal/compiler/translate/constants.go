package translate

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math"

	"golang.org/x/tools/go/ssa"
)

// constantOf returns the value of v if it is known now, or nil. That is how strings
// get to the messages of errors, and how branches for other types or for the host
// are left out.
func (f *function) constantOf(v ssa.Value) constant.Value {
	if c, ok := v.(*ssa.Const); ok {
		return c.Value
	}
	return f.known[v]
}

// fold returns the value of an operation on known integers, booleans or strings, or nil.
func (f *function) fold(v ssa.Value) constant.Value {
	var result constant.Value
	switch v := v.(type) {
	case *ssa.ChangeType:
		result = f.constantOf(v.X)
	case *ssa.Convert:
		if isInteger(v.X.Type()) && isInteger(v.Type()) {
			result = f.constantOf(v.X)
		}
	case *ssa.UnOp:
		if x := f.constantOf(v.X); x != nil && v.Op == token.NOT {
			result = constant.UnaryOp(v.Op, x, 0)
		}
	case *ssa.BinOp:
		x, y := f.constantOf(v.X), f.constantOf(v.Y)
		if x == nil || y == nil || basicInfo(v.X.Type())&(types.IsInteger|types.IsBoolean|types.IsString) == 0 {
			return nil
		}
		switch v.Op {
		case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
			result = constant.MakeBool(constant.Compare(x, v.Op, y))
		case token.ADD, token.SUB, token.MUL:
			result = constant.BinaryOp(x, v.Op, y)
		}
	}
	// A result that every integer type holds cannot have wrapped.
	if result != nil && isInteger(v.Type()) {
		if n, exact := constant.Int64Val(constant.ToInt(result)); !exact || n < 0 || n > math.MaxInt8 {
			return nil
		}
	}
	return result
}

func (f *function) noteResult(v ssa.Value) {
	result := f.constantOf(v)
	if isFloat(v.Type()) || f.returns > 1 && (result == nil || f.result == nil || constant.Compare(result, token.NEQ, f.result)) {
		result = nil
	}
	if f.result = result; result == nil && isString(v.Type()) {
		f.typeName(v.Type()) // refuses it
	}
}

// valueIn is value for one that may be nil, and so must be told its place.
func (f *function) valueIn(v ssa.Value, local bool) string {
	c, ok := v.(*ssa.Const)
	switch {
	case !ok:
		return f.value(v)
	case c.Value == nil:
		return f.zero(c.Type(), local)
	}
	return literal(c.Value, f.typeName(c.Type()))
}

func literal(value constant.Value, cType string) string {
	switch cType {
	case "pr_bool":
		if constant.BoolVal(value) {
			return "1"
		}
		return "0"
	case "float":
		single, _ := constant.Float32Val(constant.ToFloat(value))
		return fmt.Sprintf("(%xf)", single)
	case "double":
		double, _ := constant.Float64Val(constant.ToFloat(value))
		return fmt.Sprintf("(%x)", double)
	}
	signed, isSigned := constant.Int64Val(constant.ToInt(value))
	bits, _ := constant.Uint64Val(constant.ToInt(value))
	switch {
	case cType == "pr_u32":
		return fmt.Sprintf("%#xU", bits)
	case isSigned && signed > math.MinInt32 && signed <= math.MaxInt32:
		return fmt.Sprintf("(%s)%d", cType, signed)
	case isSigned:
		bits = uint64(signed)
	}
	return fmt.Sprintf("(%s)PR_U64(%#x)", cType, bits)
}

// zero returns the zero value of t. C++ has no compound literals, so that of a
// struct is a variable.
func (f *function) zero(t types.Type, local bool) string {
	cType := f.typeIn(t, local)
	if basicInfo(t) != 0 || isPointer(t) {
		return fmt.Sprintf("(%s)0", cType)
	}
	if f.zeros[cType] == "" {
		f.zeros[cType] = fmt.Sprintf("zero%d", len(f.zeros))
		f.declare(cType, f.zeros[cType]+" = PR_ZERO")
	}
	return f.zeros[cType]
}

// cleared returns a statement that zeroes a variable. It loops over a large array, since NVIDIA's
// OpenCL would keep the zero value too, for every thread that the GPU can hold.
func (f *function) cleared(variable string, t types.Type, depth int) string {
	const large = 1 << 10
	array, isArray := t.Underlying().(*types.Array)
	if !isArray || sizes.Sizeof(t) <= large {
		return fmt.Sprintf("%s = %s;", variable, f.zero(t, false))
	}
	i := fmt.Sprint("pr_i", depth, "_")
	return fmt.Sprintf("for (int %[1]s = 0; %[1]s < %d; %[1]s++) %[3]s", i, array.Len(), f.cleared(variable+".at["+i+"]", array.Elem(), depth+1))
}
