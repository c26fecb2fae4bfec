package parand_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/prng"
)

// TestMain seeds the property tests, unless the command line does.
func TestMain(m *testing.M) {
	check(flag.Set("rapid.seed", "1"))
	os.Exit(m.Run())
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func fill[T dist.Number](g *parand.Generator, n int, d dist.Distribution[T]) []T {
	values := make([]T, n)
	check(parand.Fill(g, values, d))
	return values
}

var words = dist.NewBits[uint32]()

// The answers are from the device APIs of cuRAND 10.3.10 and rocRAND 3.2.0.
func TestWordsEqualCurandAndRocrand(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/philox_streams.jsonl")))), "\n")
	for level := range simd.EachLevel() {
		for _, line := range lines {
			var v struct {
				Seed        uint64 `json:",string"`
				Subsequence uint64 `json:",string"`
				Offset      uint64 `json:",string"`
				U32         []string
			}
			check(json.Unmarshal([]byte(line), &v))
			g := parand.New(v.Seed, parand.WithStream(v.Subsequence))
			g.Seek(v.Offset)
			// The peers' streams are longer than ours, and one vector runs past our end.
			got := fill(g, int(min(300, math.MaxUint64-v.Offset)), words)
			for i, want := range v.U32[:min(len(got), len(v.U32))] {
				if fmt.Sprintf("%08x", got[i]) != want {
					t.Fatalf("SIMD %v: word %d is %08x for %s", level, i, got[i], line)
				}
			}
		}
	}
}

func TestZeroValueIsSeedZero(t *testing.T) {
	if got := parand.Draw(new(parand.Generator), words); got != 0x6627e8d5 {
		t.Errorf("first word %08x, want 6627e8d5", got)
	}
}

func TestEndOfStream(t *testing.T) {
	g, wide := parand.New(1), dist.NewBits[uint64]()
	g.Seek(math.MaxUint64 - 5)
	sampler, dst := parand.NewSampler(g, wide), make([]uint64, 3)
	_, readErr := g.Reader().Read(make([]byte, 21))
	for _, err := range []error{parand.Fill(g, dst, wide), g.Skip(6), readErr} {
		if !errors.Is(err, parand.ErrExhausted) {
			t.Errorf("error %v, want ErrExhausted", err)
		}
	}
	if g.Position() != math.MaxUint64-5 || slices.Max(dst) != 0 {
		t.Fatalf("failed calls moved the generator to %d or wrote %v", g.Position(), dst)
	}

	sampler.Next()
	sampler.Next()
	for name, draw := range map[string]func() uint64{
		"Next": sampler.Next, "Source": g.Source().Uint64, "Draw": func() uint64 { return parand.Draw(g, wide) },
	} {
		if err := panicOf(func() { draw() }); !errors.Is(err, parand.ErrExhausted) {
			t.Errorf("%s: panic %v, want ErrExhausted", name, err)
		}
	}
	fill(g, 1, words)
	fill(g, 0, words)
	if g.Position() != math.MaxUint64 {
		t.Errorf("position %d, want the end", g.Position())
	}
}

func TestReadingAheadStopsAtTheEndOfTheStream(t *testing.T) {
	for _, spec := range prng.Specs {
		g, fresh := must(parand.Engine(spec.Name).New(1)), must(parand.Engine(spec.Name).New(1))
		g.Seek(spec.StreamWords - 191)
		fresh.Seek(g.Position())
		if got := append(fill(g, 1, words), fill(g, 190, words)...); !slices.Equal(got, fill(fresh, 191, words)) {
			t.Errorf("%s: the last words depend on how they are drawn", spec.Name)
		}
	}
}

func TestCopiesAreIndependent(t *testing.T) {
	g := must(parand.XORWOW.New(1))
	want := fill(g, 200_000, words)
	var copies sync.WaitGroup
	for range 4 {
		own := *g
		copies.Go(func() {
			own.Seek(0)
			for part := range slices.Chunk(want, 500) {
				if !slices.Equal(fill(&own, len(part), words), part) {
					t.Error("a copy gives other words")
					return
				}
			}
		})
	}
	copies.Wait()
}

func panicOf(f func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	f()
	return nil
}

// The answers follow docs/values.md, computed in Python.
func TestSplitKnownAnswer(t *testing.T) {
	child := parand.New(42, parand.WithStream(7)).Split(5<<32 | 3)
	if got, want := [2]uint64{child.Seed(), child.Stream()}, [2]uint64{0x7f0e4ba2fe48b28a, 0x992944023ef33027}; got != want {
		t.Errorf("seed and stream %#x, want %#x", got, want)
	}
}

func TestSplitIgnoresPositionAndNeverRepeats(t *testing.T) {
	parent := parand.New(1)
	firstWords := make([][]uint64, 8)
	var workers sync.WaitGroup
	for w := range firstWords {
		workers.Go(func() {
			for i := range uint64(500) {
				child := parent.Split(uint64(w)<<32 | i)
				firstWords[w] = append(firstWords[w], child.Split(i).Source().Uint64(), child.Source().Uint64())
			}
		})
	}
	all := fill(parent, 1000, dist.NewBits[uint64]())
	workers.Wait()
	if again := parent.Split(0).Source().Uint64(); again != firstWords[0][1] || parent.Position() != 2000 {
		t.Error("Split depends on the position, or moves the parent")
	}
	all = append(all, slices.Concat(firstWords...)...)
	if slices.Sort(all); len(slices.Compact(all)) != 9000 {
		t.Error("two of the parent, children and grandchildren start alike")
	}
}

func TestNearbySeedsAndStreamsAreUnrelated(t *testing.T) {
	odd := 0
	for seed := range uint64(1000) {
		odd += int(fill(parand.New(seed), 2, words)[1] & 1)
	}
	if odd < 448 || odd > 552 {
		t.Errorf("the second word is odd for %d of 1000 seeds", odd)
	}

	const n = 1 << 18
	uniform := must(dist.NewUniform(0.0, 1.0))
	first := fill(parand.New(1), n, uniform)
	for name, g := range map[string]*parand.Generator{
		"seed 2": parand.New(2), "seed 2^31": parand.New(1 << 31), "seed 2^32+1": parand.New(1<<32 + 1),
		"stream 1": parand.New(1, parand.WithStream(1)), "child 0": parand.New(1).Split(0),
	} {
		checkUncorrelated(t, name, first, fill(g, n, uniform))
	}
}

func checkUncorrelated(t *testing.T, name string, xs, ys []float64) {
	t.Helper()
	if r := stat.Correlation(xs, ys, nil); !(math.Abs(r) < 4.5/math.Sqrt(float64(len(xs)))) {
		t.Errorf("%s: correlation %.4f", name, r)
	}
}

func TestConsecutiveFillsShareNoWords(t *testing.T) {
	g, wide := parand.New(1), must(dist.NewInt[int64](0, 1<<62))
	both := append(fill(g, 1e6, wide), fill(g, 1e6, wide)...)
	if slices.Sort(both); len(slices.Compact(both)) != 2e6 {
		t.Error("two fills share a value")
	}

	normals, counts := fill(g, 1<<18, must(dist.NewNormal(0.0, 1.0))), make([]float64, 1<<18)
	for i, k := range fill(g, len(counts), must(dist.NewPoisson[int](100))) {
		counts[i] = float64(k)
	}
	checkUncorrelated(t, "a Poisson fill after a normal one", normals, counts)
}
