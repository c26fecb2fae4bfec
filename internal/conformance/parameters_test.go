package conformance_test

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/numeric/simd"
)

func TestBadParametersAreNamed(t *testing.T) {
	mayBeNegative := []string{"low", "high", "mean", "mu", "location", "mode", "values", "edges"}
	mayBeInfinite := []string{"exponential rate", "t df"}
	for _, in := range slices.Concat(instances(t), vectors(t)) {
		call := strings.Fields(in.Call)
		for i, argument := range call[1:] {
			name, given, _ := strings.Cut(argument, "=")
			bad := []string{"NaN", "+Inf", "-Inf", "text"}
			if !slices.Contains(mayBeNegative, name) {
				bad = append(bad, "-1")
			} else if call[0] == "truncnormal" && name != "mean" { // a side may be open
				bad = []string{"NaN", "text", map[string]string{"low": "+Inf", "high": "-Inf"}[name]}
			}
			if slices.Contains(mayBeInfinite, call[0]+" "+name) {
				bad = slices.Delete(bad, 1, 2)
			}
			// In a list, the last item is the bad one.
			before, named := given[:strings.LastIndex(given, ",")+1], regexp.MustCompile(name+`(\[\d+\])* = `)
			for _, value := range bad {
				changed := slices.Clone(call)
				changed[1+i] = name + "=" + before + value
				_, err := catalog.Build(changed, in.Type().Name())
				if message := fmt.Sprint(err); !named.MatchString(message) ||
					!strings.Contains(message, value) || !strings.Contains(message, "want") {
					t.Errorf("%v: error %q does not give the parameter, its value and what is allowed", changed, message)
				}
				// The command line reads whole numbers and text itself.
				var typed *dist.ParameterError
				if !strings.Contains(fmt.Sprint(err), `"`) && call[0] != "perm" && (!errors.As(err, &typed) || typed.Distribution != call[0] || typed.Parameter != name) {
					t.Errorf("%v: error %#v is no ParameterError for %s", changed, err, name)
				}
			}
		}
	}
}

func TestDistributionsPrintAsTheirCall(t *testing.T) {
	for _, in := range slices.Concat(instances(t), vectors(t)) {
		printed := in.String()
		if name, _, _ := strings.Cut(in.Call, " "); !strings.HasPrefix(printed+" ", name+" ") {
			t.Errorf("%s prints as %s", in.Name(), printed)
		}
		if strings.Contains(printed, "…") {
			continue
		}
		again, err := catalog.Build(strings.Fields(printed), in.Type().Name())
		if n := 20 * in.Dims(); err != nil || !equal(fill(t, parand.New(1), again, n), fill(t, parand.New(1), in, n)) {
			t.Errorf("%s prints as %s, which has other values (error %v)", in.Name(), printed, err)
		}
	}
}

