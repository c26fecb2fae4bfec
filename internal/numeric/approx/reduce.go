package approx

import (
	"math"
	"math/bits"
)

// The sum of these is π/2 to three times the precision of a float64.
const (
	halfPiHi  = 0x1.921fb54442d18p+0
	halfPiMid = 0x1.1a62633145c07p-54
	halfPiLo  = math.Pi/2 - halfPiHi - halfPiMid
)

// twoOverPi is ⌊2^1216·2/π⌋, highest word first: one word before the point and
// 19 after it.
var twoOverPi = [20]uint64{
	0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
	0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
	0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
	0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
	0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// reduceAngle returns r and k such that a finite x ≥ 0 is r + k·π/2 modulo 2π,
// and |r| is at most about π/4.
func reduceAngle(x float64) (r wide, k uint32) {
	if x >= 0x1p32 {
		return reduceLargeAngle(x)
	}
	const rounder = 0x1.8p52
	rounded := math.FMA(x, 2/math.Pi, rounder)
	turns := rounded - rounder
	exact := math.FMA(turns, -halfPiHi, x)
	return wide{exact, 0}.sub(wide{halfPiMid, halfPiLo}.times(turns)), uint32(math.Float64bits(rounded))
}

// reduceLargeAngle multiplies by only those bits of 2/π that matter: earlier ones
// add whole turns, later ones too little (Payne and Hanek, "Radian reduction for
// trigonometric functions", 1983).
func reduceLargeAngle(x float64) (r wide, k uint32) {
	significand := math.Float64bits(x)&(1<<52-1) | 1<<52
	// With x = significand·2^e, the bit of weight 2^(1−e) is the first to matter.
	first := uint32(math.Float64bits(x)>>52) - 1075 + 62

	// x·2/π modulo 4, with the point after the second bit of high.
	carried, _ := bits.Mul64(significand, twoOverPiBits(first+128))
	high, low := bits.Mul64(significand, twoOverPiBits(first+64))
	low, carry := bits.Add64(low, carried, 0)
	high += significand*twoOverPiBits(first) + carry

	// Read as signed, the fraction is the distance from the nearest integer. It is
	// never below 2^−62, so its 126 bits suffice. Each third converts exactly.
	top := float64(float64(int64(high<<2)>>22) * 0x1p-42)
	middle := float64(float64(high&(1<<20-1)<<22|low>>42) * 0x1p-84)
	bottom := float64(float64(low&(1<<42-1)) * 0x1p-126)
	fraction := exactSum(top, middle).add(wide{bottom, 0})
	return fraction.mul(wide{halfPiHi, halfPiMid}), uint32((high + 1<<61) >> 62)
}

// twoOverPiBits returns the 64 bits of twoOverPi that follow the first skipped.
func twoOverPiBits(skipped uint32) uint64 {
	word, shift := skipped/64, skipped%64
	return twoOverPi[word]<<shift | twoOverPi[word+1]>>1>>(63-shift)
}
