package conformance_test

import (
	"bytes"
	"cmp"
	"flag"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/testing/extent"
)

var update = flag.Bool("update", false, "add new cases to testdata/golden.txt")

var buildInstances = sync.OnceValues(conformance.Instances)

func instances(t *testing.T) []conformance.Instance {
	t.Helper()
	all, err := buildInstances()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// widest returns one instance of each integer case, and every instance of the
// others. TestWidthDoesNotChangeValues speaks for the rest.
func widest(t *testing.T) []conformance.Instance {
	t.Helper()
	return conformance.Widest(instances(t))
}

func fill(t *testing.T, g *parand.Generator, d catalog.Distribution, n int) dtype.Values {
	t.Helper()
	values := d.Type().Make(n * d.Dims())
	if err := d.Fill(g, values); err != nil {
		t.Fatal(err)
	}
	return values
}

func equal(a, b dtype.Values) bool { return bytes.Equal(a.LittleEndian(), b.LittleEndian()) }

func TestEveryDistributionTypeAndKernelHasACase(t *testing.T) {
	covered := map[string]bool{}
	for _, in := range slices.Concat(instances(t), vectors(t)) {
		covered[strings.Fields(in.Call)[0]+" "+in.Type().Name()] = true
		for _, d := range []catalog.Distribution{in, in.Inverse()} {
			if d == nil {
				continue
			}
			sampler, _, _ := strings.Cut(reflect.TypeOf(cmp.Or(d.Info().Faster, d.Info().Sampler)).Elem().Name(), "[")
			if kernel := fillcode.Find(sampler, in.Type().Size); kernel == nil || kernel.Words != d.Words() {
				t.Errorf("%s has no kernel for %d words a value; run go generate", in.Name(), d.Words())
			}
			covered[sampler] = true
			if correlation := d.Info().Correlation; correlation != nil {
				sampler, _, _ = strings.Cut(reflect.TypeOf(correlation).Elem().Name(), "[")
				covered[sampler] = true
			}
		}
	}
	for _, entry := range catalog.Entries {
		for _, typeName := range entry.Types() {
			if entry.Name != "perm" && !covered[entry.Name+" "+typeName] {
				t.Errorf("the folder laws has no case for %s as %s", entry.Name, typeName)
			}
		}
	}
	for _, kernel := range fillcode.Fills {
		if kernel.Kind != fillcode.Task && kernel.Kind != fillcode.Family && !covered[kernel.Sampler] {
			t.Errorf("the folder laws has no case that reaches the sampler %s", kernel.Sampler)
		}
	}
}

func TestGoldenHashes(t *testing.T) {
	pins, err := conformance.Pins()
	if err != nil {
		t.Fatal(err)
	}
	for level := range simd.EachLevel() {
		var added string
		for _, p := range pins {
			values := take(t, open(t, p.Settings, p.Distribution, p.Start), p.Type().Make(p.Values))
			switch isNew := !strings.Contains(conformance.Golden, p.Line(values)[16:]); {
			case isNew && *update:
				added += p.Line(values)
			case !p.IsGolden(values):
				t.Errorf("SIMD %v: not in golden.txt: %s", level, p.Line(values))
			}
		}
		if *update {
			if err := os.WriteFile("testdata/golden.txt", []byte(conformance.Golden+added), 0o644); err != nil {
				t.Fatal(err)
			}
			return
		}
		if want := strings.Count(conformance.Golden, "\n"); len(pins) != want {
			t.Errorf("golden.txt has %d hashes, want %d", want, len(pins))
		}
	}
}

func TestCutsAndThreadsDoNotChangeValues(t *testing.T) {
	const n = 390625
	r := rand.New(rand.NewPCG(1, 2))
	for _, in := range extent.Pick(conformance.BySampler(widest(t)), widest(t)) {
		// Odd positions, from which the fill crosses a carry in the counter.
		start := 1<<34 - 1000 + r.Uint64N(4)
		at := func(threads int) *parand.Generator {
			g := parand.New(7, parand.WithThreads(threads))
			g.Seek(start)
			return g
		}
		whole := fill(t, at(1), in, n)
		if threads := 2 + r.IntN(7); !equal(fill(t, at(threads), in, n), whole) {
			t.Errorf("%s: %d threads change the values", in.Name(), threads)
		}

		g, pieces := at(3), in.Type().Make(n)
		for done := 0; done < n; {
			end := min(n, done+r.IntN(1<<r.IntN(18)))
			if err := in.Fill(g, pieces.Slice(done, end)); err != nil {
				t.Fatal(err)
			}
			done = end
		}
		if !equal(pieces, whole) || g.Position() != start+uint64(n*in.Words()) {
			t.Errorf("%s: cutting the fill changes the values or the position", in.Name())
		}

		skip := r.IntN(n - 100)
		g.Seek(start + uint64(skip*in.Words()))
		if !equal(fill(t, g, in, 100), whole.Slice(skip, skip+100)) {
			t.Errorf("%s: seeking to value %d gives other values", in.Name(), skip)
		}
	}
}

func TestWidthDoesNotChangeValues(t *testing.T) {
	first := map[string]dtype.Values{}
	for _, in := range slices.Concat(instances(t), vectors(t)) {
		if in.Type().Kind == dtype.Float || in.Call == "bits" {
			continue
		}
		values := fill(t, parand.New(3), in, 5003)
		key := in.Call
		want, seen := first[key]
		if !seen {
			first[key] = values
			continue
		}
		for i := range values.Len() {
			if integer(values, i) != integer(want, i) {
				t.Fatalf("%s: value %d is %d, but %d as %s", in.Name(), i, integer(values, i), integer(want, i), want.Name())
			}
		}
	}
}

func integer(values dtype.Values, i int) int64 {
	if values.Kind == dtype.Signed {
		return values.Int(i)
	}
	return int64(values.Uint(i))
}

// edgeWords returns every run of words from a set of extremes, then runs whose
// last words are nearly all zeros or all ones, which reach the far tails.
func edgeWords(perValue int) []uint32 {
	extremes := []uint32{0, 1, 0x7fffffff, 0x80000000, 0xfffff000, 0xffffffff}
	var words []uint32
	combinations := 1
	for range perValue {
		combinations *= len(extremes)
	}
	for c := range combinations {
		for range perValue {
			words, c = append(words, extremes[c%len(extremes)]), c/len(extremes)
		}
	}
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		flip := -r.Uint64N(2)
		for range (perValue + 1) / 2 {
			w := r.Uint64()>>r.IntN(64) ^ flip
			words = append(words, uint32(w), uint32(w>>32))
		}
	}
	return words
}

