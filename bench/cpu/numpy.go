package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmat"
	"gonum.org/v1/gonum/stat/distmv"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/python"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/sample"
)

// ramp runs from just above 0 to just below 1 in a scattered order, as it does in Go.
var numpySetUp = fmt.Sprintf(`
import time
import numpy as np
version, g, n = np.__version__, np.random.default_rng(1), %d
ramp = (np.arange(n) * 40503 %% n + 0.5) / n
shares, hundreds, trials, shapes, items = ramp / ramp.sum(), 100 * ramp, np.full(n, 1000), 1 + 9 * ramp, np.arange(n)
cov = {d: (np.eye(d) + 1) / 2 for d in (3, 128)}
def seconds(f):
    start = time.perf_counter()
    f()
    return time.perf_counter() - start
`, fillValues)

// A peerRow is a distribution with the same in NumPy and gonum, where they have it.
type peerRow struct {
	name, numpy string // the first is a type and a call, unless ours is given
	gonum, ours func()
}

func repeated(item string, n int) string { return strings.Join(slices.Repeat([]string{item}, n), ",") }

func scalarRows() []peerRow {
	source, xs := rand.NewPCG(1, 2), make([]float64, fillValues)
	row := func(name, numpy string, d distuv.Rander) peerRow {
		r := peerRow{name: name}
		if numpy != "" {
			r.numpy = "g." + numpy
		}
		if d != nil {
			r.gonum = func() {
				for i := range xs {
					xs[i] = d.Rand()
				}
			}
		}
		return r
	}
	return []peerRow{
		row("f32 exponential", "standard_exponential(n, np.float32)", nil),
		row("f64 exponential", "standard_exponential(n)", distuv.Exponential{Rate: 1, Src: source}),
		row("f32 gamma shape=2.5", "standard_gamma(2.5, n, np.float32)", nil),
		row("f64 gamma shape=2.5", "standard_gamma(2.5, n)", distuv.Gamma{Alpha: 2.5, Beta: 1, Src: source}),
		row("f64 gamma shape=0.3", "standard_gamma(0.3, n)", distuv.Gamma{Alpha: 0.3, Beta: 1, Src: source}),
		row("f64 gamma shape=1", "standard_gamma(1, n)", distuv.Gamma{Alpha: 1, Beta: 1, Src: source}),
		row("f64 chisquare df=5", "chisquare(5, n)", distuv.ChiSquared{K: 5, Src: source}),
		row("f64 beta a=2 b=5", "beta(2, 5, n)", distuv.Beta{Alpha: 2, Beta: 5, Src: source}),
		row("f64 beta a=0.5 b=0.5", "beta(0.5, 0.5, n)", distuv.Beta{Alpha: 0.5, Beta: 0.5, Src: source}),
		row("f64 t df=5", "standard_t(5, n)", distuv.StudentsT{Sigma: 1, Nu: 5, Src: source}),
		row("f64 f df1=5 df2=9", "f(5, 9, n)", distuv.F{D1: 5, D2: 9, Src: source}),
		row("f64 ncchisquare df=5 nc=3", "noncentral_chisquare(5, 3, n)", nil),
		row("f64 ncchisquare df=0.5 nc=3", "noncentral_chisquare(0.5, 3, n)", nil),
		row("f64 ncf df1=5 df2=9 nc=3", "noncentral_f(5, 9, 3, n)", nil),
		row("f64 cauchy", "standard_cauchy(n)", nil),
		row("f64 laplace", "laplace(0, 1, n)", distuv.Laplace{Scale: 1, Src: source}),
		row("f64 logistic", "logistic(0, 1, n)", nil),
		row("f64 gumbel", "gumbel(0, 1, n)", distuv.GumbelRight{Beta: 1, Src: source}),
		row("f64 weibull shape=1.5", "weibull(1.5, n)", distuv.Weibull{K: 1.5, Lambda: 1, Src: source}),
		row("f64 rayleigh", "rayleigh(1, n)", nil),
		row("f64 pareto shape=3", "", distuv.Pareto{Xm: 1, Alpha: 3, Src: source}),
		row("f64 lomax shape=3", "pareto(3, n)", nil),
		row("f64 power shape=3", "power(3, n)", nil),
		row("f64 triangular low=0 mode=1 high=3", "triangular(0, 1, 3, n)", distuv.NewTriangle(0, 3, 1, source)),
		row("f64 truncnormal low=-1 high=2", "", nil),
		row("f64 truncnormal low=5.5 high=1e6", "", nil),
		row("f64 wald mean=1 shape=2", "wald(1, 2, n)", nil),
		row("f64 vonmises kappa=4", "vonmises(0, 4, n)", nil),
		row("f64 vonmises kappa=0", "vonmises(0, 0, n)", nil),
		row("f16 uniform", "", nil), row("f16 normal", "", nil),
		row("i64 bernoulli p=0.3", "binomial(1, 0.3, n)", distuv.Bernoulli{P: 0.3, Src: source}),
		row("i64 binomial n=1e9 p=0.3", "binomial(10**9, 0.3, n)", distuv.Binomial{N: 1e9, P: 0.3, Src: source}),
		row("i64 geometric p=0.5", "geometric(0.5, n)", nil),
		row("i64 geometric p=1e-9", "geometric(1e-9, n)", nil),
		row("i64 negbinomial n=5 p=0.5", "negative_binomial(5, 0.5, n)", nil),
		row("i64 negbinomial n=5 p=0.01", "negative_binomial(5, 0.01, n)", nil),
		row("i64 hypergeometric good=70 bad=50 draws=40", "hypergeometric(70, 50, 40, n)", nil),
		row("i64 logseries p=0.6", "logseries(0.6, n)", nil),
		row("i64 zeta s=2", "zipf(2, n)", nil),
		row("i64 zipf n=1e6 s=0.99 key=1", "", nil),
	}
}

