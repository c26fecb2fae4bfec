package parand_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// The laws of the functions such as dist.DrawNormal are tested in internal/conformance.

const elements = 70_001 // enough for several threads

// spread returns values from low to high, even in their logarithms.
func spread[T dist.Number](seed uint64, low, high float64) []T {
	r, xs := rand.New(rand.NewPCG(seed, 0)), make([]T, elements)
	for i := range xs {
		xs[i] = T(low * math.Pow(high/low, r.Float64()))
	}
	return xs
}

func checkEach[T dist.Number](t *testing.T, name string, fill func(*parand.Generator, []T) error, draw func(wordsOf, int) T) {
	t.Helper()
	for _, engine := range []parand.Engine{parand.Philox, parand.XORWOW} {
		one, want := must(engine.New(5)), make([]T, elements)
		one.Seek(3)
		source := wordsOf{one}
		for i := range want {
			want[i] = draw(source, i)
		}
		for level := range simd.EachLevel() {
			g, got := must(engine.New(5, parand.WithThreads(1+2*int(level)))), make([]T, elements)
			g.Seek(3)
			if err := fill(g, got); err != nil || !slices.Equal(got, want) || g.Position() != one.Position() {
				t.Errorf("%s on %s, SIMD %v: error %v, or the values or the position differ from single draws", name, engine, level, err)
			}
		}
	}
}

type wordsOf struct{ g *parand.Generator }

var words32, words64 = dist.NewBits[uint32](), dist.NewBits[uint64]()

func (w wordsOf) Uint32() uint32 { return parand.Draw(w.g, words32) }
func (w wordsOf) Uint64() uint64 { return parand.Draw(w.g, words64) }

func checkFloatFamilies[T dist.Float](t *testing.T) {
	t.Helper()
	a, b, p := spread[T](1, 1e-3, 1e3), spread[T](2, 1e-30, 1e30), spread[T](3, 1e-6, 1)
	lambda, n := spread[T](4, 1e-3, 1e15), spread[int64](5, 1, 9e18)
	a[7] = 1
	gamma := func(s wordsOf, shape, scale T) T {
		least := T(math.SmallestNonzeroFloat32)
		if least/2 != 0 {
			least = 0
		}
		return max(T(dist.DrawGamma(s, float64(shape), float64(scale))), least)
	}
	checkEach(t, "normal", func(g *parand.Generator, dst []T) error { return parand.FillNormal(g, dst, a, b) },
		func(s wordsOf, i int) T { return dist.DrawNormal(s, a[i], b[i]) })
	checkEach(t, "gamma", func(g *parand.Generator, dst []T) error { return parand.FillGamma(g, dst, a, b[:1]) },
		func(s wordsOf, i int) T { return gamma(s, a[i], b[0]) })
	checkEach(t, "gamma in place", func(g *parand.Generator, dst []T) error { copy(dst, a); return parand.FillGamma(g, dst, dst, b) },
		func(s wordsOf, i int) T { return gamma(s, a[i], b[i]) })
	checkEach(t, "poisson", func(g *parand.Generator, dst []int64) error { return parand.FillPoisson(g, dst, lambda) },
		func(s wordsOf, i int) int64 { return dist.DrawPoisson[int64](s, float64(lambda[i])) })
	checkEach(t, "narrow poisson", func(g *parand.Generator, dst []uint16) error { return parand.FillPoisson(g, dst, a) },
		func(s wordsOf, i int) uint16 { return dist.DrawPoisson[uint16](s, float64(a[i])) })
	checkEach(t, "binomial", func(g *parand.Generator, dst []int64) error { return parand.FillBinomial(g, dst, n, p) },
		func(s wordsOf, i int) int64 { return dist.DrawBinomial(s, n[i], float64(p[i])) })
	checkEach(t, "narrow binomial", func(g *parand.Generator, dst []uint8) error { return parand.FillBinomial(g, dst, []uint8{200}, p) },
		func(s wordsOf, i int) uint8 { return dist.DrawBinomial(s, uint8(200), float64(p[i])) })
	checkEach(t, "bernoulli", func(g *parand.Generator, dst []int8) error { return parand.FillBernoulli(g, dst, p) },
		func(s wordsOf, i int) int8 { return dist.DrawBernoulli[int8](s, float64(p[i])) })
}

