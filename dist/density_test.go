package dist_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/pmath"
)

var inf = math.Inf(1)

type function struct {
	f         func(float64) float64
	low, high float64
}

func (f function) build() (*dist.Density[float64], error) {
	return dist.NewDensity[float64](f.f, f.low, f.high)
}

func TestDensitiesAgainstMpmath(t *testing.T) {
	bounds := readBounds(t)
	steps := func(x float64) float64 {
		i, _ := slices.BinarySearch([]float64{1, 2, 5, 10}, x)
		return []float64{40, 30, 20.0 / 3, 9.0 / 5, 1.0 / 90}[i]
	}
	for call, f := range map[string]function{
		"gamma shape=0.05 scale=1": {func(x float64) float64 { return math.Pow(x, -0.95) * math.Exp(-x) }, 0, inf},
		"gamma shape=2.5 scale=1":  {func(x float64) float64 { return 1e-40 * x * math.Sqrt(x) * math.Exp(-x) }, 0, inf},
		"gamma shape=31.5 scale=2": {func(x float64) float64 { return math.Pow(x, 30.5) * math.Exp(-x/2) }, 0, inf},
		"beta a=0.5 b=0.5":         {func(x float64) float64 { return 1 / math.Sqrt(x*(1-x)) }, 0, 1},
		"beta a=2 b=5":             {func(x float64) float64 { return x * math.Pow(1-x, 4) }, 0, 1},
		"beta a=1 b=1":             {func(float64) float64 { return 7 }, 0, 1},
		"t df=1.1":                 {func(x float64) float64 { return math.Pow(1+x*x/1.1, -1.05) }, -inf, inf},
		"t df=0.05":                {func(x float64) float64 { return math.Pow(math.Hypot(math.Sqrt(0.05), x), -1.05) }, -inf, inf},
		"t df=100":                 {func(x float64) float64 { return math.Pow(1+x*x/100, -50.5) }, -inf, inf},
		"wald mean=1 shape=2":      {func(x float64) float64 { return math.Pow(x, -1.5) * math.Exp(-(x-1)*(x-1)/x) }, 0, inf},
		"vonmises mean=3 kappa=4":  {func(x float64) float64 { return math.Exp(4 * math.Cos(x-3)) }, -math.Pi, math.Pi},
		"truncnormal mean=3 sd=0.5 low=-Inf high=0":           {func(x float64) float64 { return math.Exp(-2 * (x - 3) * (x - 3)) }, -inf, 0},
		"piecewise edges=0,1,2,5,10,100 weights=40,30,20,9,1": {steps, 0, 100},
	} {
		d, err := f.build()
		if err != nil || bounds[call] == nil {
			t.Fatalf("%s: %v, with %d bounds", call, err, len(bounds[call]))
		}
		checkBounds(t, call, catalog.Erase(d), bounds[call])
		checkNeverDecreases(t, call, catalog.Erase(d))
	}
}

func TestAwkwardDensitiesAgainstTheirIntegrals(t *testing.T) {
	normal := func(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }
	bell := func(z float64) float64 { return math.Exp(-z * z / 2) }
	for name, c := range map[string]struct {
		function
		below func(x float64) float64
	}{
		"a gap": {function{func(x float64) float64 { return max(math.Abs(x-0.3)-1, 0) }, -1.7, 2.3}, func(x float64) float64 {
			return 0.5 + math.Copysign(math.Pow(max(math.Abs(x-0.3)-1, 0), 2), x-0.3)/2
		}},
		"a pole at 0": {function{func(x float64) float64 { return 1 / math.Sqrt(math.Abs(x)) }, -1, 4}, func(x float64) float64 {
			return (1 + math.Copysign(math.Sqrt(math.Abs(x)), x)) / 3
		}},
		"a noisy pole":  {function{func(x float64) float64 { return 1 / math.Sqrt(1-x*x) }, -1, 1}, func(x float64) float64 { return 0.5 + math.Asin(x)/math.Pi }},
		"a weak pole":   {function{func(x float64) float64 { return -math.Log(1 - x) }, 0, 1}, func(x float64) float64 { return x + (1-x)*math.Log(1-x) }},
		"noisy zeros":   {function{func(x float64) float64 { return 1 - math.Cos(x) }, 0, 2 * math.Pi}, func(x float64) float64 { return (x - math.Sin(x)) / (2 * math.Pi) }},
		"a far peak":    {function{func(x float64) float64 { return bell(x - 1000) }, -inf, inf}, func(x float64) float64 { return normal(x - 1000) }},
		"a tiny peak":   {function{func(x float64) float64 { return bell(x * 1e100) }, -inf, inf}, func(x float64) float64 { return normal(x * 1e100) }},
		"a huge peak":   {function{func(x float64) float64 { return bell(x / 1e100) }, -inf, inf}, func(x float64) float64 { return normal(x / 1e100) }},
		"coarse floats": {function{func(x float64) float64 { return bell(x - 1e9) }, 1e9 - 50, 1e9 + 50}, func(x float64) float64 { return normal(x - 1e9) }},
		"two peaks": {function{func(x float64) float64 { return bell(x) + bell(x/100-1e3)/100 }, -inf, inf}, func(x float64) float64 {
			return (normal(x) + normal(x/100-1e3)) / 2
		}},
		"many steps": {function{math.Ceil, 0, 300}, func(x float64) float64 {
			k := math.Floor(x)
			return (k*(k+1)/2 + (x-k)*(k+1)) / (150 * 301)
		}},
	} {
		d, err := c.build()
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		checkNeverDecreases(t, name, catalog.Erase(d))
		for i := range uint64(20000) {
			w := i * 0x9e3779b97f4a7c15
			x, u := dist.Quantile(d, w), (float64(w)+0.5)*0x1p-64
			if c.below(max(math.Nextafter(x, -inf), c.low)) > u+1e-12 || c.below(min(math.Nextafter(x, inf), c.high)) < u-1e-12 {
				t.Errorf("%s: the value for %v is %v, which has %v", name, u, x, c.below(x))
				break
			}
		}
	}
}

