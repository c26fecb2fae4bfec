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

// The coefficients of atanPolynomial, rounded, lowest first.
const (
	Arctan1  = -0x1.555555555552fp-2
	Arctan2  = 0x1.9999999994656p-3
	Arctan3  = -0x1.24924922593d1p-3
	Arctan4  = 0x1.c71c70cb492c4p-4
	Arctan5  = -0x1.745cf64894f5fp-4
	Arctan6  = 0x1.3b10f097ffd1p-4
	Arctan7  = -0x1.10ea18e041aa8p-4
	Arctan8  = 0x1.def9aedb3ab13p-5
	Arctan9  = -0x1.9c78a5c178b3ep-5
	Arctan10 = 0x1.370013502ce8bp-5
	Arctan11 = -0x1.23b2f43074332p-6
)

// Atan returns the arctangent of a finite x within a few ulp, in less time than Atan2 takes.
func Atan(x float64) float64 {
	size := math.Abs(x)
	base, rise, run := 0.0, size, 1.0
	if size > math.Sqrt2+1 {
		base, rise, run = math.Pi/2, -1, size
	} else if size > math.Sqrt2-1 {
		base, rise, run = math.Pi/4, size-1, size+1
	}
	t := float64(rise / run)
	z := float64(t * t)
	p := math.FMA(z, math.FMA(z, math.FMA(z, math.FMA(z, Arctan11, Arctan10), Arctan9), Arctan8), Arctan7)
	p = math.FMA(z, math.FMA(z, math.FMA(z, math.FMA(z, p, Arctan6), Arctan5), Arctan4), Arctan3)
	p = math.FMA(z, math.FMA(z, math.FMA(z, p, Arctan2), Arctan1), 1)
	return math.Copysign(math.FMA(t, p, base), x)
}