func TestParametersForEachElementEqualSingleDraws(t *testing.T) {
	checkFloatFamilies[float32](t)
	checkFloatFamilies[float64](t)
}

func TestLowestBadElementIsNamedAndNothingChanges(t *testing.T) {
	const n = 1 << 20
	with := func(bad float64) []float64 {
		xs := slices.Repeat([]float64{0.5}, n)
		xs[700_001], xs[700_002], xs[n-1] = bad, bad, bad
		return xs
	}
	g, floats, counts, one := parand.New(1, parand.WithThreads(4)), make([]float64, n), make([]int8, n), []float64{1}
	for want, err := range map[string]error{
		"element 700001: normal: mean = NaN":         parand.FillNormal(g, floats, with(math.NaN()), one),
		"element 700001: normal: sd = -1":            parand.FillNormal(g, floats, one, with(-1)),
		"element 700001: normal: sd = 1e+308":        parand.FillNormal(g, floats, one, with(1e308)),
		"element 700001: gamma: shape = -1":          parand.FillGamma(g, floats, with(-1), one),
		"element 700001: gamma: scale = +Inf":        parand.FillGamma(g, floats, one, with(math.Inf(1))),
		"element 700001: poisson: lambda = -2":       parand.FillPoisson(g, counts, with(-2)),
		"lambda = 48, want at most 47, or a wider":   parand.FillPoisson(g, counts, with(48)),
		"element 700001: binomial: p = 2":            parand.FillBinomial(g, counts, []int8{3}, with(2)),
		"element 0: binomial: n = -3":                parand.FillBinomial(g, counts, []int8{-3}, one),
		"element 700001: bernoulli: p = NaN":         parand.FillBernoulli(g, counts, with(math.NaN())),
		"sd has length 2, want 1 or the 1048576":     parand.FillNormal(g, floats, one, floats[:2]),
		"lambda has length 0, want 1 or the 1048576": parand.FillPoisson(g, counts, floats[:0]),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
	if g.Position() != 0 || slices.Max(floats) != 0 || slices.Max(counts) != 0 {
		t.Error("a failed fill has changed something")
	}
	g.Seek(math.MaxUint64 - 5)
	if err := parand.FillBernoulli(g, counts[:3], one); !errors.Is(err, parand.ErrExhausted) || parand.FillBernoulli(g, counts[:0], one) != nil {
		t.Errorf("error %v at the end of the stream", err)
	}
}

// The greatest mean that a type takes must not wrap, even for the greatest words.
func TestPoissonForEachElementFitsItsType(t *testing.T) {
	for most, lambda := range map[int64]float64{math.MaxInt8: 47, math.MaxUint8: 132, math.MaxUint16: 63_205} {
		if k := must(dist.PoissonQuantile(1, lambda)); k > most {
			t.Errorf("λ = %g reaches %d", lambda, k)
		}
	}
	check(parand.FillPoisson(parand.New(1), make([]uint8, 1), []float32{132}))
	check(parand.FillPoisson(parand.New(1), make([]uint16, 1), []float32{63_205}))
}

func TestDrawPoissonRefusesANarrowType(t *testing.T) {
	g := parand.New(1)
	if narrow, wide := dist.DrawPoisson[uint8](parand.New(1), 100), dist.DrawPoisson[int64](g, 100); int64(narrow) != wide {
		t.Errorf("a uint8 is %d, and an int64 %d", narrow, wide)
	}
	defer func() {
		if err, _ := recover().(error); err == nil || !strings.Contains(err.Error(), "wider type") {
			t.Errorf("a mean of 200 as a uint8: error %v", err)
		}
	}()
	dist.DrawPoisson[uint8](g, 200)
}
