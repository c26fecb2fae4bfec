package main

import (
	"math"
	"math/big"
)

// minusLog returns −ln p for p < 1, by a step of Newton's method as in normalQuantile.
func minusLog(p *big.Float) *big.Float {
	nearest, _ := p.Float64()
	x := num(-math.Log(nearest))
	return add(x, sub(num(1), mul(p, series(num(1), x, func(n int) int { return n }))))
}

// normalQuantile solves Φ(z) = p for p ≤ ½ by Newton's method. Its last step, in high
// precision, leaves an error near 1e-30, so the machine's math package does not
// show in the rounded result.
func normalQuantile(p *big.Float) *big.Float {
	target, _ := p.Float64()
	if target == 0.5 {
		return num(0)
	}
	z := 0.0
	for range 100 {
		z -= (math.Erfc(-z/math.Sqrt2)/2 - target) * math.Sqrt(2*math.Pi) * math.Exp(z*z/2)
	}
	cdf, density := normal(num(z))
	return sub(num(z), quo(sub(cdf, p), density))
}

// normal returns Φ(z) and φ(z), from Φ(z) = ½ + φ(z)·(z + z³/3 + z⁵/(3·5) + …).
func normal(z *big.Float) (cdf, density *big.Float) {
	square := mul(z, z)
	odd := series(z, square, func(n int) int { return 2*n + 1 })
	growth := series(num(1), square, func(n int) int { return 2 * n }) // e^(z²/2)
	density = quo(num(1), mul(growth, rootTwoPi))
	return add(num(0.5), mul(density, odd)), density
}

// series sums terms of which the nth is the one before times x/divisor(n).
func series(first, x *big.Float, divisor func(n int) int) *big.Float {
	sum, term, scratch := add(first, num(0)), add(first, num(0)), num(0)
	for n := 1; term.MantExp(nil) > sum.MantExp(nil)-precision; n++ {
		term.Quo(term.Mul(term, x), scratch.SetInt64(int64(divisor(n))))
		sum.Add(sum, term)
	}
	return sum
}

const precision = 192

var rootTwoPi = func() *big.Float {
	pi, _ := num(0).SetString("3.14159265358979323846264338327950288419716939937510582097494459")
	return num(0).Sqrt(add(pi, pi))
}()

func num(x float64) *big.Float       { return new(big.Float).SetPrec(precision).SetFloat64(x) }
func add(a, b *big.Float) *big.Float { return num(0).Add(a, b) }
func sub(a, b *big.Float) *big.Float { return num(0).Sub(a, b) }
func mul(a, b *big.Float) *big.Float { return num(0).Mul(a, b) }
func quo(a, b *big.Float) *big.Float { return num(0).Quo(a, b) }
