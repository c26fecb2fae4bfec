// Package dtype holds types of values, and slices of them, that are known only at run time.
package dtype

import (
	"encoding/binary"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/parand-go/parand/dist"
)

// A Kind is the first letter of a type's name, as in NumPy.
type Kind byte

// The kinds of number.
const (
	Unsigned Kind = 'u'
	Signed   Kind = 'i'
	Float    Kind = 'f'
)

// A Type is a type of value, known at run time.
type Type struct {
	Kind  Kind
	Size  int  // in bytes
	Brain bool // bfloat16, and not IEEE's half
}

// Of returns the Type of T.
func Of[T dist.Number]() Type {
	t, one := Type{Kind: Unsigned, Size: int(unsafe.Sizeof(T(0)))}, T(1)
	t.Brain = reflect.TypeFor[T]() == reflect.TypeFor[dist.BFloat16]()
	if one/2 != 0 || t.Brain || reflect.TypeFor[T]() == reflect.TypeFor[dist.Float16]() {
		t.Kind = Float
	} else if -one < 0 {
		t.Kind = Signed
	}
	return t
}

// Name returns the type's name on the command line, such as "f32".
func (t Type) Name() string {
	if t.Brain {
		return "bf16"
	}
	return string(t.Kind) + strconv.Itoa(8*t.Size)
}

// Range returns the least and the greatest value of an integer type.
func (t Type) Range() (least, most *big.Int) {
	ones := uint64(math.MaxUint64) >> (64 - 8*t.Size)
	if t.Kind == Signed {
		return big.NewInt(^int64(ones / 2)), big.NewInt(int64(ones / 2))
	}
	return new(big.Int), new(big.Int).SetUint64(ones)
}

// Nearest rounds x to a floating-point type.
func (t Type) Nearest(x float64) float64 {
	switch {
	case t.Brain:
		return float64(dist.ToBFloat16(float32(x)).Float32())
	case t.Size == 2:
		return float64(dist.ToFloat16(float32(x)).Float32())
	case t.Size == 4:
		return float64(float32(x))
	}
	return x
}

// Round is Nearest as a value of the type.
func Round[T dist.Number](x float64) T {
	switch t := Of[T](); {
	case t.Brain:
		return T(dist.ToBFloat16(float32(x)))
	case t.Size == 2:
		return T(dist.ToFloat16(float32(x)))
	}
	return T(x)
}

// Values is a slice of a Type.
type Values struct {
	Type
	memory []byte // aligned, and in the machine's byte order
}

// Make returns n zeros.
func (t Type) Make(n int) Values {
	aligned := make([]uint64, (n*t.Size+7)/8)
	return Values{t, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(aligned))), n*t.Size)}
}

// At returns the n values at an aligned address, without copying them.
func (t Type) At(p unsafe.Pointer, n int) Values {
	return Values{t, unsafe.Slice((*byte)(p), n*t.Size)}
}

// Len returns the number of values.
func (v Values) Len() int { return len(v.memory) / v.Size }

// Slice returns the values from start up to end.
func (v Values) Slice(start, end int) Values {
	return Values{v.Type, v.memory[start*v.Size : end*v.Size]}
}

// View returns the values as a type of their size.
func View[T dist.Number](v Values) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(v.memory))), v.Len())
}

// Uint returns value i of an unsigned type.
func (v Values) Uint(i int) uint64 {
	switch at := v.memory[i*v.Size:]; v.Size {
	case 1:
		return uint64(at[0])
	case 2:
		return uint64(binary.NativeEndian.Uint16(at))
	case 4:
		return uint64(binary.NativeEndian.Uint32(at))
	default:
		return binary.NativeEndian.Uint64(at)
	}
}

// Int returns value i of a signed type.
func (v Values) Int(i int) int64 {
	unused := 64 - 8*v.Size
	return int64(v.Uint(i)<<unused) >> unused
}

// Float returns value i of a floating-point type.
func (v Values) Float(i int) float64 { return v.floatOfBits(v.Uint(i)) }

// Number returns value i of any type, rounded if need be.
func (v Values) Number(i int) float64 {
	switch v.Kind {
	case Signed:
		return float64(v.Int(i))
	case Unsigned:
		return float64(v.Uint(i))
	}
	return v.Float(i)
}

// Text returns value i of any type, without an exponent.
func (v Values) Text(i int) string {
	switch v.Kind {
	case Signed:
		return strconv.FormatInt(v.Int(i), 10)
	case Unsigned:
		return strconv.FormatUint(v.Uint(i), 10)
	}
	return strconv.FormatFloat(v.Float(i), 'f', -1, 64)
}

func (t Type) floatOfBits(bits uint64) float64 {
	switch {
	case t.Brain:
		return float64(dist.BFloat16(bits).Float32())
	case t.Size == 2:
		return float64(dist.Float16(bits).Float32())
	case t.Size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// LittleEndian returns the values' bytes. They may share v's memory.
func (v Values) LittleEndian() []byte {
	if !cpu.IsBigEndian {
		return v.memory
	}
	swapped := slices.Clone(v.memory)
	for value := range slices.Chunk(swapped, v.Size) {
		slices.Reverse(value)
	}
	return swapped
}
