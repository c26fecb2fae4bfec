package gpu_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/sample"
)

func upload[T any](t *testing.T, d *gpu.Device, xs []T) *gpu.Buffer[T] {
	t.Helper()
	buffer := must(gpu.Alloc[T](d, len(xs)))
	check(t, buffer.CopyFrom(xs))
	return buffer
}

// spread returns values from low to high, even in their logarithms.
func spread[T dist.Number](n int, low, high float64) []T {
	r, xs := rand.New(rand.NewPCG(uint64(n), math.Float64bits(high))), make([]T, n)
	for i := range xs {
		xs[i] = T(low * math.Pow(high/low, r.Float64()))
	}
	return xs
}

// sameResult starts both sides from the same values, and requires the same values, position
// and error. It returns that.
func sameResult[T comparable](t *testing.T, d *gpu.Device, start []T, onCPU func(*parand.Generator, []T) error, onGPU func(*parand.Generator, *gpu.Buffer[T]) error) (cause string) {
	t.Helper()
	for _, from := range []struct {
		engine   parand.Engine
		position uint64
		offset   int
	}{{parand.Philox, 3, 1}, {parand.XORWOW, 3, 1}, {parand.Philox, 1<<34 - 40_000, 0}} { // the last is aligned, and has a carry
		engine := from.engine
		g, h := must(engine.New(9)), must(engine.New(9))
		g.Seek(from.position)
		h.Seek(from.position)
		want := append(append(make([]T, from.offset), start...), *new(T))
		buffer := upload(t, d, want)
		wantErr, err := onCPU(g, want[from.offset:len(want)-1]), onGPU(h, buffer.Slice(from.offset, len(want)-1))
		if _, cause, _ = strings.Cut(fmt.Sprint(wantErr), ": "); (err == nil) != (wantErr == nil) || !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("error %v, want %v", err, wantErr)
		}
		if !slices.Equal(read(t, buffer), want) || g.Position() != h.Position() {
			t.Errorf("%d of %T on %s: the values or the position differ from the CPU's", len(start), start, engine)
		}
		check(t, buffer.Close())
	}
	return cause
}

func sameForEach[T, A, B dist.Number](t *testing.T, d *gpu.Device, a []A, b []B,
	onCPU func(*parand.Generator, []T, []A, []B) error, onGPU func(*parand.Generator, *gpu.Buffer[T], *gpu.Buffer[A], *gpu.Buffer[B]) error,
) string {
	t.Helper()
	return sameResult(t, d, make([]T, max(len(a), len(b))), func(g *parand.Generator, dst []T) error { return onCPU(g, dst, a, b) },
		func(g *parand.Generator, dst *gpu.Buffer[T]) error {
			return onGPU(g, dst, upload(t, d, a), upload(t, d, b))
		})
}

func sameForOne[T, A dist.Number](t *testing.T, d *gpu.Device, a []A,
	onCPU func(*parand.Generator, []T, []A) error, onGPU func(*parand.Generator, *gpu.Buffer[T], *gpu.Buffer[A]) error,
) string {
	t.Helper()
	return sameResult(t, d, make([]T, len(a)), func(g *parand.Generator, dst []T) error { return onCPU(g, dst, a) },
		func(g *parand.Generator, dst *gpu.Buffer[T]) error { return onGPU(g, dst, upload(t, d, a)) })
}

func checkFamilies[P dist.Float](t *testing.T, d *gpu.Device) {
	t.Helper()
	const n = 50_001
	a, b, p := spread[P](n, 1e-3, 1e3), spread[P](n, 1e-30, 1e30), spread[P](n, 1e-6, 1)
	for _, spoilt := range []bool{false, true} {
		if spoilt {
			a[20_000], a[45_000], p[n-1] = P(math.NaN()), -1, 2
		}
		for i, cause := range []string{
			sameForEach(t, d, a, b, parand.FillNormal[P], gpu.FillNormal[P]),
			sameForEach(t, d, b[:1], a, parand.FillNormal[P], gpu.FillNormal[P]),
			sameForEach(t, d, a, b, parand.FillGamma[P], gpu.FillGamma[P]),
			sameForEach(t, d, spread[int64](n, 1, 9e18), p, parand.FillBinomial[int64, P], gpu.FillBinomial[int64, P]),
			sameForEach(t, d, []uint8{200}, p, parand.FillBinomial[uint8, P], gpu.FillBinomial[uint8, P]),
			sameForOne(t, d, a, parand.FillPoisson[uint16, P], gpu.FillPoisson[uint16, P]),
			sameForOne(t, d, p, parand.FillBernoulli[int32, P], gpu.FillBernoulli[int32, P]),
		} {
			if strings.HasPrefix(cause, "element") != spoilt {
				t.Errorf("fill %d: error %q", i, cause)
			}
		}
	}
	sameForOne(t, d, spread[P](n, 1, 1e17), parand.FillPoisson[int64, P], gpu.FillPoisson[int64, P])
	sameForOne(t, d, []P{}, parand.FillPoisson[int64, P], gpu.FillPoisson[int64, P])
	sameForOne(t, d, []P{4}, parand.FillPoisson[int64, P], gpu.FillPoisson[int64, P])
	sameForOne(t, d, []P{4, 400}, parand.FillPoisson[uint8, P], gpu.FillPoisson[uint8, P])
	sameForEach(t, d, []int16{5, -5}, []P{0.5}, parand.FillBinomial[int16, P], gpu.FillBinomial[int16, P])
	sameForEach(t, d, b[:2], b[:3], parand.FillNormal[P], gpu.FillNormal[P])
}

