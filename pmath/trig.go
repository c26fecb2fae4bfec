package pmath

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Sin returns the sine of x radians, within 0.6 ulp for every finite x.
func Sin(x float64) float64 {
	if !isFinite(x) {
		return math.NaN()
	}
	return negateIfNegative(approx.Sin(math.Abs(x), 0), x)
}

// Cos returns the cosine of x radians, within 0.6 ulp for every finite x.
func Cos(x float64) float64 {
	if !isFinite(x) {
		return math.NaN()
	}
	return approx.Sin(math.Abs(x), 1)
}

// Tan returns the tangent of x radians, within 0.6 ulp for every finite x.
func Tan(x float64) float64 {
	if !isFinite(x) {
		return math.NaN()
	}
	return negateIfNegative(approx.Tan(math.Abs(x)), x)
}

// negateIfNegative counts −0 as negative.
func negateIfNegative(value, x float64) float64 {
	return math.Float64frombits(math.Float64bits(value) ^ math.Float64bits(x)&(1<<63))
}

// Sin32 returns the sine of x radians, within 1.5 ulp for every finite x. It uses
// float64 arithmetic, which is slow on many GPUs, only beyond ±65536.
func Sin32(x float32) float32 {
	switch {
	case x == 0:
		return x
	case x >= -approx.SinMax32 && x <= approx.SinMax32:
		return approx.Sin32(x, 0)
	}
	return float32(Sin(float64(x)))
}

// Cos32 returns the cosine of x radians, within 1.5 ulp for every finite x. It uses
// float64 arithmetic, which is slow on many GPUs, only beyond ±65536.
func Cos32(x float32) float32 {
	if x >= -approx.SinMax32 && x <= approx.SinMax32 {
		return approx.Sin32(x, 1)
	}
	return float32(Cos(float64(x)))
}

// Atan2 returns the angle of the point (x, y), from −π to π, within 0.6 ulp.
func Atan2(y, x float64) float64 {
	if math.IsNaN(x) || math.IsNaN(y) {
		return math.NaN()
	}
	return math.Copysign(approx.Atan2(y, x), y)
}
