package dist_test

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/numeric/rough"
)

var guesses = flag.Int("guesses", 30_000, "words for each distribution and error of the hardware")

func build(t *testing.T, call string) catalog.Distribution {
	t.Helper()
	d, err := catalog.Build(strings.Fields(call)[1:], strings.Fields(call)[0])
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// edgyWord is at any distance from one of the ends, the median or a quartile.
func edgyWord(r *rand.Rand) uint64 { return r.Uint64N(4)<<62 + uint64(int64(r.Uint64())>>r.IntN(64)) }

func TestGuessesStayWithinTheirBounds(t *testing.T) {
	instances, err := conformance.Instances()
	if err != nil {
		t.Fatal(err)
	}
	var all []catalog.Distribution
	for _, in := range instances {
		all = append(all, in)
	}
	for _, name := range []string{"cauchy", "gumbel", "laplace", "logistic"} {
		for _, place := range []string{"location=-3", "location=1e30 scale=1e24", "scale=1e-44", "scale=3e38", "location=-0 scale=0", "location=1 scale=1e-9"} {
			all = append(all, build(t, "f32 "+name+" "+place))
		}
	}
	for _, name := range []string{"lomax", "pareto", "weibull"} {
		for _, shape := range []string{"shape=0.01", "shape=0.3 scale=1e-40", "shape=2 scale=1e38", "shape=1e9", "shape=1e30 scale=7"} {
			all = append(all, build(t, "f32 "+name+" "+shape))
		}
	}
	for _, call := range []string{
		"f32 power shape=0.02", "f32 rayleigh scale=1e-42", "f32 triangular low=-1 mode=-1 high=1e-30", "f32 triangular low=-3e38 mode=0 high=3e38",
		"u32 geometric p=0.001", "u32 geometric p=0.999999", "u32 geometric p=1",
	} {
		all = append(all, build(t, call))
	}
	defer func() { rough.Skew = 0 }()
	r := rand.New(rand.NewPCG(1, 2))
	for _, d := range all {
		sampler := conformance.Guesser(d)
		for i := 0; sampler != nil && i < 3**guesses; i++ {
			w := edgyWord(r)
			if rough.Skew = float64(i%3 - 1); i%2 == 0 {
				w = r.Uint64()
			}
			if guessed, exact, sure, misses := dist.Guess(sampler, w); misses || sure && guessed != exact {
				t.Errorf("%v, word %#x, skew %v: guessed %#x, want %#x; sure: %t", d, w, rough.Skew, guessed, exact, sure)
				break
			}
		}
	}
}

// A doubt holds up a whole warp, so they must be rare.
func TestFewGuessesAreInDoubt(t *testing.T) {
	const n = 100_000
	for call, most := range map[string]int{
		"f32 cauchy": 30, "f32 gumbel": 60, "f32 laplace": 30, "f32 logistic": 30, "f32 lomax shape=3": 120, "f32 pareto shape=3": 30, "f32 power shape=3": 30,
		"f32 rayleigh": 30, "f32 weibull shape=1.5": 30, "f32 triangular low=0 mode=1 high=3": 30, "u32 geometric p=0.1": 30, "u32 geometric p=0.001": 400,
	} {
		sampler, r, doubts := conformance.Guesser(build(t, call)), rand.New(rand.NewPCG(3, 4)), 0
		for range n {
			if _, _, sure, _ := dist.Guess(sampler, r.Uint64()); !sure {
				doubts++
			}
		}
		if doubts > most {
			t.Errorf("%s: %d of %d guesses are in doubt, want at most %d", call, doubts, n, most)
		}
	}
}