func vectorRows() (rows []peerRow) {
	source := rand.NewPCG(1, 2)
	points := func(dims int, draw func(point []float64)) func() {
		xs := make([]float64, fillValues/dims*dims)
		return func() {
			for point := range slices.Chunk(xs, dims) {
				draw(point)
			}
		}
	}
	ours := func(call string) func() { return ourFill(call, fillValues, philoxOn(1)) }
	for _, dims := range []int{3, 128} {
		cov, text := mat.NewSymDense(dims, slices.Repeat([]float64{0.5}, dims*dims)), slices.Repeat([]string{"0.5"}, dims*dims)
		for i := range dims {
			cov.SetSym(i, i, 1)
			text[i*dims+i] = "1"
		}
		normal, _ := distmv.NewNormal(make([]float64, dims), cov, source)
		rows = append(rows, peerRow{
			fmt.Sprintf("f64 mvnormal in %d dimensions", dims),
			fmt.Sprintf("g.multivariate_normal(np.zeros(%d), cov[%[1]d], n // %[1]d, 'ignore', method='cholesky')", dims),
			points(dims, func(point []float64) { normal.Rand(point) }),
			ours(fmt.Sprintf("f64 mvnormal mean=%s cov=%s", repeated("0", dims), strings.Join(text, ","))),
		})
	}
	for _, alpha := range []float64{2, 0.05} {
		dirichlet := distmv.NewDirichlet(slices.Repeat([]float64{alpha}, 8), source)
		rows = append(rows, peerRow{
			fmt.Sprintf("f64 dirichlet of 8 times %g", alpha), fmt.Sprintf("g.dirichlet([%g] * 8, n // 8)", alpha),
			points(8, func(point []float64) { dirichlet.Rand(point) }), ours("f64 dirichlet alpha=" + repeated(fmt.Sprint(alpha), 8)),
		})
	}
	for _, n := range []int{20, 1000, 1e6} {
		rows = append(rows, peerRow{
			name: fmt.Sprintf("i64 multinomial of 8 kinds, n=%d", n), numpy: fmt.Sprintf("g.multinomial(%d, [1/8] * 8, n // 8)", n),
			ours: ours(fmt.Sprintf("i64 multinomial n=%d weights=%s", n, repeated("1", 8))),
		})
	}
	for _, n := range []int{5, 20, 1000} {
		rows = append(rows, peerRow{
			name: fmt.Sprintf("i64 mvhypergeometric of 8 kinds, draws=%d", n), numpy: fmt.Sprintf("g.multivariate_hypergeometric([%d] * 8, %[1]d, n // 8)", n),
			ours: ours(fmt.Sprintf("i64 mvhypergeometric counts=%s draws=%d", repeated(fmt.Sprint(n), 8), n)),
		})
	}
	unit, direction := distmat.NewUnitVector(source), mat.NewVecDense(3, nil)
	return append(rows, peerRow{name: "f64 sphere dims=3", gonum: points(3, func([]float64) { unit.UnitVecTo(direction) })})
}

