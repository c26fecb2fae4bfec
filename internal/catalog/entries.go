package catalog

import "github.com/parand-go/parand/dist"

// Entries lists every distribution.
var Entries = []Entry{
	{
		Name: "bits", Summary: "random bits", DefaultType: "u32",
		builders: integers(bits[uint8], bits[uint16], bits[uint32], bits[uint64], bits[int8], bits[int16], bits[int32], bits[int64]),
	},
	{
		Name: "uniform", Summary: "floats from low to high; ends is closed-open, open-closed or open", DefaultType: "f64",
		Parameters: []Parameter{{"low", "0"}, {"high", "1"}, {"ends", "closed-open"}},
		builders:   append(halves(uniform16[dist.Float16], uniform16[dist.BFloat16]), floats(uniform[float32], uniform[float64])...),
	},
	{
		Name: "int", Summary: "integers from low up to high, which is excluded", DefaultType: "i64",
		Parameters: []Parameter{{"low", ""}, {"high", ""}},
		builders: integers(bounded[uint8], bounded[uint16], bounded[uint32], bounded[uint64],
			bounded[int8], bounded[int16], bounded[int32], bounded[int64]),
	},
	{
		Name: "normal", Summary: "the normal (Gaussian) law", DefaultType: "f64",
		Parameters: []Parameter{{"mean", "0"}, {"sd", "1"}},
		builders: append(halves(normal16[dist.Float16], normal16[dist.BFloat16]),
			floats(from2(dist.NewNormal[float32]), from2(dist.NewNormal[float64]))...),
	},
	{
		Name: "lognormal", Summary: "exp of a normal with mean mu and deviation sigma", DefaultType: "f64",
		Parameters: []Parameter{{"mu", "0"}, {"sigma", "1"}},
		builders:   floats(from2(dist.NewLogNormal[float32]), from2(dist.NewLogNormal[float64])),
	},
	{
		Name: "truncnormal", Summary: "a normal from low to high, which may be -Inf and +Inf", DefaultType: "f64",
		Parameters: []Parameter{{"mean", "0"}, {"sd", "1"}, {"low", ""}, {"high", ""}},
		builders:   floats(from4(dist.NewTruncatedNormal[float32]), from4(dist.NewTruncatedNormal[float64])),
	},
	{
		Name: "exponential", Summary: "waiting times with mean 1/rate", DefaultType: "f64",
		Parameters: []Parameter{{"rate", "1"}},
		builders:   floats(from1(dist.NewExponential[float32]), from1(dist.NewExponential[float64])),
	},
	{
		Name: "gamma", Summary: "the gamma law, with mean shape*scale", DefaultType: "f64",
		Parameters: []Parameter{{"shape", ""}, {"scale", "1"}},
		builders:   floats(from2(dist.NewGamma[float32]), from2(dist.NewGamma[float64])),
	},
	{
		Name: "beta", Summary: "the beta law, between 0 and 1", DefaultType: "f64",
		Parameters: []Parameter{{"a", ""}, {"b", ""}},
		builders:   floats(from2(dist.NewBeta[float32]), from2(dist.NewBeta[float64])),
	},
	{
		Name: "chisquare", Summary: "the sum of df squared normals", DefaultType: "f64",
		Parameters: []Parameter{{"df", ""}},
		builders:   floats(from1(dist.NewChiSquare[float32]), from1(dist.NewChiSquare[float64])),
	},
	{
		Name: "t", Summary: "Student's t", DefaultType: "f64",
		Parameters: []Parameter{{"df", ""}},
		builders:   floats(from1(dist.NewStudentT[float32]), from1(dist.NewStudentT[float64])),
	},
	{
		Name: "f", Summary: "the ratio of two mean squares", DefaultType: "f64",
		Parameters: []Parameter{{"df1", ""}, {"df2", ""}},
		builders:   floats(from2(dist.NewF[float32]), from2(dist.NewF[float64])),
	},
	{
		Name: "ncchisquare", Summary: "chisquare with the noncentrality nc", DefaultType: "f64",
		Parameters: []Parameter{{"df", ""}, {"nc", ""}},
		builders:   floats(from2(dist.NewNoncentralChiSquare[float32]), from2(dist.NewNoncentralChiSquare[float64])),
	},
	{
		Name: "ncf", Summary: "f with the noncentrality nc", DefaultType: "f64",
		Parameters: []Parameter{{"df1", ""}, {"df2", ""}, {"nc", ""}},
		builders:   floats(from3(dist.NewNoncentralF[float32]), from3(dist.NewNoncentralF[float64])),
	},
	{
		Name: "cauchy", Summary: "the Cauchy (Lorentz) law", DefaultType: "f64",
		Parameters: []Parameter{{"location", "0"}, {"scale", "1"}},
		builders:   floats(from2(dist.NewCauchy[float32]), from2(dist.NewCauchy[float64])),
	},
	{
		Name: "laplace", Summary: "the two-sided exponential", DefaultType: "f64",
		Parameters: []Parameter{{"location", "0"}, {"scale", "1"}},
		builders:   floats(from2(dist.NewLaplace[float32]), from2(dist.NewLaplace[float64])),
	},
	{
		Name: "logistic", Summary: "the logistic law", DefaultType: "f64",
		Parameters: []Parameter{{"location", "0"}, {"scale", "1"}},
		builders:   floats(from2(dist.NewLogistic[float32]), from2(dist.NewLogistic[float64])),
	},
	{
		Name: "gumbel", Summary: "Gumbel's law of a maximum", DefaultType: "f64",
		Parameters: []Parameter{{"location", "0"}, {"scale", "1"}},
		builders:   floats(from2(dist.NewGumbel[float32]), from2(dist.NewGumbel[float64])),
	},
	{
		Name: "weibull", Summary: "the Weibull law", DefaultType: "f64",
		Parameters: []Parameter{{"shape", ""}, {"scale", "1"}},
		builders:   floats(from2(dist.NewWeibull[float32]), from2(dist.NewWeibull[float64])),
	},
	{
		Name: "rayleigh", Summary: "the length of two normals", DefaultType: "f64",
		Parameters: []Parameter{{"scale", "1"}},
		builders:   floats(from1(dist.NewRayleigh[float32]), from1(dist.NewRayleigh[float64])),
	},
	{
		Name: "pareto", Summary: "a power-law tail from scale on", DefaultType: "f64",
		Parameters: []Parameter{{"shape", ""}, {"scale", "1"}},
		builders:   floats(from2(dist.NewPareto[float32]), from2(dist.NewPareto[float64])),
	},
	{
		Name: "lomax", Summary: "pareto moved to start at 0, which is NumPy's pareto", DefaultType: "f64",
		Parameters: []Parameter{{"shape", ""}, {"scale", "1"}},
		builders:   floats(from2(dist.NewLomax[float32]), from2(dist.NewLomax[float64])),
	},
	{
		Name: "power", Summary: "x between 0 and 1, in proportion to x^(shape-1)", DefaultType: "f64",
		Parameters: []Parameter{{"shape", ""}},
		builders:   floats(from1(dist.NewPower[float32]), from1(dist.NewPower[float64])),
	},
	{
		Name: "triangular", Summary: "a triangle from low to high", DefaultType: "f64",
		Parameters: []Parameter{{"low", ""}, {"mode", ""}, {"high", ""}},
		builders:   floats(from3(dist.NewTriangular[float32]), from3(dist.NewTriangular[float64])),
	},
	{
		Name: "wald", Summary: "the inverse Gaussian law", DefaultType: "f64",
		Parameters: []Parameter{{"mean", ""}, {"shape", ""}},
		builders:   floats(from2(dist.NewWald[float32]), from2(dist.NewWald[float64])),
	},
	{
		Name: "vonmises", Summary: "angles from -pi to pi, gathered around mean", DefaultType: "f64",
		Parameters: []Parameter{{"mean", "0"}, {"kappa", ""}},
		builders:   floats(from2(dist.NewVonMises[float32]), from2(dist.NewVonMises[float64])),
	},
	{
		Name: "poisson", Summary: "counts with mean lambda, from 0 to 1e18", DefaultType: "i64",
		Parameters: []Parameter{{"lambda", ""}},
		builders: integers(poisson[uint8], poisson[uint16], poisson[uint32], poisson[uint64],
			poisson[int8], poisson[int16], poisson[int32], poisson[int64]),
	},
	{
		Name: "zipf", Summary: "ranks k from 1 to n, in proportion to (k+q)^-s; a key maps them onto 0 to n-1", DefaultType: "i64",
		Parameters: []Parameter{{"n", ""}, {"s", ""}, {"q", "0"}, {"key", "none"}},
		builders: integers(zipf[uint8], zipf[uint16], zipf[uint32], zipf[uint64],
			zipf[int8], zipf[int16], zipf[int32], zipf[int64]),
	},
	{
		Name: "zeta", Summary: "k from 1 on, in proportion to k^-s, which is NumPy's zipf", DefaultType: "i64",
		Parameters: []Parameter{{"s", ""}},
		builders: integers(zeta[uint8], zeta[uint16], zeta[uint32], zeta[uint64],
			zeta[int8], zeta[int16], zeta[int32], zeta[int64]),
	},
	{
		Name: "bernoulli", Summary: "1 with probability p, else 0", DefaultType: "i64",
		Parameters: []Parameter{{"p", ""}},
		builders: integers(bernoulli[uint8], bernoulli[uint16], bernoulli[uint32], bernoulli[uint64],
			bernoulli[int8], bernoulli[int16], bernoulli[int32], bernoulli[int64]),
	},
	{
		Name: "binomial", Summary: "successes in n trials", DefaultType: "i64",
		Parameters: []Parameter{{"n", ""}, {"p", ""}},
		builders: integers(binomial[uint8], binomial[uint16], binomial[uint32], binomial[uint64],
			binomial[int8], binomial[int16], binomial[int32], binomial[int64]),
	},
	{
		Name: "geometric", Summary: "trials up to the first success, from 1", DefaultType: "i64",
		Parameters: []Parameter{{"p", ""}},
		builders: integers(geometric[uint8], geometric[uint16], geometric[uint32], geometric[uint64],
			geometric[int8], geometric[int16], geometric[int32], geometric[int64]),
	},
	{
		Name: "negbinomial", Summary: "failures before the nth success", DefaultType: "i64",
		Parameters: []Parameter{{"n", ""}, {"p", ""}},
		builders: integers(negBinomial[uint8], negBinomial[uint16], negBinomial[uint32], negBinomial[uint64],
			negBinomial[int8], negBinomial[int16], negBinomial[int32], negBinomial[int64]),
	},
	{
		Name: "hypergeometric", Summary: "good items among those drawn without replacement", DefaultType: "i64",
		Parameters: []Parameter{{"good", ""}, {"bad", ""}, {"draws", ""}},
		builders: integers(hypergeometric[uint8], hypergeometric[uint16], hypergeometric[uint32], hypergeometric[uint64],
			hypergeometric[int8], hypergeometric[int16], hypergeometric[int32], hypergeometric[int64]),
	},
	{
		Name: "logseries", Summary: "k from 1 on, in proportion to p^k/k", DefaultType: "i64",
		Parameters: []Parameter{{"p", ""}},
		builders: integers(logSeries[uint8], logSeries[uint16], logSeries[uint32], logSeries[uint64],
			logSeries[int8], logSeries[int16], logSeries[int32], logSeries[int64]),
	},
	{
		Name: "discrete", Summary: "indices from 0, in proportion to a list of weights", DefaultType: "i64",
		Parameters: []Parameter{{"weights", ""}},
		builders: integers(discrete[uint8], discrete[uint16], discrete[uint32], discrete[uint64],
			discrete[int8], discrete[int16], discrete[int32], discrete[int64]),
	},
	{
		Name: "perm", Summary: "0 to n-1 in random order", DefaultType: "i64", Finite: true,
		Parameters: []Parameter{{"n", ""}},
		builders: integers(perm[uint8], perm[uint16], perm[uint32], perm[uint64],
			perm[int8], perm[int16], perm[int32], perm[int64]),
	},
	{
		Name: "mvnormal", Summary: "normal points; cov is the covariance, row after row", DefaultType: "f64",
		Parameters: []Parameter{{"mean", ""}, {"cov", ""}},
		builders:   floats(mvNormal[float32], mvNormal[float64]),
	},
	{
		Name: "dirichlet", Summary: "shares that add up to 1", DefaultType: "f64",
		Parameters: []Parameter{{"alpha", ""}},
		builders:   floats(dirichlet[float32], dirichlet[float64]),
	},
	{
		Name: "sphere", Summary: "points of length 1", DefaultType: "f64",
		Parameters: []Parameter{{"dims", ""}},
		builders:   floats(sphere[float32], sphere[float64]),
	},
	{
		Name: "multinomial", Summary: "how often each index comes in n draws from weights", DefaultType: "i64",
		Parameters: []Parameter{{"n", ""}, {"weights", ""}},
		builders: integers(multinomial[uint8], multinomial[uint16], multinomial[uint32], multinomial[uint64],
			multinomial[int8], multinomial[int16], multinomial[int32], multinomial[int64]),
	},
	{
		Name: "mvhypergeometric", Summary: "how many of each kind are drawn without replacement", DefaultType: "i64",
		Parameters: []Parameter{{"counts", ""}, {"draws", ""}},
		builders: integers(mvHypergeometric[uint8], mvHypergeometric[uint16], mvHypergeometric[uint32], mvHypergeometric[uint64],
			mvHypergeometric[int8], mvHypergeometric[int16], mvHypergeometric[int32], mvHypergeometric[int64]),
	},
}