func TestBadDensitiesAreRefusedWithThePlace(t *testing.T) {
	for want, f := range map[string]function{
		"function is nil":                          {nil, 0, 1},
		"high = 1, want room":                      {math.Exp, 1, 1},
		"high = NaN":                               {math.Exp, 1, math.NaN()},
		"above low = NaN":                          {math.Exp, math.NaN(), 1},
		"at 3.14":                                  {math.Sin, 0, 3.15},
		"is NaN at 2.":                             {func(x float64) float64 { return math.Sqrt((x - 2) * (x - 3)) }, 0, 5},
		"is NaN at 5.":                             {func(x float64) float64 { return math.Sqrt(5 - x) }, 0, inf},
		"(2, 7) is 0 wherever":                     {func(float64) float64 { return 0 }, 2, 7},
		"(-Inf, +Inf) is 0 wherever":               {func(float64) float64 { return 0 }, -inf, inf},
		"no finite integral towards 0":             {func(x float64) float64 { return 1 / x }, 0, 1},
		"no finite integral towards 1":             {func(x float64) float64 { return 1 / (1 - x) }, 0, 1},
		"no finite integral towards +Inf":          {func(x float64) float64 { return 1 / x }, 1, inf},
		"no finite integral towards -Inf":          {func(float64) float64 { return 1 }, -inf, 0},
		"at 0.3, want a finite number ≥ 0; a pole": {func(x float64) float64 { return 1 / math.Sqrt(math.Abs(x-0.3)) }, 0, 1},
		"changes too fast near 1.41":               {func(x float64) float64 { return 1 / math.Sqrt(math.Abs(x*x-2)) }, 1, 2},
		"too rough near":                           {func(x float64) float64 { return float64(float32(math.Exp(x))) }, 0, 1},
		"scale it":                                 {func(float64) float64 { return 1e-300 }, 0, 1},
	} {
		_, err := f.build()
		if _, isTyped := errors.AsType[*dist.ParameterError](err); !isTyped || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

var saveDensity = flag.Bool("save-density", false, "write testdata/density_v1.bin")

func values[T dist.Float](t *testing.T, d *dist.Density[T]) []T {
	t.Helper()
	xs := make([]T, 1000)
	if err := parand.Fill(parand.New(1), xs, d); err != nil {
		t.Fatal(err)
	}
	return xs
}

func TestPinnedDensityLoadsInBothTypes(t *testing.T) {
	const path = "testdata/density_v1.bin"
	built := must(dist.NewDensity[float64](func(x float64) float64 { return pmath.Exp(-x) }, 1, 3))
	if *saveDensity {
		if err := os.WriteFile(path, must(built.MarshalBinary()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	state, double, single := must(os.ReadFile(path)), new(dist.Density[float64]), new(dist.Density[float32])
	if err := errors.Join(double.UnmarshalBinary(state), single.UnmarshalBinary(state)); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(values(t, double), values(t, built)) || !slices.Equal(must(built.MarshalBinary()), state) || double.String() != "density low=1 high=3" {
		t.Error("the saved table differs from a new one")
	}
	if !slices.EqualFunc(values(t, single), values(t, built), func(a float32, b float64) bool { return a == float32(b) }) {
		t.Error("a float32 is not the float64, rounded")
	}
}

func FuzzSavedDensity(f *testing.F) {
	_, fields, _ := saved.Unmarshal(must(must(dist.NewDensity[float64](pmath.Sin, 0, 3)).MarshalBinary()))
	for at := range uint(40) {
		for _, value := range []uint64{0, 64, math.MaxUint64, math.Float64bits(-1), math.Float64bits(inf), math.Float64bits(1e300)} {
			f.Add(at, value, uint(len(fields)))
			f.Add(at+1202, value, at)
		}
	}
	f.Fuzz(func(t *testing.T, at uint, value uint64, length uint) {
		changed, d := slices.Clone(fields), new(dist.Density[float64])
		changed[at%uint(len(fields))] = value
		if err := d.UnmarshalBinary(saved.Marshal("density", changed[:min(length, uint(len(fields)))]...)); err == nil {
			checkNeverDecreases(t, "a changed table", catalog.Erase(d))
		} else if d.Words() != 0 {
			t.Error("a failed load changed the distribution")
		}
	})
}