func elementRows() []peerRow {
	g := parand.New(1, parand.WithThreads(1))
	xs, ks := make([]float64, fillValues), make([]int64, fillValues)
	ramp := func(low, width float64) []float64 {
		values := make([]float64, fillValues)
		for i := range values {
			values[i] = low + width*(float64(uint64(i)*40503%fillValues)+0.5)/fillValues
		}
		return values
	}
	unit, hundreds, shapes, trials := ramp(0, 1), ramp(0, 100), ramp(1, 9), slices.Repeat([]int64{1000}, fillValues)
	row := func(name, numpy string, ours func() error) peerRow {
		return peerRow{name: name, numpy: numpy, ours: func() { report.Check(ours()) }}
	}
	return []peerRow{
		row("`FillNormal`", "g.normal(hundreds, ramp)", func() error { return parand.FillNormal(g, xs, hundreds, unit) }),
		row("`FillGamma`, shapes 1 to 10", "g.gamma(shapes, ramp)", func() error { return parand.FillGamma(g, xs, shapes, unit) }),
		row("`FillGamma`, shapes to 1", "g.gamma(ramp, ramp)", func() error { return parand.FillGamma(g, xs, unit, unit) }),
		row("`FillPoisson`, means to 1", "g.poisson(ramp)", func() error { return parand.FillPoisson(g, ks, unit) }),
		row("`FillPoisson`, means to 100", "g.poisson(hundreds)", func() error { return parand.FillPoisson(g, ks, hundreds) }),
		row("`FillBinomial`, n=1000", "g.binomial(trials, ramp)", func() error { return parand.FillBinomial(g, ks, trials, unit) }),
		row("`FillBernoulli`", "g.binomial(1, ramp)", func() error { return parand.FillBernoulli(g, ks, unit) }),
		row("`Choose`, all", "g.permutation(n)", func() error { return sample.Choose(g, ks, fillValues) }),
		row("`Shuffle`", "g.shuffle(items)", func() error { return sample.Shuffle(g, ks) }),
		row("`ChooseWeighted` 1,000, for each weight", "g.choice(n, 1000, False, shares)", func() error { return sample.ChooseWeighted(g, ks[:1000], unit) }),
	}
}

func planPeers(s *schedule, numpy *python.Process) (printResults func()) {
	table := report.Table{{"Fill", "parand", "NumPy", "gonum", "× the faster"}}
	var addRows []func()
	for _, row := range slices.Concat(scalarRows(), vectorRows(), elementRows()) {
		if !s.filter.MatchString("numpy " + row.name) {
			continue
		}
		if row.ours == nil {
			row.ours = ourFill(row.name, fillValues, philoxOn(1))
		}
		ours, gonum, theirs := s.add(fillValues, row.ours), s.add(fillValues), s.add(fillValues)
		if row.gonum != nil {
			gonum.ways = []func(){row.gonum}
		}
		if numpy != nil && row.numpy != "" {
			theirs.timed = func() time.Duration { return report.Must(numpy.Time(row.numpy)) }
		}
		addRows = append(addRows, func() {
			ours, theirs, gonum := ours.nanoseconds(), theirs.nanoseconds(), gonum.nanoseconds()
			faster := min(cmp.Or(theirs, gonum), cmp.Or(gonum, theirs))
			table.Add(row.name, report.Number(ours), report.Number(theirs), report.Number(gonum), report.Number(faster/ours))
		})
	}
	return printer(&table, addRows, "Nanoseconds a value, or coordinate, on one thread. NumPy runs its default Generator, and gonum PCG.")
}
