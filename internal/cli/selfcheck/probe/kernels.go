package probe

import (
	"math"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
)

// word gives the ends of each width's range as often as other numbers.
func word(t *kernel.Thread) uint64 {
	w := t.Rand.Uint64()
	if w&1 == 0 {
		return uint64(1)<<(w>>8&7*8+7) - w>>1&1
	}
	return w
}

func mix(hash, x uint64) uint64 { return (hash^hash>>29)*0x9e3779b97f4a7c15 + x }

// In the next three, sign is known only once the loop is unrolled. See ptx.Fence.

//parand:kernel
func nestedExtremes(t *kernel.Thread, out []uint64) {
	a, b, c := int32(t.Rand.Uint32()), int32(t.Rand.Uint32()), int32(t.Rand.Uint32())
	var hash uint64
	sign := int16(1)
	for range 2 {
		hash = mix(hash, uint64(max(int32(sign)*b, a, c)))
		hash = mix(hash, uint64(min(int32(sign)*c, b, a)))
		hash = mix(hash, uint64(max(int16(a), sign*int16(b), int16(c))))
		sign = -sign
	}
	out[t.Index] = hash
}

//parand:kernel
func shiftedNegation(t *kernel.Thread, out []uint64) {
	hash := out[t.Index]
	a, b := int32(word(t)), int32(hash) // the fault needs half of a wider number
	sign := int16(1)
	for range 2 {
		hash = mix(hash, uint64(a+(int32(sign)*b)>>11))
		sign = -sign
	}
	out[t.Index] = hash
}

//parand:kernel
func narrowWrap(t *kernel.Thread, out []uint64) {
	a, b := int16(word(t)), int8(word(t))
	hash := uint64(max(a, -a))
	sign := int16(1)
	for range 2 {
		hash = mix(mix(hash, uint64(sign*a)), uint64(int8(sign)*b))
		hash = mix(hash, uint64((sign-1-a)>>3))
		sign = -sign
	}
	out[t.Index] = hash
}

//parand:kernel
func wideIntegers(t *kernel.Thread, out []uint64) {
	a, b, count := int64(word(t)), int64(word(t))|1, t.Rand.Uint32()%80
	hash := mix(uint64(a/b), uint64(a%b))
	hash = mix(hash, uint64(int32(a)/int32(b)))
	hash = mix(hash, uint64(a>>63&63))
	out[t.Index] = mix(mix(hash, uint64(a>>count)), uint64(uint32(b)<<count))
}

// bitsOf hides what Go leaves open: the sign and payload of a NaN.
func bitsOf(x float32) uint64 {
	if bits := math.Float32bits(x); bits<<1 <= 0xff<<24 {
		return uint64(bits)
	}
	return 1
}

// A compiler may fuse a product with a sum, flush subnormal numbers, or divide roughly.
//
//parand:kernel
func floats32(t *kernel.Thread, out []uint64) {
	x, y, wild := t.Rand.Float32(), t.Rand.Float32(), math.Float32frombits(uint32(word(t)))
	hash := mix(bitsOf(float32(x*y)-y), bitsOf(float32(x*0x1p-130)))
	hash = mix(mix(hash, bitsOf(float32(wild/x))), bitsOf(float32(math.Sqrt(float64(wild)))))
	out[t.Index] = mix(mix(hash, bitsOf(min(wild, 0))), bitsOf(float32(word(t))))
}

var tenth = float32(0.1)

// The sum is a tie, which the assembler may round wrongly when it folds constants.
//
//parand:kernel
func foldedSum(t *kernel.Thread, out []uint64) {
	out[t.Index] = bitsOf(float32(tenth*math.MaxFloat32) - math.MaxFloat32)
}

//parand:kernel
func floats64(t *kernel.Thread, out []uint64) {
	x, y := t.Rand.Float64(), t.Rand.Float64()
	var hash uint64
	for _, z := range [...]float64{float64(x*y) - y, float64(x * 0x1p-1040), x / y, math.Sqrt(x), math.FMA(x, y, -x), float64(word(t))} {
		hash = mix(hash, math.Float64bits(z))
	}
	out[t.Index] = mix(hash, bitsOf(float32(x)))
}

//parand:kernel
func draws(t *kernel.Thread, out []uint64) {
	x := dist.DrawExponential[float32](&t.Rand, 3) + dist.DrawUniform[float32](&t.Rand, -1, 3)
	out[t.Index] = mix(bitsOf(x), math.Float64bits(dist.DrawNormal(&t.Rand, float64(x), 2)))
}

//parand:kernel
func atomics(t *kernel.Thread, out []uint64) {
	w := word(t)
	kernel.AtomicAdd(&out[w%5], w)
	kernel.AtomicMax(&out[5+w%3], w>>3)
	kernel.AtomicXor(&out[8], w)
}

// OpenCL on a CPU keeps the variables of a whole work-group on one stack.
//
//parand:kernel
func largeLocals(t *kernel.Thread, out []uint64) {
	var cells [4096]uint64
	for range 64 {
		w := t.Rand.Uint64()
		cells[w%4096] += w
	}
	for i := range cells {
		out[t.Index] += cells[i] >> (i % 7)
	}
}
