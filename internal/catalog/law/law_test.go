package law_test

import (
	"encoding/json"
	"math"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/law"
	"github.com/parand-go/parand/internal/conformance"
)

// call holds the parameters of a command line.
type call struct {
	texts     map[string]string
	floatBits int
}

func parseFloat(text string, bits int) float64 {
	x, err := strconv.ParseFloat(text, bits)
	if err != nil {
		panic(err)
	}
	return x
}

func parseWhole(text string) *big.Int {
	r, _ := new(big.Rat).SetString(text)
	return r.Num()
}

func (c call) Number(name string) float64 { return parseFloat(c.texts[name], c.floatBits) }
func (c call) Whole(name string) *big.Int { return parseWhole(c.texts[name]) }

func (c call) Numbers(name string) (xs []float64) {
	for text := range strings.SplitSeq(c.texts[name], ",") {
		xs = append(xs, parseFloat(text, 64))
	}
	return xs
}

func (c call) Wholes(name string) (ks []int64) {
	for text := range strings.SplitSeq(c.texts[name], ",") {
		ks = append(ks, parseWhole(text).Int64())
	}
	return ks
}

func lawOf(line string, floatBits, coordinate int) (law.Law, error) {
	fields, c := strings.Fields(line), call{map[string]string{}, floatBits}
	if fields[0] == "empirical" { // whose law depends on the type
		typeName := map[bool]string{true: "f64", false: "i64"}[strings.Contains(fields[1], ".")]
		built, err := catalog.Parse(fields, typeName)
		if err != nil {
			return law.Law{}, err
		}
		return built.Law(0)
	}
	for _, field := range fields[1:] {
		name, text, _ := strings.Cut(field, "=")
		c.texts[name] = text
	}
	return law.Of(fields[0], c, coordinate)
}

func mustLaw(t *testing.T, line string, coordinate int) law.Law {
	t.Helper()
	l, err := lawOf(line, 64, coordinate)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return l
}

func tailsAt(l law.Law, text string) law.Tails {
	if l.Whole != nil {
		return l.Whole(parseWhole(text))
	}
	return l.Real(parseFloat(text, 64))
}

func load[T conformance.Case | reference](t *testing.T, path string) (items []T) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &items)
	}
	if err != nil || len(items) == 0 {
		t.Fatalf("%s: %d items, error %v", path, len(items), err)
	}
	return items
}

// floatBits is the width that the suite rounds a case to.
func floatBits(c conformance.Case) int {
	if slices.Equal(c.Types, []string{"f32"}) {
		return 32
	}
	return 64
}

// checkBins compares with the suite's nine digits. If rounds, an edge stands for the point where reals begin to round to it.
func checkBins(t *testing.T, c conformance.Case, want conformance.Law, l law.Law, rounds bool) {
	t.Helper()
	tails := []law.Tails{{Below: 0, Rest: 1}}
	for _, edge := range want.Edges {
		at := tailsAt(l, edge)
		if x := parseFloat(edge, 64); rounds && l.Real != nil {
			switch {
			case floatBits(c) == 32:
				at = l.Real((x + float64(math.Nextafter32(float32(x), -math.MaxFloat32))) / 2)
			case l.Halfway != nil:
				at = l.Halfway(math.Nextafter(x, math.Inf(-1)), x)
			default:
				before := l.Real(math.Nextafter(x, math.Inf(-1)))
				at = law.Tails{Below: (at.Below + before.Below) / 2, Rest: (at.Rest + before.Rest) / 2}
			}
		}
		tails = append(tails, at)
	}
	tails = append(tails, law.Tails{Below: 1, Rest: 0})
	for i, p := range want.Probabilities {
		got, scale := tails[i+1].Below-tails[i].Below, tails[i+1].Below
		if tails[i].Rest < scale {
			got, scale = tails[i].Rest-tails[i+1].Rest, tails[i].Rest
		}
		// A bin is a difference of tails, and has their error.
		if near := math.Abs(got-p) <= 6e-9*p+1e-13*scale+1e-40; !near {
			t.Errorf("%s %v: bin %d has %.10g, want %.9g", c.Call, c.Types, i, got, p)
			return
		}
	}
}

func TestSuiteLaws(t *testing.T) {
	var refused []string
	for _, c := range conformance.Cases() {
		// The bins of 16-bit floats are those of their grids.
		if c.Call == "bits" || strings.HasSuffix(c.Types[0], "f16") {
			continue
		}
		l, err := lawOf(c.Call, floatBits(c), 0)
		if err != nil {
			refused = append(refused, c.Call)
			continue
		}
		name := strings.Fields(c.Call)[0]
		if strings.Contains(c.Call, "key=") { // keys count from 0, and ranks from 1
			ranks := l.Whole
			l.Whole = func(k *big.Int) law.Tails { return ranks(new(big.Int).Add(k, big.NewInt(1))) }
		}
		checkBins(t, c, c.Law, l, !slices.Contains([]string{"uniform", "normal", "lognormal"}, name) || name == "lognormal" && len(c.Types) == 1)
	}
	if len(refused) > 0 {
		t.Errorf("refused %q, want none", refused)
	}
}

