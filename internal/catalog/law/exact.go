package law

import (
	"math"
	"math/big"
)

// A narrow law magnifies the rounding of x − mean, so such differences are formed
// in big floats. This many bits hold a sum of products of two float64s exactly.
const exactBits = 4400

func wide() *big.Float { return new(big.Float).SetPrec(exactBits) }

func exact(x float64) *big.Float     { return big.NewFloat(x) }
func exactInt(k *big.Int) *big.Float { return new(big.Float).SetInt(k) }

func add(x, y *big.Float) *big.Float { return wide().Add(x, y) }
func sub(x, y *big.Float) *big.Float { return wide().Sub(x, y) }
func mul(x, y *big.Float) *big.Float { return wide().Mul(x, y) }
func quo(x, y *big.Float) *big.Float { return wide().Quo(x, y) }

func gap(from, to float64) *big.Float { return sub(exact(to), exact(from)) }

func total(xs []float64) *big.Float {
	sum := wide()
	for _, x := range xs {
		sum.Add(sum, exact(x))
	}
	return sum
}

func rounded(x *big.Float) float64 {
	f, _ := x.Float64()
	return f
}

func ratio(x, y *big.Float) float64 { return rounded(new(big.Float).SetPrec(64).Quo(x, y)) }

// logRatio returns log(x/y) for positive x and y, to full relative precision.
func logRatio(x, y *big.Float) float64 {
	if excess := ratio(sub(x, y), y); math.Abs(excess) < 0.5 {
		return math.Log1p(excess)
	}
	r := new(big.Float).SetPrec(64).Quo(x, y)
	exponent := r.MantExp(r)
	return math.Log(rounded(r)) + float64(exponent)*math.Ln2
}

func nearestWhole(x *big.Float) *big.Float {
	k, _ := add(x, exact(math.Copysign(0.5, float64(x.Sign())))).Int(nil)
	return exactInt(k)
}

// wideExp returns e^x for |x| up to 1000, to some 300 bits.
func wideExp(x float64) *big.Float {
	const halvings, terms = 20, 30
	small, y := mul(exact(x), exact(1.0/(1<<halvings))), exact(1)
	for n := float64(terms); n > 0; n-- {
		y = add(exact(1), quo(mul(y, small), exact(n)))
	}
	for range halvings {
		y = mul(y, y)
	}
	return y
}

// widePi follows Gauss and Legendre's iteration, which doubles the digits each time.
func widePi() *big.Float {
	a, b, t := exact(1), wide().Sqrt(exact(0.5)), exact(0.25)
	for i := range 10 {
		next := mul(add(a, b), exact(0.5))
		step := sub(a, next)
		a, b, t = next, wide().Sqrt(mul(a, b)), sub(t, mul(mul(step, step), exact(math.Ldexp(1, i))))
	}
	return quo(mul(a, a), t)
}

func clamped(x, low, high *big.Float) *big.Float {
	switch {
	case x.Cmp(low) < 0:
		return low
	case x.Cmp(high) > 0:
		return high
	}
	return x
}
