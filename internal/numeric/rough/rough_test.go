package rough

import (
	"math"
	"math/rand/v2"
	"testing"
)

// tanPi keeps its precision near the poles.
func tanPi(x float64) float64 {
	if math.Abs(x) < 0.25 {
		return math.Tan(math.Pi * x)
	}
	return 1 / math.Tan(math.Pi*(math.Copysign(0.5, x)-x))
}

// Each function is swept across the interval of its polynomial, whose ends and extrema have the greatest
// errors, and then over its whole range. A bound that is never approached would be a mistake too.
func TestErrorBounds(t *testing.T) {
	t.Cleanup(func() { Skew = 0 })
	anySize := func(u float64) float64 { return math.Exp2(240*u - 120) }
	between := func(low, high float64) func(float64) float64 {
		return func(u float64) float64 { return low + (high-low)*u }
	}
	for _, c := range []struct {
		name      string
		got, want func(float64) float64
		bound     float64
		inputs    []func(u float64) float64
		mostUnit  float64 // the size of result from which the bound is absolute
	}{
		{"Quotient", func(x float64) float64 { return Quotient(3, x) }, func(x float64) float64 { return 3 / x }, QuotientError, []func(float64) float64{anySize}, math.Inf(1)},
		{"Sqrt", Sqrt, math.Sqrt, SqrtError, []func(float64) float64{anySize}, math.Inf(1)},
		{"Log", func(x float64) float64 { return Log(x*0x1p64, -64) }, math.Log, LogError, []func(float64) float64{
			between(0.7, 1.42), between(1-1e-9, 1+1e-9), func(u float64) float64 { return math.Exp(126*u - 63) },
		}, 1},
		{"Exp", Exp, math.Exp, ExpError, []func(float64) float64{between(-0.35, 0.35), between(-ExpEnd, ExpEnd)}, math.Inf(1)},
		{"TanPi", TanPi, tanPi, TanPiError, []func(float64) float64{
			between(-0.4999, 0.4999), func(u float64) float64 { return 0.5 - math.Exp2(-2-50*u) }, func(u float64) float64 { return math.Exp2(-2 - 63*u) },
		}, math.Inf(1)},
	} {
		const points = 50_000
		r, worst := rand.New(rand.NewPCG(1, 2)), 0.0
		for _, Skew = range []float64{-1, 0, 1} {
			for _, input := range c.inputs {
				for i := range points {
					x := input((float64(i) + r.Float64()) / points)
					worst = max(worst, math.Abs(c.got(x)-c.want(x))/min(math.Abs(c.want(x)), c.mostUnit))
				}
			}
		}
		if !(worst <= c.bound && worst > c.bound/4) {
			t.Errorf("%s errs by up to %x, want somewhat less than %x", c.name, worst, c.bound)
		}
	}
}
