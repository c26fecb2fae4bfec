package main

import (
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/parand-go/parand/bench/internal/python"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/catalog/sequences"
)

// SciPy's table is built to our accuracy, from a density in plain Python, which is much faster than that of scipy.stats.
var scipySetUp = numpySetUp + `
import math, types, scipy
from scipy import special
from scipy.stats.sampling import NumericalInversePolynomial
version = scipy.__version__
def build(density, low, high, centre):
    return NumericalInversePolynomial(types.SimpleNamespace(pdf=density), domain=(low, high), center=centre, u_resolution=1e-12)
built = functools.cache(lambda text: eval(text))
`

var quantileRows = []struct {
	call, scipy string
	gonum       distuv.Quantiler
}{
	{"f64 gamma shape=2.5", "build(lambda x: x**1.5 * math.exp(-x), 0, math.inf, 1.5)", distuv.Gamma{Alpha: 2.5, Beta: 1}},
	{"f64 beta a=2 b=5", "build(lambda x: x * (1-x)**4, 0, 1, 0.2)", distuv.Beta{Alpha: 2, Beta: 5}},
	{"f64 t df=5", "build(lambda x: (1 + x*x/5)**-3, -math.inf, math.inf, 0)", distuv.StudentsT{Sigma: 1, Nu: 5}},
	{"f64 ncchisquare df=5 nc=3", "build(lambda x: x**0.75 * math.exp((3*x)**0.5 - x/2) * special.ive(1.5, (3*x)**0.5), 0, math.inf, 6)", nil},
	{"f64 gamma shape=0.05", "", distuv.Gamma{Alpha: 0.05, Beta: 1}},
	{"f64 t df=1.1", "", distuv.StudentsT{Sigma: 1, Nu: 1.1}},
	{"i64 binomial n=1000 p=0.3", "", nil},
	{"i64 zipf n=1e6 s=0.99", "", nil},
}

// planQuantiles times the tables of quantiles. Ours also makes its Sobol points; the peers get their uniforms for free.
func planQuantiles(s *schedule, scipy *python.Process) (printResults func()) {
	const millisecond = int(time.Millisecond)
	table := report.Table{{"Quantile", "parand", "SciPy", "gonum", "Build, ms", "SciPy's build, ms"}}
	points := sequences.Settings{Engine: "sobol64", Scramble: "lms", Seed: 1, Dims: 16, Threads: 1}
	var addRows []func()
	for _, row := range quantileRows {
		if !s.filter.MatchString("quantile " + row.call) {
			continue
		}
		ours, ourBuild := s.add(fillValues, ourFill(row.call, fillValues, points)), s.add(millisecond, func() { report.Build(row.call).Inverse() })
		theirs, theirBuild, gonum := s.add(fillValues), s.add(millisecond), s.add(100)
		if scipy != nil && row.scipy != "" {
			theirs.timed = func() time.Duration { return report.Must(scipy.Time(`built("` + row.scipy + `").ppf(ramp)`)) }
			theirBuild.timed = func() time.Duration { return report.Must(scipy.Time(row.scipy)) }
		}
		if row.gonum != nil {
			gonum.ways = []func(){func() {
				for i := range 100 {
					floatSink = row.gonum.Quantile((float64(i) + 0.5) / 100)
				}
			}}
		}
		addRows = append(addRows, func() {
			cells := []string{row.call}
			for _, t := range []*timing{ours, theirs, gonum, ourBuild, theirBuild} {
				cells = append(cells, report.Number(t.nanoseconds()))
			}
			table.Add(cells...)
		})
	}
	return printer(&table, addRows, "Nanoseconds a value, on one thread, and milliseconds to build the table.")
}