func TestEndPointWordsStayInRangeOnEveryPath(t *testing.T) {
	for _, in := range instances(t) {
		words := edgeWords(in.Words())
		var portable dtype.Values
		for level := range simd.EachLevel() {
			values := in.Type().Make(len(words) / in.Words())
			in.Map(values, words)
			if _, err := in.Count(values); err != nil {
				t.Errorf("%s, SIMD %v: %v", in.Name(), level, err)
			}
			if level == simd.None {
				portable = values
			} else if !equal(values, portable) {
				t.Errorf("%s: SIMD %v differs from the portable code", in.Name(), level)
			}
		}
	}
}

func TestEveryShortLengthOnEveryPath(t *testing.T) {
	const longest, margin = 70, 9
	for _, in := range instances(t) {
		words := make([]uint32, longest*in.Words())
		r := rand.New(rand.NewPCG(5, 6))
		for i := range words {
			words[i] = r.Uint32()
		}
		one, want := in.Type().Make(1), []byte(nil)
		for i := range longest {
			in.Map(one, words[i*in.Words():])
			want = append(want, one.LittleEndian()...)
		}
		for level := range simd.EachLevel() {
			for n := range longest {
				padded, size := in.Type().Make(n+2*margin), in.Type().Size
				in.Map(padded.Slice(margin, margin+n), words[:n*in.Words()])
				zeros := make([]byte, margin*size)
				if !bytes.Equal(padded.LittleEndian(), slices.Concat(zeros, want[:n*size], zeros)) {
					t.Fatalf("%s, SIMD %v: %d values differ from single ones, or spill over", in.Name(), level, n)
				}
			}
		}
	}
}
