package law_test

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/law"
)

// expand replaces each placeholder in a command line by all of its values.
func expand(line string) (lines []string) {
	for _, placeholder := range []string{
		"SHAPE 1e-300 1e-9 0.7 40 1e19 1e300", "SCALE 1e-300 1 1e300", "DF 1e-20 0.3 500 1e100", "PLACE -1e300 0 3.1415926",
		"COUNT 1 70000 4e18", "CHANCE 1e-300 1e-16 1e-4 0.5 0.9999999999999999",
	} {
		fields := strings.Fields(placeholder)
		if strings.Contains(line, fields[0]) {
			for _, value := range fields[1:] {
				lines = append(lines, expand(strings.Replace(line, fields[0], value, 1))...)
			}
			return lines
		}
	}
	return []string{line}
}

// sweep returns the tails at increasing arguments, from below any support to above it.
func sweep(l law.Law) (tails []law.Tails) {
	xs := []float64{0, 5e-324, 0.5, 1, 2, 3, math.Pi, 1e3, 4e4, 1e9, 1e18, 1e19, math.MaxFloat64, math.Inf(1)}
	for exponent := -300; exponent <= 300; exponent += 50 {
		xs = append(xs, math.Pow10(exponent))
	}
	for _, x := range xs {
		xs = append(xs, -x)
	}
	slices.Sort(xs)
	for _, x := range xs {
		switch {
		case l.Real != nil:
			tails = append(tails, l.Real(x))
		case math.IsInf(x, 0):
			tails = append(tails, l.Whole(new(big.Int).Lsh(big.NewInt(int64(math.Copysign(1, x))), 5000)))
		default:
			k, _ := big.NewFloat(x).Int(nil)
			tails = append(tails, l.Whole(k))
		}
	}
	return tails
}

func TestExtremeParametersGiveDistributionFunctions(t *testing.T) {
	for _, pattern := range []string{
		"gamma shape=SHAPE scale=SCALE", "beta a=SHAPE b=SHAPE", "t df=SHAPE", "f df1=SHAPE df2=SHAPE",
		"ncchisquare df=DF nc=DF", "ncf df1=DF df2=DF nc=DF", "wald mean=SCALE shape=SHAPE", "vonmises mean=PLACE kappa=SHAPE",
		"truncnormal mean=PLACE sd=SCALE low=PLACE high=+Inf", "truncnormal mean=PLACE sd=SCALE low=0 high=SCALE",
		"lognormal mu=PLACE sigma=SCALE", "weibull shape=SHAPE scale=SCALE", "lomax shape=SHAPE scale=SCALE",
		"pareto shape=SHAPE scale=SCALE", "power shape=SHAPE", "cauchy location=PLACE scale=SCALE", "gumbel location=PLACE scale=SCALE",
		"poisson lambda=SHAPE", "binomial n=COUNT p=CHANCE", "negbinomial n=SHAPE p=CHANCE", "logseries p=CHANCE",
		"hypergeometric good=COUNT bad=COUNT draws=COUNT", "zipf n=COUNT s=SHAPE q=COUNT", "zeta s=SHAPE", "geometric p=CHANCE",
	} {
		valid := 0
		for _, line := range expand(pattern) {
			if _, err := catalog.Build(strings.Fields(line), ""); err != nil {
				continue
			}
			valid++
			tails := sweep(mustLaw(t, line, 0))
			if tails[0].Below != 0 || tails[len(tails)-1].Rest != 0 {
				t.Errorf("%s: the ends are %v and %v", line, tails[0], tails[len(tails)-1])
			}
			for i, at := range tails[1:] {
				rises := at.Below >= tails[i].Below*(1-1e-9)-1e-40 && at.Rest <= tails[i].Rest*(1+1e-9)+1e-40
				if sound := rises && min(at.Below, at.Rest) >= 0 && math.Abs(at.Below+at.Rest-1) < 1e-15; !sound {
					t.Errorf("%s: %v follows %v", line, at, tails[i])
					break
				}
			}
		}
		if valid == 0 {
			t.Errorf("%s has no valid call", pattern)
		}
	}
}

func BenchmarkTails(b *testing.B) {
	for line, at := range map[string]string{
		"gamma shape=3 scale=1": "2", "vonmises mean=1 kappa=2": "0.5", "ncf df1=3 df2=5 nc=1e6": "3e5",
		"hypergeometric good=4e18 bad=4e18 draws=4e18": "2000000001000000000", "zipf n=1e18 s=100 q=700": "20",
	} {
		b.Run(strings.Fields(line)[0], func(b *testing.B) {
			l, err := lawOf(line, 64, 0)
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				tailsAt(l, at)
			}
		})
	}
}
