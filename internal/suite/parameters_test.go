package suite_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/simd"
)

func TestBadParametersAreNamed(t *testing.T) {
	mayBeNegative := []string{"low", "high", "mean", "mu"}
	for _, in := range instances(t) {
		call := strings.Fields(in.Call)
		for i, argument := range call[1:] {
			name, _, _ := strings.Cut(argument, "=")
			bad := []string{"NaN", "+Inf", "-Inf", "text"}
			if !slices.Contains(mayBeNegative, name) {
				bad = append(bad, "-1")
			}
			for _, value := range bad {
				changed := slices.Clone(call)
				changed[1+i] = name + "=" + value
				_, err := catalog.Build(changed, in.Type().Name())
				if message := fmt.Sprint(err); !strings.Contains(message, name+" = ") ||
					!strings.Contains(message, value) || !strings.Contains(message, "want") {
					t.Errorf("%v: error %q does not give the parameter, its value and what is allowed", changed, message)
				}
			}
		}
	}
}

func TestRefusedCalls(t *testing.T) {
	for call, want := range map[string]string{
		"u32 poisson lambda=1e10":                    "wider type",
		"u8 poisson lambda=200":                      "wider type",
		"i64 poisson lambda=1.1e18":                  "0 to 1e18",
		"i64 poisson":                                "lambda is missing",
		"i64 poisson lambda=1 lambda=2":              "twice",
		"i64 poisson 4":                              "name=value",
		"f64 poisson lambda=1":                       "type",
		"u32 bits n=1":                               "no parameters",
		"f64 gauss":                                  "unknown distribution",
		"u8 zipf n=256 s=1":                          "0 to 255",
		"u64 zipf n=8Ei s=1":                         "1 to 9223372036854775807",
		"i64 zipf n=0 s=1":                           "n = 0",
		"i64 zipf n=5 s=1 q=1e19":                    "0 to 2^63",
		"i64 int low=3 high=3":                       "more than low",
		"u8 int low=0 high=257":                      "0 to 255",
		"u8 int low=-1 high=5":                       "0 to 255",
		"f64 uniform low=1 high=1":                   "above low",
		"f32 uniform low=1 high=1.0000001 ends=open": "room",
		"f32 normal mean=1e39":                       "range of f32",
		"f32 normal sd=1e38":                         "fit",
	} {
		fields := strings.Fields(call)
		if _, err := catalog.Build(fields[1:], fields[0]); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: error %v, want one with %q", call, err, want)
		}
	}
}

// FuzzParameters checks that whatever builds gives finite values at once, the
// same on every path. Its seeds run with the ordinary tests.
func FuzzParameters(f *testing.F) {
	extremes := []float64{0, 5e-324, 1e-300, 1e-9, 1, 1 + 1e-13, 3, 700, 1 << 20, 1e10, 1e18, 9e18, 1e300}
	for _, a := range extremes {
		for i, b := range extremes {
			f.Add(a, b, extremes[(5*i+int(math.Float64bits(a)>>52))%len(extremes)])
		}
	}
	f.Fuzz(func(t *testing.T, a, b, c float64) {
		for _, entry := range catalog.Entries {
			call := []string{entry.Name}
			for i, p := range entry.Parameters {
				if p.Name != "ends" {
					call = append(call, fmt.Sprintf("%s=%g", p.Name, []float64{a, b, c}[i]))
				}
			}
			for _, typeName := range entry.Types()[len(entry.Types())-2:] {
				if d, err := catalog.Build(call, typeName); err == nil {
					checkFinite(t, call, d)
				}
			}
		}
	})
}

func checkFinite(t *testing.T, call []string, d catalog.Distribution) {
	t.Helper()
	var portable catalog.Values
	for level := range simd.EachLevel() {
		values := fill(t, parand.New(1), d, 256)
		if level == simd.None {
			portable = values
		} else if !equal(values, portable) {
			t.Errorf("%v: SIMD %v differs from the portable code", call, level)
		}
	}
	for i := 0; portable.Kind == catalog.Float && i < portable.Len(); i++ {
		if x := portable.Float(i); math.IsNaN(x) || math.IsInf(x, 0) {
			t.Fatalf("%v gives %v", call, x)
		}
	}
}
