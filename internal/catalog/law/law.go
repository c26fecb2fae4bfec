// Package law gives the exact distribution function of each distribution of the command line.
// It shares no code with the samplers, so that it can judge them.
//
// The smaller tail is right to a relative 1e-9 down to 1e-15. Below 1e-40 it may be given as 0.
package law

import (
	"errors"
	"fmt"
	"math"
	"math/big"
)

// Parameters gives a call's parameters by their names on the command line, with defaults filled in.
// They have already been checked.
type Parameters interface {
	Number(name string) float64
	Whole(name string) *big.Int
	Numbers(name string) []float64 // weights, alpha, mean, cov
	Wholes(name string) []int64    // counts
}

// Tails are P(X < x) and P(X >= x). The smaller keeps its relative precision.
type Tails struct{ Below, Rest float64 }

// A Law is an exact distribution function. It has Real if its values are floats, and Whole if they
// are whole numbers. Both take any argument, including ±Inf and others outside the support.
type Law struct {
	Real  func(x float64) Tails
	Whole func(k *big.Int) Tails
	// Halfway, if set, is Real at the middle of two neighbouring floats, where rounding parts them.
	Halfway func(a, b float64) Tails
}

// Of returns the law of a distribution, or of one coordinate of a vector's points.
func Of(name string, p Parameters, coordinate int) (Law, error) {
	l, err := named(name, p, coordinate)
	if err != nil {
		return Law{}, fmt.Errorf("no exact law for %s: %w", name, err)
	}
	return l, nil
}

func named(name string, p Parameters, coordinate int) (Law, error) {
	if dims := dimensions(name, p); coordinate < 0 || coordinate >= dims {
		return Law{}, fmt.Errorf("coordinate = %d, want 0 to %d", coordinate, dims-1)
	}
	if only, is := degenerate(name, p, coordinate); is {
		return pointMass(only), nil
	}
	number := p.Number
	switch name {
	case "piecewise":
		return piecewise(p.Numbers("edges"), p.Numbers("weights")), nil
	case "uniform":
		return uniform(number("low"), number("high")), nil
	case "normal":
		return shifted(number("mean"), number("sd"), normal), nil
	case "halfnormal":
		return halfNormal(number("scale")), nil
	case "lognormal":
		return logNormal(number("mu"), number("sigma")), nil
	case "truncnormal":
		return truncatedNormal(number("mean"), number("sd"), number("low"), number("high"))
	case "exponential":
		return exponential(number("rate")), nil
	case "gamma":
		return gamma(number("shape"), number("scale"))
	case "chisquare":
		return gamma(number("df")/2, 2)
	case "beta":
		return beta(number("a"), exact(number("b")))
	case "t":
		return student(min(number("df"), 1e300))
	case "f":
		return fisher(number("df1"), number("df2"))
	case "ncchisquare":
		return noncentralChiSquare(number("df"), number("nc"))
	case "ncf":
		return noncentralF(number("df1"), number("df2"), number("nc"))
	case "cauchy":
		return shifted(number("location"), number("scale"), cauchy), nil
	case "laplace":
		return shifted(number("location"), number("scale"), laplace), nil
	case "logistic":
		return shifted(number("location"), number("scale"), logistic), nil
	case "gumbel":
		return shifted(number("location"), number("scale"), gumbel), nil
	case "weibull":
		return weibull(number("shape"), exact(number("scale"))), nil
	case "rayleigh":
		return weibull(2, mul(exact(number("scale")), exact(math.Sqrt2))), nil
	case "pareto":
		return pareto(number("shape"), number("scale"), number("scale")), nil
	case "lomax":
		return pareto(number("shape"), number("scale"), 0), nil
	case "power":
		return power(number("shape")), nil
	case "triangular":
		return triangular(number("low"), number("mode"), number("high")), nil
	case "wald":
		return wald(number("mean"), number("shape"))
	case "vonmises":
		return vonMises(number("mean"), number("kappa"))
	case "int":
		return even(exactInt(p.Whole("low")), exactInt(p.Whole("high"))), nil
	case "perm":
		return even(exact(0), exactInt(p.Whole("n"))), nil
	case "bernoulli":
		return weighted([]float64{1 - number("p"), number("p")}), nil
	case "discrete":
		return weighted(p.Numbers("weights")), nil
	case "geometric":
		return geometric(number("p")), nil
	case "poisson":
		return poisson(number("lambda"))
	case "binomial":
		return binomial(exactInt(p.Whole("n")), exact(number("p")), exact(1))
	case "negbinomial":
		if number("n") == 0 {
			return weighted([]float64{1}), nil
		}
		return negativeBinomial(number("n"), number("p"))
	case "hypergeometric":
		good := exactInt(p.Whole("good"))
		return hypergeometric(good, add(good, exactInt(p.Whole("bad"))), exactInt(p.Whole("draws")))
	case "logseries":
		return logSeries(number("p"))
	case "zipf":
		return zipf(exactInt(p.Whole("n")), number("s"), number("q")), nil
	case "zeta":
		return zipf(exact(infinity), number("s"), 0), nil
	case "mvnormal":
		mean := p.Numbers("mean")
		return shifted(mean[coordinate], math.Sqrt(max(p.Numbers("cov")[coordinate*(len(mean)+1)], 0)), normal), nil
	case "dirichlet":
		alpha := p.Numbers("alpha")
		return beta(alpha[coordinate], sub(total(alpha), exact(alpha[coordinate])))
	case "sphere":
		return sphere(dimensions(name, p))
	case "multinomial":
		weights := p.Numbers("weights")
		return binomial(exactInt(p.Whole("n")), exact(weights[coordinate]), total(weights))
	case "mvhypergeometric":
		counts, items := p.Wholes("counts"), int64(0)
		for _, count := range counts {
			items += count
		}
		return hypergeometric(exactInt(big.NewInt(counts[coordinate])), exactInt(big.NewInt(items)), exactInt(p.Whole("draws")))
	}
	return Law{}, errors.New("unknown distribution")
}

func dimensions(name string, p Parameters) int {
	switch name {
	case "mvnormal":
		return len(p.Numbers("mean"))
	case "dirichlet":
		return len(p.Numbers("alpha"))
	case "sphere":
		return int(p.Whole("dims").Int64())
	case "multinomial":
		return len(p.Numbers("weights"))
	case "mvhypergeometric":
		return len(p.Wholes("counts"))
	}
	return 1
}
