package conformance_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/number"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/testing/extent"
)

var fitBatches = flag.Int("batches", 2, "batches, of up to 2^21 values, in each fit test")

// With about 500 seeded tests, right samplers fail this for one choice of seeds in 20.
const minPValue = 1e-4

func pValue(t *testing.T, c conformance.Case, d catalog.Distribution, seed uint64) float64 {
	t.Helper()
	return pValueOf(t, c.Law, d, seed, extent.Pick(1<<16, 1<<21))
}

func pValueOf(t *testing.T, c conformance.Law, d catalog.Distribution, seed uint64, batch int) float64 {
	t.Helper()
	g, total := parand.New(seed), make([]int, len(c.Probabilities))
	for range *fitBatches {
		counts, err := c.Count(fill(t, g, d, batch))
		if err != nil {
			t.Log(err)
			return 0
		}
		for i, n := range counts {
			total[i] += n
		}
	}
	return conformance.ChiSquare(total, c.Probabilities)
}

func TestFit(t *testing.T) {
	for i, in := range widest(t) {
		t.Run(in.Name(), func(t *testing.T) {
			t.Parallel()
			if p := pValue(t, in.Case, in, uint64(i)); !(p >= minPValue) {
				t.Errorf("chi-square p = %.3g", p)
			}
		})
	}
}

// A transformed is a user's distribution: a function of a float64 one.
type transformed struct {
	dist.Distribution[float64]
	f func(float64) int64
}

func (d transformed) Map(dst []int64, words []uint32) {
	xs := make([]float64, len(dst))
	d.Distribution.Map(xs, words)
	for i, x := range xs {
		dst[i] = d.f(x)
	}
}

// A drawn is a function such as dist.DrawBinomial, as a distribution.
type drawn func(*fourWords) int64

type fourWords []uint32

func (w *fourWords) Uint32() (next uint32) {
	next, *w = (*w)[0], (*w)[1:]
	return next
}

func (w *fourWords) Uint64() uint64 { return uint64(w.Uint32()) | uint64(w.Uint32())<<32 }

func (drawn) Words() int { return 4 }

func (d drawn) Map(dst []int64, words []uint32) {
	for i, source := 0, fourWords(words); i < len(dst); i++ {
		dst[i] = d(&source)
	}
}

func TestSamplersWithoutTablesFit(t *testing.T) {
	for i, c := range conformance.Cases() {
		var d drawn
		var a, b, n string
		var p float64
		call := strings.ReplaceAll(c.Call, "=", " ")
		if _, err := fmt.Sscanf(call, "binomial n %s p %g", &n, &p); err == nil {
			n := whole(t, n)
			d = func(w *fourWords) int64 { return dist.DrawBinomial(w, n, p) }
		} else if _, err := fmt.Sscanf(call, "hypergeometric good %s bad %s draws %s", &a, &b, &n); err == nil {
			good, bad, draws := whole(t, a), whole(t, b), whole(t, n)
			d = func(w *fourWords) int64 { return dist.DrawHypergeometric(w, good, bad, draws) }
		} else if strings.HasPrefix(call, "binomial") || strings.HasPrefix(call, "hyper") {
			t.Fatal("cannot read ", c.Call)
		} else {
			continue
		}
		t.Run(c.Call, func(t *testing.T) {
			t.Parallel()
			if p := pValueOf(t, c.Law, catalog.Erase(d), uint64(i), extent.Pick(1<<15, 1<<19)); !(p >= minPValue) {
				t.Errorf("chi-square p = %.3g", p)
			}
		})
	}
}

func whole(t *testing.T, text string) int64 {
	t.Helper()
	n, err := number.ParseUint64(text)
	if err != nil {
		t.Fatal(err)
	}
	return int64(n)
}

func TestFitRejectsWrongSamplers(t *testing.T) {
	normal, _ := dist.NewNormal(4001, math.Sqrt(4001))
	uniform, _ := dist.NewUniform(0.0, 1.0)
	wrong := map[string]transformed{
		// A rounded normal, as in cuRAND and rocRAND.
		"poisson lambda=4001": {normal, func(x float64) int64 { return int64(math.Round(x)) }},
		// The continuous power law on [1, 101), truncated.
		"zipf n=100 s=0.5 q=0": {uniform, func(u float64) int64 { return int64(math.Pow(1+u*(math.Sqrt(101)-1), 2)) }},
		// Modulo bias.
		"int low=0 high=3000000000": {uniform, func(u float64) int64 { return int64(u*0x1p32) % 3e9 }},
		// A rare value that should never come.
		"zipf n=100 s=1e4 q=0": {uniform, func(u float64) int64 { return 1 + int64(u+2e-6) }},
	}
	cases := conformance.Cases()
	for call, d := range wrong {
		c := cases[slices.IndexFunc(cases, func(c conformance.Case) bool { return c.Call == call })]
		if p := pValueOf(t, c.Law, catalog.Erase(d), 1, 1<<21); !(p < minPValue*minPValue) {
			t.Errorf("%s: a wrong sampler passes with p = %.3g", call, p)
		}
	}
}

// The answer is scipy.stats.chisquare([30, 50, 20], [25, 50, 25]).pvalue.
func TestChiSquareAgainstSciPy(t *testing.T) {
	got := conformance.ChiSquare([]int{1, 29, 50, 17, 3}, []float64{0.05, 0.2, 0.5, 0.21, 0.04})
	if want := 0.36787944117144245; math.Abs(got-want) > 1e-12 {
		t.Errorf("p = %v, want %v", got, want)
	}
}