func TestRefusedCalls(t *testing.T) {
	for call, want := range map[string]string{
		"u32 poisson lambda=1e10":                                  "wider type",
		"u8 poisson lambda=200":                                    "wider type",
		"i64 poisson lambda=1.1e18":                                "0 to 1e18",
		"i64 poisson":                                              "lambda is missing",
		"i64 poisson lambda=1 lambda=2":                            "twice",
		"i64 poisson 4":                                            "name=value",
		"f64 poisson lambda=1":                                     "type",
		"u32 bits n=1":                                             "no parameters",
		"f64 gauss":                                                "unknown distribution",
		"u8 zipf n=256 s=1":                                        "0 to 255",
		"u64 zipf n=8Ei s=1":                                       "1 to 9223372036854775807",
		"i64 zipf n=0 s=1":                                         "n = 0",
		"i64 zipf n=5 s=1 q=1e19":                                  "0 to 2^63",
		"i64 int low=3 high=3":                                     "more than low",
		"u8 int low=0 high=257":                                    "0 to 255",
		"u8 int low=-1 high=5":                                     "0 to 255",
		"f64 uniform low=1 high=0.5":                               "from low = 1 on",
		"f32 uniform low=1 high=1.0000001 ends=open":               "room",
		"f32 normal mean=1e39":                                     "range of f32",
		"f16 normal sd=11000":                                      "fit",
		"f16 uniform high=65536":                                   "at most 65504",
		"bf16 uniform low=1 high=1.005 ends=open":                  "room",
		"u8 geometric p=0.1":                                       "wider type",
		"i64 geometric p=0":                                        "1e-17 to 1",
		"i16 logseries p=0.999":                                    "wider type",
		"i64 logseries p=1":                                        "less than 1",
		"i64 negbinomial n=5 p=1e-18":                              "below 1e18",
		"u8 negbinomial n=5 p=0.1":                                 "wider type",
		"i64 zeta s=1":                                             "> 1",
		"u64 binomial n=8Ei p=0.5":                                 "0 to 9223372036854775807",
		"i64 hypergeometric good=3 bad=4 draws=8":                  "draws = 8",
		"i64 hypergeometric good=4Ei bad=4Ei draws=8":              "bad = ",
		"i64 discrete weights=1,2,-3,-4":                           "weights[2] = -3",
		"i64 discrete weights=0,0,0":                               "weights[0] to weights[2] are all 0",
		"i8 discrete weights=1" + strings.Repeat(",1", 128):        "wider type",
		"f64 gamma shape=1e-301":                                   "1e-300 to 1e300",
		"f64 exponential rate=0":                                   "> 0",
		"f64 triangular low=0 mode=2 high=1":                       "mode = 2",
		"f64 truncnormal low=1 high=0.5":                           "from low = 1 on",
		"bf16 truncnormal low=1.001 high=1.002":                    "room",
		"f64 piecewise edges=0,1 weights=1,1":                      "one more than the weights",
		"f64 piecewise edges=0,2,1 weights=1,1":                    "edges[2] = 1",
		"f32 piecewise edges=0,1e39 weights=1":                     "finite float32",
		"f64 empirical values=1,2 weights=1":                       "want 2",
		"u8 empirical values=1,256":                                "0 to 255",
		"i64 empirical values=1,2.5":                               "whole number",
		"f64 mvnormal mean=0,0 cov=1,0,0":                          "2 rows of 2",
		"f64 mvnormal mean=0,0 cov=1,0.5,0.4,1":                    "symmetric",
		"f64 mvnormal mean=0,0 cov=1,1.000001,1.000001,1":          "not positive semi-definite",
		"f64 mvnormal mean=0,0 cov=0,1e-7,1e-7,1":                  "not positive semi-definite",
		"f64 mvnormal mean=0,0 cov=1,1.001,1.001,1":                "not positive semi-definite",
		"f64 mvnormal mean=0,0 cov=1e4,1.001,1.001,1e-4":           "not positive semi-definite",
		"f64 mvnormal mean=0,0,0 cov=1e10,0,0,0,1,1.001,0,1.001,1": "not positive semi-definite",
		"f64 mvnormal mean=0,0 cov=1,0,0,-1e-12":                   "a variance ≥ 0",
		"u8 zeta s=1.5":                                            "wider type",
		"i8 zeta s=8":                                              "wider type",
		"u32 zeta s=2":                                             "wider type",
		"f32 gamma shape=1e-50":                                    "shape = 1e-50 is too small for a float32",
		"f32 exponential rate=1e-50":                               "rate = 1e-50 is too small for a float32",
		"i64 geometric p=1e-400":                                   "p = 1e-400 is too small for a float64",
		"f64 mvnormal mean=0,0,0 cov=1,1,1,1,1,-1,1,-1,1":          "not positive semi-definite",
		"f32 mvnormal mean=0 cov=1e76":                             "fit a float32",
		"f64 sphere dims=0":                                        "dims = 0",
		"i64 mvhypergeometric counts=1,2 draws=4":                  "the 3 items",
		"u8 perm n=257":                                            "wider type",
		"f32 normal sd=1e38":                                       "fit",
	} {
		fields := strings.Fields(call)
		if _, err := catalog.Build(fields[1:], fields[0]); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: error %v, want one with %q", call, err, want)
		}
	}
}