func TestParametersForEachElement(t *testing.T) {
	onEachDevice(t, func(t *testing.T, d *gpu.Device) {
		checkFamilies[float32](t, d)
		checkFamilies[float64](t, d)

		g, xs, closed := parand.New(1), upload(t, d, []float32{1, 2}), upload(t, d, []float32{1, 2})
		check(t, closed.Close())
		for want, other := range map[string]*gpu.Buffer[float32]{"closed": closed, "Alloc": nil, "queues": xs.On(must(d.NewQueue()))} {
			for _, err := range []error{gpu.FillNormal(g, xs, xs, other), gpu.ChooseWeighted(g, upload(t, d, []int{0}), other)} {
				if !strings.Contains(fmt.Sprint(err), want) || g.Position() != 0 {
					t.Errorf("error %v at position %d, want one with %q", err, g.Position(), want)
				}
			}
		}
	})
}

// These need several batches of words, and more values than there are threads.
func TestLongFillsWithParameters(t *testing.T) {
	d := gputest.Card(t)
	sameForOne(t, d, spread[float32](1<<26+1001, 0.1, 100), parand.FillPoisson[uint8, float32], gpu.FillPoisson[uint8, float32])
	check(t, compare(d, build("f32 beta a=2 b=0.5"), 1, 0, 1<<25+3))
	sameChoice(t, d, 1000, spread[float32](1<<25+3, 1, 100))
	sameShuffle(t, d, spread[uint32](1<<25+3, 1, 4e9))
}

func sameShuffle[T comparable](t *testing.T, d *gpu.Device, xs []T) {
	t.Helper()
	if cause := sameResult(t, d, xs, sample.Shuffle[T], gpu.Shuffle[T]); cause != "" {
		t.Error(cause)
	}
}

func sameChoice[W dist.Float](t *testing.T, d *gpu.Device, k int, weights []W) string {
	t.Helper()
	return sameResult(t, d, make([]int32, k), func(g *parand.Generator, dst []int32) error { return sample.ChooseWeighted(g, dst, weights) },
		func(g *parand.Generator, dst *gpu.Buffer[int32]) error {
			return gpu.ChooseWeighted(g, dst, upload(t, d, weights))
		})
}

func TestSamplingEqualsTheCPU(t *testing.T) {
	onEachDevice(t, func(t *testing.T, d *gpu.Device) {
		for _, n := range []uint64{4999, 5000, 1e9, 1 << 63, 1<<63 + 1} {
			sameResult(t, d, make([]uint64, 5000), func(g *parand.Generator, dst []uint64) error { return sample.Choose(g, dst, n) },
				func(g *parand.Generator, dst *gpu.Buffer[uint64]) error { return gpu.Choose(g, dst, n) })
		}
		p := must(sample.NewPermutation(parand.New(1), 256))
		sameResult(t, d, make([]uint8, 200), func(_ *parand.Generator, dst []uint8) error { return sample.FillPermutation(dst, p, 56) },
			func(_ *parand.Generator, dst *gpu.Buffer[uint8]) error { return gpu.FillPermutation(dst, p, 56) })

		type triple = [3]uint16
		for _, n := range []int{0, 1, 2, 30_001} {
			sameShuffle(t, d, spread[uint8](n, 1, 255))
			sameShuffle(t, d, spread[float64](n, 1, 255))
			triples, wide := make([]triple, n), make([][2]int64, n)
			for i := range n {
				triples[i], wide[i] = triple{uint16(i), 7, uint16(3 * i)}, [2]int64{int64(i), -int64(i)}
			}
			sameShuffle(t, d, triples)
			sameShuffle(t, d, wide)
		}

		for _, n := range []int{1, 2, 3, 100, 257, 3001} {
			for _, k := range []int{0, 1, n / 7, n / 2, n - 1, n} {
				if cause := sameChoice(t, d, k, spread[float64](n, 1e-150, 1e150)) + sameChoice(t, d, k, spread[float32](n, 1, 2)); cause != "" {
					t.Error(cause)
				}
			}
		}
		for _, k := range []int{3, 5000} { // several blocks, and more to sort than one launch takes
			if cause := sameChoice(t, d, k, spread[float32](40_001, 1, 100)); cause != "" {
				t.Error(cause)
			}
		}
		for _, weights := range [][]float64{{}, {1, 1}, {0, 1, 0, 0, 1}, {1, 1, 1, -1, math.NaN()}} {
			if sameChoice(t, d, 3, weights) == "" {
				t.Errorf("no error for three of %v", weights)
			}
		}
	})
}

func TestOverlapAndNilAreRefused(t *testing.T) {
	onEachDevice(t, func(t *testing.T, d *gpu.Device) {
		g, xs, ks, normal := parand.New(1), must(gpu.Alloc[float32](d, 8)), must(gpu.Alloc[int32](d, 2)), must(dist.NewNormal[float32](0, 1))
		for want, errs := range map[string][]error{
			"overlaps": {gpu.FillNormal(g, xs.Slice(1, 5), xs.Slice(0, 4), xs.Slice(7, 8)), gpu.FillNormal(g, xs, xs, xs.Slice(0, 1))},
			"is nil": {
				gpu.Fill(nil, xs, normal), gpu.FillNormal(nil, xs, xs, xs), gpu.FillSlice(nil, make([]float32, 1), normal, d), gpu.FillSobol(nil, xs, normal),
				gpu.Shuffle(nil, xs), gpu.Choose(nil, ks, 5), gpu.ChooseWeighted(nil, ks, xs),
			},
		} {
			for i, err := range errs {
				if !strings.Contains(fmt.Sprint(err), want) || g.Position() != 0 {
					t.Errorf("call %d: error %v at position %d, want %q", i, err, g.Position(), want)
				}
			}
		}
		check(t, gpu.FillNormal(g, xs.Slice(0, 4), xs.Slice(0, 4), xs.Slice(4, 8)))
	})
}
