// Package subject is Go that the translator's tests run both ways. Each exported
// function maps two words to one, through corners where Go and C differ.
package subject

import (
	"math"
	"math/bits"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/pmath"
)

// Functions lists them by name.
var Functions = map[string]func(a, b uint64) uint64{
	"Integers": Integers, "Floats": Floats, "Intrinsics": Intrinsics, "Aggregates": Aggregates, "Control": Control, "Elsewhere": Elsewhere,
}

func mix(hash, x uint64) uint64 { return (hash^x)*0x9e3779b97f4a7c15 + hash>>29 }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

func operators[T integer](hash uint64, x, y T, count uint64) uint64 {
	for _, v := range [...]T{
		x + y, x - y, x * y, x & y, x | y, x ^ y, x &^ y, -x, ^x, (x + y) >> 1, x * y / 3, min(x, y, 5), max(x, y),
		x << count, x >> count, x << uint8(count), x >> (count & 127), x << (count & 63), x << 7, x >> 7,
	} {
		hash = mix(hash, uint64(v))
	}
	if y != 0 {
		hash = mix(mix(hash, uint64(x/y)), uint64(x%y))
	}
	return mix(hash, bit(x < y)|bit(x+1 > x)<<1|bit(x == y)<<2|bit(x >= y)<<3)
}

// Integers overflows, shifts too far, and divides the most negative by −1.
func Integers(a, b uint64) uint64 {
	hash := operators(0, int8(a), int8(b), b)
	hash = operators(hash, int16(a), int16(b), b)
	hash = operators(hash, int32(a), int32(b), b)
	hash = operators(hash, int64(a), int64(b), b)
	hash = operators(hash, uint8(a), uint8(b), b)
	hash = operators(hash, uint16(a), uint16(b), b)
	hash = operators(hash, uint32(a), uint32(b), b)
	hash = operators(hash, a, b, b)
	return mix(hash, uint64(int64(a)+math.MinInt64)^uint64(int32(b)+math.MinInt32))
}

// Floats rounds in both precisions, reaches subnormals, and compares NaNs.
func Floats(a, b uint64) uint64 {
	x, y, raw := float64(a), float64(int64(b|1)), math.Float64frombits(a)
	s, t := float32(uint32(a)), float32(int64(b|1))
	hash := mix(math.Float64bits(float64(x*y)-x/y), math.Float64bits(float64(-x*0x1p-1070)))
	hash = mix(hash, uint64(math.Float32bits(float32(s*t)+s/t+0.1))<<32|uint64(math.Float32bits(float32(x/y*1e-40))))
	hash = mix(hash, uint64(int64(float64(y/3)))^uint64(uint32(float32(s*0.4))))
	return mix(hash, bit(raw < y)|bit(!(raw >= y))<<1|bit(raw != -raw)<<2)
}

// Intrinsics calls what is not translated from its Go body.
func Intrinsics(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	high32, low32 := bits.Mul32(uint32(a), uint32(b))
	sum, carry := bits.Add64(a, b, a>>1&1)
	x := float64(int64(b)) / 977
	hash := mix(mix(mix(high, low), uint64(high32)<<32|uint64(low32)), mix(sum, carry))
	hash = mix(hash, math.Float64bits(math.FMA(math.Sqrt(math.Abs(x)), 0.3, math.Floor(x))))
	hash = mix(hash, uint64(math.Float32bits(pmath.FMA32(float32(x), 0.3, float32(uint32(a))))))
	return mix(hash, uint64(bits.LeadingZeros64(a)<<8|bits.TrailingZeros64(a))^bits.Reverse64(b))
}

type point struct {
	double, int uint16 // keywords in C
	flag        bool
}

type shape struct {
	point
	corners [3]point
	weight  float64
}

func (p *point) move(by uint16) { p.double, p.int, p.flag = p.int, p.double+by, !p.flag }

func (s shape) sum() (total uint64) {
	for _, p := range s.corners {
		total = mix(total, uint64(p.double)<<17|uint64(p.int)<<1|bit(p.flag))
	}
	s.weight++ // of a copy
	return mix(total, uint64(s.int)+uint64(s.weight))
}

func grown(s shape, by uint16) (shape, bool) {
	s.corners[by%3].move(by)
	return s, by&8 != 0
}

// Aggregates copies arrays and structs, and points into them.
func Aggregates(a, b uint64) (hash uint64) {
	s := shape{weight: 2}
	for i := range uint64(4) {
		var fresh shape // zero again in each turn
		fresh.move(uint16(a >> (16 * i)))
		if next, keep := grown(s, uint16(b>>(16*i))); keep {
			s = next
		}
		hash = mix(mix(hash, fresh.sum()), s.sum())
	}
	return hash
}

// Control swaps variables in loops and leaves them in every way.
func Control(a, b uint64) uint64 {
	x, y, z := a, b, uint64(1)
outer:
	for i := range 6 {
		x, y, z = y, z, x
		for j := 0; ; j++ {
			switch v := x >> (3 * j) & 7; {
			case v == 0 || j > 4 && v < 4:
				continue outer
			case v == 1 && i > 2:
				break outer
			case v == 2:
				y++
				fallthrough
			default:
				z = mix(z, y)
			}
		}
	}
	return mix(mix(x, y), z)
}

// Elsewhere calls into another package.
func Elsewhere(a, b uint64) uint64 {
	x := float64(int32(a)) / 3e6
	return mix(math.Float64bits(approx.Exp(x)), math.Float64bits(approx.Log1p(float64(b)/1e9)))
}
