package dist

import (
	"fmt"
	"math"
)

// A Float16 holds the bits of an IEEE 754 half-precision number. Go's operators treat the bits as
// an integer, so convert with Float32 before computing.
type Float16 uint16

// A BFloat16 holds the top 16 bits of a float32.
type BFloat16 uint16

// Half is a floating-point type of 16 bits.
type Half interface {
	Float16 | BFloat16
	Float32() float32
	format() halfFormat
}

// Float32 returns the value, exactly.
func (x Float16) Float32() float32 {
	sign, rest := uint32(x)>>15<<31, uint32(x)&0x7fff<<13
	if rest >= 0x7c00<<13 { // infinite, or NaN
		return math.Float32frombits(sign | 0xff<<23 | rest)
	}
	return float32(math.Float32frombits(sign|rest) * 0x1p112)
}

// Float32 returns the value, exactly.
func (x BFloat16) Float32() float32 { return math.Float32frombits(uint32(x) << 16) }

// ToFloat16 rounds x to the nearest Float16, or to the even one of two. Beyond the range it gives an infinity.
func ToFloat16(x float32) Float16 { return toHalf[Float16](x) }

// ToBFloat16 is [ToFloat16] for a BFloat16.
func ToBFloat16(x float32) BFloat16 { return toHalf[BFloat16](x) }

func toHalf[T Half](x float32) T {
	format, sign := T(0).format(), uint16(math.Float32bits(x)>>31<<15)
	infinity, quiet := format.round(format.greatest)+1, uint16(1)<<(22-format.dropped)
	switch magnitude := math.Float32bits(abs32(x)); {
	case magnitude > 0xff<<23:
		return T(sign | infinity | quiet)
	case magnitude >= math.Float32bits(format.greatest)+1<<format.dropped:
		return T(sign | infinity)
	}
	return T(format.round(x))
}

// leastHalfFrom returns the least finite T that is not below x, or +Inf.
func leastHalfFrom[T Half](x float32) float64 {
	least := toHalf[T](max(x, -T(0).format().greatest))
	if least.Float32() < x && x < 0 {
		least--
	} else if least.Float32() < x {
		least++
	}
	return float64(least.Float32())
}

// A halfFormat describes a type by the bits of a float32.
type halfFormat struct {
	dropped     uint32 // bits of the significand
	rebias      uint32 // what the exponent loses
	leastNormal uint32 // 0 if a float32 has the same subnormals
	greatest    float32
}

func (Float16) format() halfFormat  { return halfFormat{13, 112 << 23, 113 << 23, 65504} }
func (BFloat16) format() halfFormat { return halfFormat{16, 0, 0, 0x1.fep127} }

// round goes to the nearest value, or to the even one of two. x must be in range.
func (f *halfFormat) round(x float32) uint16 {
	magnitude, shift := math.Float32bits(abs32(x)), f.dropped&31
	rounded := (magnitude - f.rebias + 1<<shift>>1 - 1 + magnitude>>shift&1) >> shift
	if magnitude < f.leastNormal {
		rounded = math.Float32bits(abs32(x) + 0.5) // whose last place is the least Float16
	}
	return uint16(math.Float32bits(x)>>31<<15 | rounded)
}

// gapBelow takes a positive x.
func (f *halfFormat) gapBelow(x float32) float32 {
	binade := max((math.Float32bits(x)-1)&(0xff<<23), f.leastNormal, 1<<23)
	return math.Float32frombits(binade) / float32(uint32(1)<<(23-f.dropped))
}

// String formats the value, and not its bits.
func (x Float16) String() string { return fmt.Sprint(x.Float32()) }

// String formats the value, and not its bits.
func (x BFloat16) String() string { return fmt.Sprint(x.Float32()) }