// FuzzParameters checks that whatever builds gives values in its range at once, the
// same on every path. Its seeds run with the ordinary tests.
func FuzzParameters(f *testing.F) {
	extremes := []float64{0, 5e-324, 1e-300, 1e-38, 1e-9, 0.5, 1 - 0x1p-53, 1, 1 + 1e-13, 3, 700, 1 << 20, 1e10, 1e18, 9e18, 3e38, 1e300}
	for i, a := range extremes {
		for j, b := range extremes {
			f.Add(a, b, extremes[(5*j+i)%len(extremes)], extremes[(3*j+7*i)%len(extremes)])
		}
	}
	f.Fuzz(func(t *testing.T, a, b, c, d float64) {
		for _, entry := range catalog.Entries {
			call, given := []string{entry.Name}, map[string]float64{}
			for i, p := range entry.Parameters {
				given[p.Name] = []float64{a, b, c, d}[i]
				switch text := fmt.Sprint(given[p.Name]); {
				case p.Name == "cov":
					call = append(call, fmt.Sprintf("cov=%g,%g,%[2]g,%g", a, b, c))
				case p.Name == "edges":
					call = append(call, fmt.Sprintf("edges=%g,%g,%g", -a, b, b+c))
				case p.Name == "mean" && entry.Name == "mvnormal", p.Name == "weights", p.Name == "alpha", p.Name == "counts", p.Name == "values":
					call = append(call, fmt.Sprintf("%s=%g,%g", p.Name, c, d))
				case p.Name != "ends" && (p.Name != "dims" || a < 1000):
					call = append(call, p.Name+"="+text)
				}
			}
			types := entry.Types()
			if entry.DefaultType != "f64" {
				types = []string{"u8", "i64"}
			}
			for _, typeName := range types {
				built, err := catalog.Build(call, typeName)
				if err != nil {
					continue
				}
				bounds, nearest := rangeOf(entry.Name, given, built.Type()), built.Type().Nearest
				switch {
				case entry.Name == "piecewise":
					bounds = [2]float64{-a, b + c}
				case entry.Name == "empirical":
					bounds = [2]float64{nearest(min(c, d)), nearest(max(c, d))}
				case entry.Name == "dirichlet":
					bounds[0] = min(bounds[0], c, d)
				case entry.Name == "uniform" && float32(a) == float32(b) && built.Type().Size == 2:
					bounds = [2]float64{nearest(a), nearest(a)}
				}
				checkRange(t, call, built, bounds)
			}
		}
	})
}

// rangeOf returns bounds on the values that follow from the definitions.
func rangeOf(name string, given map[string]float64, t dtype.Type) [2]float64 {
	const tiny, huge = math.SmallestNonzeroFloat64, math.MaxFloat64
	isZero := func(parameter string) bool {
		x, isGiven := given[parameter]
		return isGiven && t.Nearest(x) == 0
	}
	switch {
	case name == "beta" && isZero("b"):
		return [2]float64{1, 1}
	case name == "ncchisquare" && isZero("df"):
		return [2]float64{0, huge}
	case slices.Contains([]string{"beta", "chisquare", "gamma", "halfnormal", "lomax", "power", "rayleigh", "wald", "weibull"}, name) &&
		slices.ContainsFunc([]string{"a", "df", "shape", "scale", "mean"}, isZero):
		return [2]float64{0, 0}
	}
	switch name {
	case "uniform", "int", "truncnormal", "triangular":
		return [2]float64{max(given["low"], -huge), min(given["high"], huge)}
	case "bits", "normal", "t", "cauchy", "laplace", "logistic", "gumbel", "mvnormal":
		return [2]float64{-huge, huge}
	case "beta", "power":
		return [2]float64{tiny, 1 - 0x1p-53}
	case "dirichlet":
		return [2]float64{tiny, 1}
	case "sphere":
		return [2]float64{-1, 1}
	case "vonmises":
		return [2]float64{-math.Pi, math.Pi}
	case "pareto":
		return [2]float64{given["scale"], huge}
	case "bernoulli", "discrete":
		return [2]float64{0, 1}
	case "zipf", "binomial", "multinomial":
		return [2]float64{0, given["n"]}
	case "hypergeometric":
		return [2]float64{0, min(given["good"], given["draws"])}
	case "poisson", "negbinomial", "mvhypergeometric":
		return [2]float64{0, huge}
	}
	return [2]float64{tiny, huge}
}

func checkRange(t *testing.T, call []string, d catalog.Distribution, bounds [2]float64) {
	t.Helper()
	var portable dtype.Values
	for level := range simd.EachLevel() {
		values := fill(t, parand.New(1), d, 131)
		if level == simd.None {
			portable = values
		} else if !equal(values, portable) {
			t.Errorf("%v: SIMD %v differs from the portable code", call, level)
		}
	}
	if d.Type().Kind == dtype.Float && d.Type().Size < 8 { // parameters are rounded
		for i, bound := range bounds {
			if slices.Contains(call, fmt.Sprint([]string{"low=", "high="}[i], bound)) || call[0] == "pareto" {
				bounds[i] = float64(float32(bound))
			}
		}
	}
	for i := range portable.Len() {
		x := float64(integer(portable, i))
		if portable.Kind == dtype.Float {
			x = portable.Float(i)
		}
		if !(x >= bounds[0] && x <= bounds[1]) || math.IsInf(x, 0) {
			t.Fatalf("%v as %s gives %v, want %v to %v", call, d.Type().Name(), x, bounds[0], bounds[1])
		}
	}
}
