package approx

import "math"

// Atan2 returns the angle of the point (x, |y|), from 0 to π, for any x and y but
// NaN. An x of −0 counts as negative.
func Atan2(y, x float64) float64 {
	rise, run := math.Abs(y), math.Abs(x)
	steep := rise > run
	if steep {
		rise, run = run, rise
	}
	angle := atanOctant(rise, run)
	if steep {
		angle = wide{halfPiHi, halfPiMid}.sub(angle)
	}
	if math.Signbit(x) {
		angle = wide{2 * halfPiHi, 2 * halfPiMid}.sub(angle)
	}
	return angle.rounded()
}

// atanOctant returns atan(rise/run) for 0 ≤ rise ≤ run.
func atanOctant(rise, run float64) wide {
	eighthTurn := wide{halfPiHi / 2, halfPiMid / 2}
	slope := float64(rise / run)
	switch {
	case rise == 0:
		return wide{0, 0}
	case rise == run: // also if both are infinite
		return eighthTurn
	case slope < 0x1p-40:
		return wide{slope, 0}
	case run > 0x1p900: // the sum below could overflow
		rise, run = float64(rise*0x1p-200), float64(run*0x1p-200)
	case run < 0x1p-800: // the remainder of the division could underflow
		rise, run = float64(rise*0x1p300), float64(run*0x1p300)
	}
	base, numerator, denominator := wide{0, 0}, wide{rise, 0}, wide{run, 0}
	if slope > math.Sqrt2-1 {
		base, numerator, denominator = eighthTurn, exactSum(rise, -run), exactSum(rise, run)
	}
	t := numerator.div(denominator)
	return base.add(t.mul(atanPolynomial(t.mul(t))))
}

// Atan returns the arctangent of x ≥ 0 within 2 ulp, in less time than Atan2 takes.
func Atan(x float64) float64 {
	base, rise, run := 0.0, x, 1.0
	if x > math.Sqrt2+1 {
		base, rise, run = halfPiHi, -1, x
	} else if x > math.Sqrt2-1 {
		base, rise, run = halfPiHi/2, x-1, x+1
	}
	t := rise / run
	return math.FMA(t, atanPolynomial(wide{float64(t * t), 0}).hi, base)
}
