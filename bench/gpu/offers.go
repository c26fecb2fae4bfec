package main

import (
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/internal/catalog"
)

// offers has the calls by which the peers make each distribution. A call starts with its library's name, and takes
// our {parameters}. See libraries.go for its variables. A call that fails for a type does not offer that type.
var offers = map[string][]string{
	"beta": {
		"torch.sample('Beta', dtype, {a}, {b})", "jax.random.beta(key, {a}, {b}, size, dtype)",
		"cupy.random.beta({a}, {b}, n, dtype)", "cupy.rng.beta({a}, {b}, n, dtype)",
	},
	"cauchy": {"torch.Tensor.cauchy_(out)", "jax.random.cauchy(key, size, dtype)", "cupy.random.standard_cauchy(n, dtype)"},
	"chisquare": {
		"torch.sample('Chi2', dtype, {df})", "jax.random.chisquare(key, {df}, size, dtype)", "cupy.random.chisquare({df}, n, dtype)", "cupy.rng.chisquare({df}, n)",
	},
	"empirical": {
		"torch.take(listed({values}, dtype=dtype), torch.randint(len([{values}]), (n,)))", "jax.random.choice(key, numpy.array([{values}], dtype), size)",
	},
	"exponential": {
		"torch.Tensor.exponential_(out)", "jax.random.exponential(key, size, dtype)", "cupy.random.standard_exponential(n, dtype)",
		"cupy.rng.standard_exponential(n, dtype)",
	},
	"f": {
		"torch.sample('FisherSnedecor', dtype, {df1}, {df2})", "jax.random.f(key, {df1}, {df2}, size, dtype)",
		"cupy.random.f({df1}, {df2}, n, dtype)", "cupy.rng.f({df1}, {df2}, n)",
	},
	"gamma": {
		"torch._standard_gamma(constant({shape}, dtype))", "jax.random.gamma(key, {shape}, size, dtype)",
		"cupy.random.standard_gamma({shape}, n, dtype)", "cupy.rng.standard_gamma({shape}, n, dtype)",
	},
	"gumbel":      {"torch.sample('Gumbel', dtype, 0, 1)", "jax.random.gumbel(key, size, dtype)", "cupy.random.gumbel(0, 1, n, dtype)"},
	"halfnormal":  {"torch.sample('HalfNormal', dtype, 1)"},
	"laplace":     {"torch.sample('Laplace', dtype, 0, 1)", "jax.random.laplace(key, size, dtype)", "cupy.random.laplace(0, 1, n, dtype)"},
	"logistic":    {"jax.random.logistic(key, size, dtype)", "cupy.random.logistic(0, 1, n, dtype)"},
	"lognormal":   {"torch.Tensor.log_normal_(out, 0, 1)", "jax.random.lognormal(key, 1, size, dtype)", "cupy.random.lognormal(0, 1, n, dtype)"},
	"lomax":       {"cupy.random.pareto({shape}, n, dtype)"},
	"ncchisquare": {"cupy.random.noncentral_chisquare({df}, {nc}, n, dtype)"},
	"ncf":         {"cupy.random.noncentral_f({df1}, {df2}, {nc}, n, dtype)"},
	"normal": {
		"torch.Tensor.normal_(out)", "jax.random.normal(key, size, dtype)", "cupy.random.standard_normal(n, dtype)", "cupy.rng.standard_normal(n, dtype)",
	},
	"pareto":     {"torch.sample('Pareto', dtype, 1, {shape})", "jax.random.pareto(key, {shape}, size, dtype)"},
	"piecewise":  {},
	"power":      {"cupy.random.power({shape}, n, dtype)", "cupy.rng.power({shape}, n)"},
	"rayleigh":   {"jax.random.rayleigh(key, 1, size, dtype)", "cupy.random.rayleigh(1, n, dtype)"},
	"t":          {"torch.sample('StudentT', dtype, {df})", "jax.random.t(key, {df}, size, dtype)", "cupy.random.standard_t({df}, n, dtype)"},
	"triangular": {"jax.random.triangular(key, {low}, {mode}, {high}, size, dtype)", "cupy.random.triangular({low}, {mode}, {high}, n, dtype)"},
	"truncnormal": {
		"torch.nn.init.trunc_normal_(out, 0, 1, {low}, {high})", "jax.random.truncated_normal(key, {low}, {high}, size, dtype)",
	},
	"uniform":  {"torch.Tensor.uniform_(out)", "jax.random.uniform(key, size, dtype)", "cupy.random.random_sample(n, dtype)", "cupy.rng.random(n, dtype)"},
	"vonmises": {"torch.sample('VonMises', dtype, 0, {kappa})", "cupy.random.vonmises(0, {kappa}, n, dtype)"},
	"wald":     {"jax.random.wald(key, {mean} / {shape}, size, dtype) * {shape}", "cupy.random.wald({mean}, {shape}, n, dtype)"},
	"weibull": {
		"torch.sample('Weibull', dtype, 1, {shape})", "jax.random.weibull_min(key, 1, {shape}, size, dtype)", "cupy.random.weibull({shape}, n, dtype)",
	},

	"bernoulli": {"torch.Tensor.bernoulli_(out, {p})", "jax.random.bernoulli(key, numpy.float32({p}), size).astype(dtype)"},
	"binomial": {
		"torch.binomial(constant({n}), constant({p}))", "jax.random.binomial(key, numpy.float32({n}), numpy.float32({p}), size, 'float32').astype(dtype)",
		"cupy.random.binomial({n}, {p}, n, dtype)", "cupy.rng.binomial({n}, {p}, n)",
	},
	"bits": {"torch.Tensor.random_(out)", "jax.random.bits(key, size, f'uint{8 * dtype.itemsize}')"},
	"discrete": {
		"torch.multinomial(listed({weights}), n, True)", "jax.random.choice(key, len([{weights}]), size, p=shares({weights})).astype(dtype)",
		"cupy.random.choice(len([{weights}]), n, p=shares({weights}))",
	},
	"geometric": {
		"torch.Tensor.geometric_(out, {p})", "jax.random.geometric(key, numpy.float32({p}), size, dtype)",
		"cupy.random.geometric({p}, n, dtype)", "cupy.rng.geometric({p}, n)",
	},
	"hypergeometric": {"cupy.random.hypergeometric({good}, {bad}, {draws}, n, dtype)", "cupy.rng.hypergeometric({good}, {bad}, {draws}, n)"},
	"int": {
		"torch.Tensor.random_(out, {low}, int({high}))", "jax.random.randint(key, size, {low}, int({high}), dtype)",
		"cupy.rng.integers({low}, int({high}), n, dtype)",
	},
	"logseries":   {"cupy.random.logseries({p}, n, dtype)", "cupy.rng.logseries({p}, n)"},
	"negbinomial": {"torch.sample('NegativeBinomial', torch.float32, {n}, 1 - {p})", "cupy.random.negative_binomial({n}, {p}, n, dtype)"},
	"poisson": {
		"torch.poisson(constant({lambda}))", "jax.random.poisson(key, {lambda}, size, dtype)", "cupy.random.poisson({lambda}, n, dtype)", "cupy.rng.poisson({lambda}, n)",
	},
	"zeta": {"cupy.random.zipf({s}, n, dtype)"},
	"zipf": {},

	"dirichlet": {
		"torch._sample_dirichlet(listed({alpha}, dtype=dtype).expand(n // len([{alpha}]), -1))",
		"jax.random.dirichlet(key, numpy.array([{alpha}], dtype), (n // len([{alpha}]),), dtype)", "cupy.random.dirichlet(cupy.array([{alpha}], dtype), n // len([{alpha}]), dtype)",
	},
	"multinomial": {
		"jax.random.multinomial(key, numpy.float32({n}), shares({weights}), shape=(n // len([{weights}]), len([{weights}])), dtype='float32').astype(dtype)",
	},
	"mvhypergeometric": {},
	"mvnormal": {
		"jax.random.multivariate_normal(key, numpy.array([{mean}], dtype), numpy.array([{cov}], dtype).reshape(len([{mean}]), -1), (n // len([{mean}]),), dtype)",
		"cupy.random.multivariate_normal(cupy.array([{mean}], dtype), cupy.array([{cov}], dtype).reshape(len([{mean}]), -1), n // len([{mean}]), dtype=dtype)",
	},
	"sphere": {},
}

// curandOffers has cuRAND's function for each type and distribution.
var curandOffers = map[string]string{
	"i32 bits": "curandGenerate", "f32 uniform": "curandGenerateUniform", "f64 uniform": "curandGenerateUniformDouble",
	"f32 normal": "curandGenerateNormal", "f64 normal": "curandGenerateNormalDouble", "f32 lognormal": "curandGenerateLogNormal",
	"f64 lognormal": "curandGenerateLogNormalDouble", "i32 poisson": "curandGeneratePoisson",
}

// offersOf returns the peers' calls for a row of a distribution.
func offersOf(e catalog.Entry, call string) (calls []string) {
	for _, offer := range offers[e.Name] {
		calls = append(calls, report.WithArguments(offer, call))
	}
	return calls
}