func TestSuiteMarginals(t *testing.T) {
	checked := map[string]bool{}
	for _, c := range load[conformance.Case](t, "../../conformance/vectors.json") {
		for _, projection := range c.Projections {
			coordinate := slices.Index(projection.Along, 1)
			if coordinate < 0 || len(slices.DeleteFunc(slices.Clone(projection.Along), func(x float64) bool { return x == 0 })) > 1 {
				continue
			}
			checkBins(t, c, projection, mustLaw(t, c.Call, coordinate), false)
			checked[strings.Fields(c.Call)[0]] = true
		}
	}
	if len(checked) != 5 {
		t.Errorf("checked %v, want all five vectors", checked)
	}
}

func TestEveryEntryHasALaw(t *testing.T) {
	cases := slices.Concat(conformance.Cases(), load[conformance.Case](t, "../../conformance/vectors.json"), []conformance.Case{{Call: "perm n=10"}})
	for _, e := range catalog.Entries {
		if e.Name == "bits" {
			continue
		}
		i := slices.IndexFunc(cases, func(c conformance.Case) bool { return strings.HasPrefix(c.Call, e.Name+" ") })
		if i < 0 {
			t.Fatalf("%s has no case", e.Name)
		}
		l, isReal := mustLaw(t, cases[i].Call, 0), e.DefaultType == "f64"
		if (l.Real != nil) != isReal || (l.Whole != nil) == isReal {
			t.Errorf("%s: the law is not of the kind of %s", e.Name, e.DefaultType)
		}
	}
}

// A reference is a case of testdata/reference.py.
type reference struct {
	Call   string
	Points []struct {
		At string
		law.Tails
	}
}

func TestFarTails(t *testing.T) {
	worst, points := 0.0, 0
	for _, r := range load[reference](t, "testdata/tails.json") {
		l := mustLaw(t, r.Call, 0)
		for _, want := range r.Points {
			got := tailsAt(l, want.At)
			miss := max(math.Abs(got.Below/want.Below-1), math.Abs(got.Rest/want.Rest-1))
			if near := miss <= 1e-9; !near {
				t.Errorf("%s at %s: got %v, want %v", r.Call, want.At, got, want.Tails)
			}
			worst, points = max(worst, miss), points+1
		}
	}
	t.Logf("worst relative error at %d points: %.2g", points, worst)
}

func TestPointMasses(t *testing.T) {
	for line, at := range map[string]float64{
		"normal mean=3 sd=0": 3, "lognormal mu=0 sigma=0": 1, "mvnormal mean=2 cov=0": 2, "dirichlet alpha=4": 1,
		"poisson lambda=0": 0, "bernoulli p=0": 0, "bernoulli p=1": 1, "binomial n=70 p=0": 0, "binomial n=70 p=1": 70,
		"geometric p=1": 1, "negbinomial n=50 p=1": 0, "logseries p=0": 1, "perm n=1": 0, "zipf n=1 s=2 q=0": 1,
		"hypergeometric good=0 bad=0 draws=0": 0, "hypergeometric good=40 bad=0 draws=30": 30, "multinomial n=9 weights=2,0": 9,
	} {
		l, next := mustLaw(t, line, 0), at+1
		if l.Real != nil {
			next = math.Nextafter(at, next)
		}
		on, after := tailsAt(l, strconv.FormatFloat(at, 'g', -1, 64)), tailsAt(l, strconv.FormatFloat(next, 'g', -1, 64))
		if on != (law.Tails{Rest: 1}) || after != (law.Tails{Below: 1}) {
			t.Errorf("%s: tails are %v at %v and %v after, want a point mass", line, on, at, after)
		}
	}
}

func TestRefusals(t *testing.T) {
	for line, want := range map[string]string{
		"ncchisquare df=1e-21 nc=1": "relative 1e-7", "ncchisquare df=1 nc=1e101": "relative 1e-7",
		"ncf df1=1 df2=1e-21 nc=1": "relative 1e-7", "ncf df1=1 df2=1e101 nc=1": "relative 1e-7",
		"bits": "unknown distribution",
	} {
		if _, err := lawOf(line, 64, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", line, err, want)
		}
	}
	for _, coordinate := range []int{-1, 3} {
		if _, err := lawOf("sphere dims=3", 64, coordinate); err == nil {
			t.Errorf("coordinate %d of 3 is accepted", coordinate)
		}
	}
}
