package main

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmat"
	"gonum.org/v1/gonum/stat/distmv"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/catalog"
)

// numpyOffers has the method of NumPy's Generator for each distribution, with our {parameters}. Only some take a dtype.
var numpyOffers = map[string]string{
	"beta": "beta({a}, {b}, n)", "cauchy": "standard_cauchy(n)", "chisquare": "chisquare({df}, n)", "exponential": "standard_exponential(n, dtype)",
	"f": "f({df1}, {df2}, n)", "gamma": "standard_gamma({shape}, n, dtype)", "gumbel": "gumbel(0, 1, n)", "halfnormal": "", "laplace": "laplace(0, 1, n)",
	"logistic": "logistic(0, 1, n)", "lognormal": "lognormal(0, 1, n)", "lomax": "pareto({shape}, n)", "ncchisquare": "noncentral_chisquare({df}, {nc}, n)",
	"ncf": "noncentral_f({df1}, {df2}, {nc}, n)", "normal": "standard_normal(n, dtype)", "pareto": "", "power": "power({shape}, n)", "rayleigh": "rayleigh(1, n)",
	"t": "standard_t({df}, n)", "triangular": "triangular({low}, {mode}, {high}, n)", "truncnormal": "", "uniform": "random(n, dtype)",
	"vonmises": "vonmises(0, {kappa}, n)", "wald": "wald({mean}, {shape}, n)", "weibull": "weibull({shape}, n)",
	"empirical": "choice(array('{values}', dtype), n, p=shares_of('{weights}'))", "piecewise": "",

	"bernoulli": "binomial(1, {p}, n)", "binomial": "binomial(int({n}), {p}, n)", "bits": "integers(np.iinfo(dtype).min, np.iinfo(dtype).max, n, dtype, True)",
	"discrete":  "choice(len(w := array('{weights}')), n, p=w / w.sum())",
	"geometric": "geometric({p}, n)", "hypergeometric": "hypergeometric({good}, {bad}, {draws}, n)", "int": "integers({low}, int({high}), n, dtype)",
	"logseries": "logseries({p}, n)", "negbinomial": "negative_binomial({n}, {p}, n)", "poisson": "poisson({lambda}, n)", "zeta": "zipf({s}, n)", "zipf": "",

	"dirichlet":        "dirichlet(a := array('{alpha}'), n // len(a))",
	"multinomial":      "multinomial(int({n}), (w := array('{weights}')) / w.sum(), n // len(w))",
	"mvhypergeometric": "multivariate_hypergeometric(c := array('{counts}').astype(int), {draws}, n // len(c))",
	"mvnormal":         "multivariate_normal(m := array('{mean}'), array('{cov}').reshape(len(m), -1), n // len(m), 'ignore', method='cholesky')",
	"sphere":           "",
}

func numpyCall(e catalog.Entry, call string) string {
	typeName := strings.Fields(call)[0]
	if numpyOffers[e.Name] == "" || strings.HasSuffix(typeName, "f16") {
		return ""
	}
	dtype := strings.NewReplacer("f", "np.float", "i", "np.int", "u", "np.uint").Replace(typeName)
	return "g." + report.WithArguments(strings.ReplaceAll(numpyOffers[e.Name], "dtype", dtype), call)
}

// arguments is a row's call.
type arguments string

func (a arguments) list(name string) (xs []float64) {
	for text := range strings.SplitSeq(report.WithArguments("{"+name+"}", string(a)), ",") {
		xs = append(xs, report.Must(strconv.ParseFloat(text, 64)))
	}
	return xs
}

func (a arguments) get(name string) float64 { return a.list(name)[0] }

func gonumScalar(name string, a arguments, source rand.Source) distuv.Rander {
	switch name {
	case "beta":
		return distuv.Beta{Alpha: a.get("a"), Beta: a.get("b"), Src: source}
	case "chisquare":
		return distuv.ChiSquared{K: a.get("df"), Src: source}
	case "exponential":
		return distuv.Exponential{Rate: 1, Src: source}
	case "f":
		return distuv.F{D1: a.get("df1"), D2: a.get("df2"), Src: source}
	case "gamma":
		return distuv.Gamma{Alpha: a.get("shape"), Beta: 1, Src: source}
	case "gumbel":
		return distuv.GumbelRight{Beta: 1, Src: source}
	case "laplace":
		return distuv.Laplace{Scale: 1, Src: source}
	case "lognormal":
		return distuv.LogNormal{Sigma: 1, Src: source}
	case "normal":
		return distuv.Normal{Sigma: 1, Src: source}
	case "pareto":
		return distuv.Pareto{Xm: 1, Alpha: a.get("shape"), Src: source}
	case "t":
		return distuv.StudentsT{Sigma: 1, Nu: a.get("df"), Src: source}
	case "triangular":
		return distuv.NewTriangle(a.get("low"), a.get("high"), a.get("mode"), source)
	case "uniform":
		return distuv.Uniform{Max: 1, Src: source}
	case "weibull":
		return distuv.Weibull{K: a.get("shape"), Lambda: 1, Src: source}
	case "bernoulli":
		return distuv.Bernoulli{P: a.get("p"), Src: source}
	case "discrete":
		return distuv.NewCategorical(a.list("weights"), source)
	case "poisson":
		return distuv.Poisson{Lambda: a.get("lambda"), Src: source}
	}
	return nil
}

func gonumPoint(name string, a arguments, dims int, source rand.Source) func(point []float64) {
	switch name {
	case "dirichlet":
		d := distmv.NewDirichlet(a.list("alpha"), source)
		return func(point []float64) { d.Rand(point) }
	case "mvnormal":
		d, _ := distmv.NewNormal(a.list("mean"), mat.NewSymDense(dims, a.list("cov")), source)
		return func(point []float64) { d.Rand(point) }
	case "sphere":
		d, direction := distmat.NewUnitVector(source), mat.NewVecDense(dims, nil)
		return func([]float64) { d.UnitVecTo(direction) }
	}
	return nil
}

// gonumFill returns nil if gonum lacks the distribution.
func gonumFill(e catalog.Entry, call string) func() {
	source, dims := rand.NewPCG(1, 2), report.Build(call).Dims()
	xs := make([]float64, fillValues/dims*dims)
	if d := gonumScalar(e.Name, arguments(call), source); d != nil {
		return func() {
			for i := range xs {
				xs[i] = d.Rand()
			}
		}
	}
	if draw := gonumPoint(e.Name, arguments(call), dims, source); draw != nil {
		return func() {
			for point := range slices.Chunk(xs, dims) {
				draw(point)
			}
		}
	}
	return nil
}
