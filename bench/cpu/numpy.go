package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/python"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/sample"
)

// ramp runs from just above 0 to just below 1 in a scattered order, as it does in Go.
var numpySetUp = fmt.Sprintf(`
import functools, time
import numpy as np
version, g, n = np.__version__, np.random.default_rng(1), %d
ramp = (np.arange(n) * 40503 %% n + 0.5) / n
shares, hundreds, trials, shapes, items = ramp / ramp.sum(), 100 * ramp, np.full(n, 1000), 1 + 9 * ramp, np.arange(n)
array = functools.cache(lambda text, kind=float: np.array(text.split(","), float).astype(kind))
shares_of = lambda text: None if text == "equal" else array(text) / array(text).sum()
def seconds(f):
    start = time.perf_counter()
    f()
    return time.perf_counter() - start
`, fillValues)

// A peerRow is a distribution with the same in NumPy and gonum, where they have it.
type peerRow struct {
	name, numpy string
	gonum, ours func()
}

func repeated(item string, n int) string { return strings.Join(slices.Repeat([]string{item}, n), ",") }

// moreCalls reach the branches that the declared benchmarks do not.
var moreCalls = map[string][]string{
	"gamma": {"f64 gamma shape=1"}, "beta": {"f64 beta a=0.5 b=0.5"}, "ncchisquare": {"f64 ncchisquare df=0.5 nc=3"}, "vonmises": {"f64 vonmises kappa=0"},
	"binomial": {"i64 binomial n=1e9 p=0.3"}, "geometric": {"i64 geometric p=1e-9"}, "mvnormal": {equallyCorrelated(128)},
	"empirical":        {"f64 empirical values=1,2,3,5 weights=4,3,2,1"},
	"dirichlet":        {"f64 dirichlet alpha=" + repeated("0.05", 8)},
	"multinomial":      {"i64 multinomial n=1e6 weights=" + repeated("1", 8)},
	"mvhypergeometric": {"i64 mvhypergeometric counts=" + repeated("5", 8) + " draws=5", "i64 mvhypergeometric counts=" + repeated("1000", 8) + " draws=1000"},
}

func equallyCorrelated(dims int) string {
	return fmt.Sprintf("f64 mvnormal mean=%s cov=1%s", repeated("0", dims), strings.Repeat(","+repeated("0.5", dims)+",1", dims-1))
}

// lawRows has every distribution in every type.
func lawRows() (rows []peerRow) {
	for _, e := range catalog.Entries {
		for _, call := range append(report.Calls(e), moreCalls[e.Name]...) {
			r := peerRow{name: call, numpy: numpyCall(e, call), gonum: gonumFill(e, call), ours: ourFill(call, fillValues, philoxOn(1))}
			if len(call) > 100 {
				r.name = fmt.Sprintf("%s in %d dimensions", strings.Join(strings.Fields(call)[:2], " "), report.Build(call).Dims())
			}
			rows = append(rows, r)
		}
	}
	return rows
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
	r, truncated := rand.New(rand.NewPCG(1, 2)), "f64 truncnormal low=-1 high=2"
	return []peerRow{
		{name: truncated + ", beside a Go loop that rejects", ours: ourFill(truncated, fillValues, philoxOn(1)), gonum: func() {
			for i := range xs {
				for xs[i] = r.NormFloat64(); xs[i] < -1 || xs[i] > 2; {
					xs[i] = r.NormFloat64()
				}
			}
		}},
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
	for _, row := range append(lawRows(), elementRows()...) {
		if !s.filter.MatchString("numpy " + row.name) {
			continue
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
