package pmath_test

import (
	"math"

	"github.com/parand-go/parand/pmath"
)

// A function has two arguments, so that one table holds them all. Most ignore
// the second.
type function func(x, y float64) float64

func unary(f func(float64) float64) function {
	return func(x, _ float64) float64 { return f(x) }
}

func unary32(f func(float32) float32) function {
	return func(x, _ float64) float64 { return float64(f(float32(x))) }
}

// functions has the names of testdata/reference.py and the documented bounds.
var functions = map[string]struct {
	ours           function
	single, binary bool
	maxULP         float64
}{
	"exp":      {ours: unary(pmath.Exp), maxULP: 1.1},
	"exp32":    {ours: unary32(pmath.Exp32), single: true, maxULP: 1.1},
	"expm1":    {ours: unary(pmath.Expm1), maxULP: 2},
	"log":      {ours: unary(pmath.Log), maxULP: 1.5},
	"log32":    {ours: unary32(pmath.Log32), single: true, maxULP: 1},
	"log1p":    {ours: unary(pmath.Log1p), maxULP: 1.5},
	"pow":      {ours: pmath.Pow, binary: true, maxULP: 0.8},
	"sin":      {ours: unary(pmath.Sin), maxULP: 0.6},
	"sin32":    {ours: unary32(pmath.Sin32), single: true, maxULP: 1.5},
	"cos":      {ours: unary(pmath.Cos), maxULP: 0.6},
	"cos32":    {ours: unary32(pmath.Cos32), single: true, maxULP: 1.5},
	"tan":      {ours: unary(pmath.Tan), maxULP: 0.6},
	"atan2":    {ours: pmath.Atan2, binary: true, maxULP: 0.6},
	"lgamma":   {ours: unary(pmath.Lgamma), maxULP: 0.7},
	"cdf":      {ours: unary(pmath.NormalCDF), maxULP: 0.9},
	"quantile": {ours: unary(pmath.NormalQuantile), maxULP: 0.7},
	"erf":      {ours: unary(pmath.Erf), maxULP: 0.8},
	"erfc":     {ours: unary(pmath.Erfc), maxULP: 0.9},
	"erfinv":   {ours: unary(pmath.Erfinv), maxULP: 1},
	"sinh":     {ours: unary(pmath.Sinh), maxULP: 0.9},
	"cosh":     {ours: unary(pmath.Cosh), maxULP: 0.8},
	"tanh":     {ours: unary(pmath.Tanh), maxULP: 0.9},
	"asinh":    {ours: unary(pmath.Asinh), maxULP: 0.6},
	"acosh":    {ours: unary(pmath.Acosh), maxULP: 0.6},
	"atanh":    {ours: unary(pmath.Atanh), maxULP: 0.6},
	"asin":     {ours: unary(pmath.Asin), maxULP: 0.7},
	"acos":     {ours: unary(pmath.Acos), maxULP: 0.7},
	"atan":     {ours: unary(pmath.Atan), maxULP: 0.9},
	"cbrt":     {ours: unary(pmath.Cbrt), maxULP: 0.51},
	"hypot":    {ours: pmath.Hypot, binary: true, maxULP: 0.8},
	"log2":     {ours: unary(pmath.Log2), maxULP: 0.6},
	"log10":    {ours: unary(pmath.Log10), maxULP: 0.6},
	"exp2":     {ours: unary(pmath.Exp2), maxULP: 0.9},
	"gamma":    {ours: unary(pmath.Gamma), maxULP: 0.8},
}

func sameValue(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}
