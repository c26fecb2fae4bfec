package dist_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/testing/extent"
)

// A bound is a line of testdata/quantiles.txt.
type bound struct {
	word      uint64
	low, high string
}

func readBounds(t *testing.T) map[string][]bound {
	t.Helper()
	text, err := os.ReadFile("testdata/quantiles.txt")
	if err != nil {
		t.Fatal(err)
	}
	all, call := map[string][]bound{}, ""
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); line[0] == '\t' {
			all[call] = append(all[call], bound{must(strconv.ParseUint(fields[0], 0, 64)), fields[1], fields[2]})
		} else {
			call = strings.TrimSpace(line)
		}
	}
	return all
}

func mapped(d catalog.Distribution, inputs ...uint64) dtype.Values {
	var words []uint32
	for _, w := range inputs {
		words = append(words, uint32(w), uint32(w>>32))
	}
	values := d.Type().Make(len(inputs))
	d.Map(values, words)
	return values
}

func checkBounds(t *testing.T, name string, inverse catalog.Distribution, bounds []bound) {
	t.Helper()
	const fewFloats = 4
	for _, b := range bounds {
		value := mapped(inverse, b.word)
		if value.Kind != dtype.Float {
			if k := value.Int(0); k < must(strconv.ParseInt(b.low, 10, 64))-k>>51 || k-k>>51 > must(strconv.ParseInt(b.high, 10, 64)) {
				t.Errorf("%s at %#x: got %d, want %s to %s", name, b.word, k, b.low, b.high)
			}
			continue
		}
		low, high := must(strconv.ParseFloat(b.low, 64)), must(strconv.ParseFloat(b.high, 64))
		for range fewFloats {
			low, high = math.Nextafter(low, math.Inf(-1)), math.Nextafter(high, math.Inf(1))
		}
		if x := value.Float(0); !(x >= low && x <= high) {
			t.Errorf("%s at %#x: got %v, want %s to %s", name, b.word, x, b.low, b.high)
		}
	}
}

func TestQuantilesAgainstMpmath(t *testing.T) {
	all := readBounds(t)
	if len(all) < 79 {
		t.Fatalf("only %d laws were read", len(all))
	}
	for call, bounds := range all {
		inverse := must(catalog.Build(strings.Fields(call), "")).Inverse()
		checkBounds(t, call, inverse, bounds)
		checkNeverDecreases(t, call, inverse)
	}
}

// checkNeverDecreases tries neighbours at each scale: around the start of every piece, and at random.
func checkNeverDecreases(t *testing.T, name string, inverse catalog.Distribution) {
	t.Helper()
	r := rand.New(rand.NewPCG(1, 2))
	var inputs []uint64
	for _, start := range append(dist.PieceStarts(inverse.Info().Sampler), 0) {
		inputs = append(inputs, start-1, start)
		for range 8 {
			w := start + r.Uint64()>>r.IntN(64)
			inputs = append(inputs, w, w+1<<r.IntN(32))
		}
	}
	values := mapped(inverse, inputs...)
	for i := 0; i < len(inputs); i += 2 {
		falls := values.Int(i+1) < values.Int(i)
		if values.Kind == dtype.Float {
			falls = !(values.Float(i+1) >= values.Float(i)) || math.IsInf(values.Float(i), 0)
		}
		if falls && inputs[i] < inputs[i+1] {
			t.Errorf("%s falls from word %#x to %#x", name, inputs[i], inputs[i+1])
			return
		}
	}
}

func TestEveryParameterGetsATable(t *testing.T) {
	extremes := []string{"0", "1e-300", "1e-38", "1e-9", "0.01", "0.5", "0.9999999999999999", "1", "1.0000000000001", "3", "700", "1e5", "1e10", "1e18", "3e38", "1e300"}
	r := rand.New(rand.NewPCG(3, 4))
	for _, entry := range catalog.Entries {
		for range extent.Pick(25, 400) {
			call := []string{entry.Name}
			for _, p := range entry.Parameters {
				call = append(call, p.Name+"="+extremes[r.IntN(len(extremes))])
			}
			d, err := catalog.Build(call, "")
			if err != nil || d.Info().Inverse == nil || d.Info().HasTable || entry.Name == "zipf" && r.IntN(2) == 0 {
				continue
			}
			if err := d.Info().Inverse.Prepare(); err != nil {
				t.Error(err)
			} else if entry.Name != "zipf" {
				checkNeverDecreases(t, d.String(), d.Inverse())
				checkMedian(t, d)
			}
		}
	}
}

// checkMedian compares a quantile with the sampler, which shares no code with it.
func checkMedian(t *testing.T, d catalog.Distribution) {
	t.Helper()
	const n = 2000
	r, words, values := rand.New(rand.NewPCG(5, 6)), make([]uint32, n*d.Words()), d.Type().Make(n)
	for i := range words {
		words[i] = r.Uint32()
	}
	d.Map(values, words)
	number := func(v dtype.Values, i int) float64 {
		if v.Kind == dtype.Float {
			return v.Float(i)
		}
		return float64(v.Int(i))
	}
	median := number(mapped(d.Inverse(), 1<<63), 0)
	var below, above int
	for i := range n {
		if x, rounding := number(values, i), 1e-12*math.Abs(median)+1e-322; x < median-rounding {
			below++
		} else if x > median+rounding {
			above++
		}
	}
	if max(below, above) > n/2+100 { // 4.5 standard deviations
		t.Errorf("%v: of %d values, %d lie below the median %v and %d above", d, n, below, median, above)
	}
}

func TestTablesWaitForTheirFirstUse(t *testing.T) {
	d := must(dist.NewGamma(2.5, 1))
	dist.Draw(rand.New(rand.NewPCG(1, 2)), d)
	if dist.PieceStarts(distinfo.Of(d).Inverse) != nil || dist.PieceStarts(d.Inverse()) == nil {
		t.Error("the table was built too soon, or never")
	}
	if first := d.Inverse(); first != d.Inverse() {
		t.Error("the table was built twice")
	}
}

func TestATableThatFailsIsAnError(t *testing.T) {
	d := dist.WithRoughTable()
	err := distinfo.PrepareInverse(d)
	if err == nil || !strings.Contains(err.Error(), "gamma shape=2 scale=1 has no table of quantiles: its density is too rough") {
		t.Fatal(err)
	}
	defer func() {
		if cause, _ := recover().(error); !errors.Is(cause, err) {
			t.Errorf("Quantile panics with %v", cause)
		}
	}()
	dist.Quantile(d, 0)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheQuantileOfKeysIsThatOfTheirRanks(t *testing.T) {
	keys, ranks := must(dist.NewZipfKeys[int64](1e9, 0.99, 0, 5)), must(dist.NewZipf[int64](1e9, 0.99, 0))
	words, filled := make([]uint32, 2002), make([]int64, 1001)
	if err := parand.Fill(parand.New(1), words, dist.NewBits[uint32]()); err != nil {
		t.Fatal(err)
	}
	keys.Inverse().Map(filled, words)
	for i, got := range filled {
		u := uint64(words[2*i+1])<<32 | uint64(words[2*i])
		if want := keys.Key(dist.Quantile(ranks, u)); got != want || dist.Quantile(keys, u) != want {
			t.Fatalf("%#x gives the key %d, want %d", u, got, want)
		}
	}
}
