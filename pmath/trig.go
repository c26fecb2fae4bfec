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

// Sincos returns Sin(x) and Cos(x), bit for bit, so each is within 0.6 ulp.
func Sincos(x float64) (sin, cos float64) { return approx.Sincos(x) }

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

// Asin returns the arcsine of x, from −π/2 to π/2, within 0.7 ulp. It is NaN beyond ±1.
func Asin(x float64) float64 {
	if size := math.Abs(x); size <= 1 {
		return negateIfNegative(approx.Asin(size), x)
	}
	return math.NaN()
}

// Acos returns the arccosine of x, from 0 to π, within 0.7 ulp. It is NaN beyond ±1.
func Acos(x float64) float64 {
	if math.Abs(x) <= 1 {
		return approx.Acos(x)
	}
	return math.NaN()
}

// Atan returns the arctangent of x, from −π/2 to π/2, within 0.9 ulp.
func Atan(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return negateIfNegative(approx.CloseAtan(math.Abs(x)), x)
}

// Atan2 returns the angle of the point (x, y), from −π to π, within 0.6 ulp.
func Atan2(y, x float64) float64 {
	if math.IsNaN(x) || math.IsNaN(y) {
		return math.NaN()
	}
	return math.Copysign(approx.Atan2(y, x), y)
}
