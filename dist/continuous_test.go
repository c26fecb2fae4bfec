package dist

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
)

// A power's error grows with its logarithm, which here reaches 11.
func TestQuantilesAgainstMpmath(t *testing.T) {
	single := must(NewExponential[float32](1))
	doubles := map[string]struct {
		d   Distribution[float64]
		ulp float64
	}{
		"exponential64": {must(NewExponential(1.0)), 3}, "cauchy64": {must(NewCauchy(0, 1.0)), 6},
		"laplace64": {must(NewLaplace(0, 1.0)), 3}, "logistic64": {must(NewLogistic(0, 1.0)), 3},
		"gumbel64": {must(NewGumbel(0, 1.0)), 3}, "rayleigh64": {must(NewRayleigh(1.0)), 3},
		"weibull64": {must(NewWeibull(4, 1.0)), 20}, "pareto64": {must(NewPareto(4, 1.0)), 20},
		"lomax64": {must(NewLomax(4, 1.0)), 20}, "power64": {must(NewPower(4.0)), 20},
	}
	for _, r := range reference().Quantiles {
		got, tolerance := float64(valueOf(single, r.Word)), 3e-7
		if double, ok := doubles[r.Name]; ok {
			got, tolerance = valueOf(double.d, r.Word), double.ulp*0x1p-53
		}
		size := math.Abs(r.X)
		if r.Name == "gumbel64" { // it passes 0 at no cell's edge
			size = max(size, 1)
		}
		if !(math.Abs(got-r.X) <= tolerance*size) {
			t.Errorf("%s of %#x is %.17g, want %.17g", r.Name, r.Word, got, r.X)
		}
	}
}

func TestExponential64AtEveryScale(t *testing.T) {
	r, worst := rand.New(rand.NewPCG(1, 2)), 0.0
	for range 1 << 20 {
		w := r.Uint64() >> (12 + r.IntN(52)) // so that the cell's middle is a float64
		u, whole := (float64(w)+0.5)*0x1p-64, r.Uint64()&^(1<<11-1)|1<<58
		for word, want := range map[uint64]float64{w: -math.Log1p(-u), ^w: -math.Log(u), whole: -math.Log1p(-float64(whole) * 0x1p-64)} {
			if word != whole || word < 15<<60 {
				worst = max(worst, math.Abs(standardExponential(word)/want-1))
			}
		}
	}
	if worst > 5e-16 {
		t.Errorf("the relative error reaches %g", worst)
	}
}

func TestExponential32NeverDecreases(t *testing.T) {
	d, step := must(NewExponential[float32](1)), uint64(4099)
	if *everyWord {
		step = 1
	}
	var before float32
	for w := uint64(0); w < 1<<32; w += step {
		x, want := d.single.sample(uint32(w)), -math.Log1p(-(float64(w)+0.5)*0x1p-32)
		if x < before || math.Abs(float64(x)-want) > 3e-7*want {
			t.Fatalf("word %#x gives %v after %v, want %v", w, x, before, want)
		}
		before = x
	}
}

// The chance of rejection comes from integrating its definition.
func TestGammaDecidesAsItsDensity(t *testing.T) {
	for _, shape := range []float64{0.001, 1, 2.5, 30, 1e4, 1e12} {
		g := newGammaCore(shape)
		for z := -8.25; z < 8.3; z += 1.0 / 16 {
			x, chance := z*g.c, 1.0
			if x > -0.99 {
				integral := quad.Fixed(func(s float64) float64 { return math.Abs(s * s * s / (1 + s)) }, min(x, 0), max(x, 0), 200, nil, 0)
				chance = -math.Expm1(-3 * g.d * integral)
			} else if x > -1 {
				continue
			}
			below, above := chance*(1-1e-10), chance*(1+1e-10)
			if z != 0 && (gammaSqueezes(x, below*gammaSpareValues, g.squeeze) || !gammaRejects(x, g.d, below)) || above < 1 && gammaRejects(x, g.d, above) {
				t.Errorf("shape %g: z = %g is not rejected with probability %g", shape, z, chance)
			}
		}
	}
}

// The mean is that of scipy.stats.truncnorm, and the standard deviation is 0.167.
func TestTruncatedNormalFarOut(t *testing.T) {
	const n = 1 << 20
	var sum float64
	for _, x := range draw(must(NewTruncatedNormal[float32](0, 1, 5.5, 1e6)), n) {
		sum += float64(x)
	}
	if math.Abs(sum/n-5.671410) > 4.5*0.167/1024 {
		t.Errorf("the mean is %f", sum/n)
	}
}

func TestSaturation(t *testing.T) {
	checkEnds(t, must(NewPower[float32](1e-3)), math.SmallestNonzeroFloat32, 1-0x1p-24)
	checkEnds(t, must(NewCauchy(0, 1e300)), -math.MaxFloat64, math.MaxFloat64)
	checkEnds(t, must(NewPareto[float32](0.1, 2)), 2, math.MaxFloat32)
	checkEnds(t, must(NewZeta[uint64](1.1)), 1, math.MaxInt64)
	if x := valueOf(must(NewExponential[float32](3e38)), 0); x != math.SmallestNonzeroFloat32 {
		t.Errorf("the least exponential is %v", x)
	}
}
