package approx

import "math"

// BinaryExp returns 2^x for any x but NaN.
func BinaryExp(x float64) float64 {
	x = Clamp(x, -1076, 1024)
	rounded := x + ExpRounder
	power := exp2Polynomial(wide{x - (rounded - ExpRounder), 0})
	return timesPowerOfTwo(power, uint64(uint32(math.Float64bits(rounded))))
}
