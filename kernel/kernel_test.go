package kernel_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func firstWords(g *parand.Generator, threads kernel.Range, words []uint64) []uint64 {
	must(0, kernel.Run(g, threads, func(t *kernel.Thread) { words[t.Index] = t.Rand.Uint64() }))
	return words
}

// This follows docs/values.md with the engine, which is tested against cuRAND.
func TestThreadsDrawTheDocumentedWords(t *testing.T) {
	parent := engine.NewPhilox(42, 7, 5)
	derive := engine.NewPhilox(parent.Uint64(), parent.Uint64(), 0)
	for range 13 { // to block 3·2^62 + 2^60
		derive.Skip(1 << 62)
	}
	seed, g := derive.Uint64(), parand.New(42, parand.WithStream(7))
	g.Seek(5)
	must(0, kernel.Run(g, kernel.Range{Start: 1<<32 - 50, End: 1<<32 + 50}, func(thread *kernel.Thread) {
		want := engine.NewPhilox(seed, thread.Index, 0)
		for i := range uint64(200) {
			got, expected := uint64(0), uint64(0)
			switch choice := want; choice.Uint32() % 3 {
			case 0:
				got, expected = uint64(thread.Rand.Uint32()), uint64(want.Uint32())
			case 1:
				got, expected = thread.Rand.Uint64(), want.Uint64()
			default:
				thread.Rand.Skip(i % 10 << (i % 2 * i % 61))
				want.Skip(i % 10 << (i % 2 * i % 61))
			}
			if got != expected || thread.Seed != seed {
				panic(fmt.Errorf("draw %d is %#x, want %#x", i, got, expected))
			}
		}
	}))
	if g.Position() != 9 {
		t.Errorf("position %d, want 9", g.Position())
	}
}

func TestLaunchesAreNewReplayedAndCut(t *testing.T) {
	const n = 50_000
	g := parand.New(1)
	first, second := firstWords(g, kernel.Threads(n), make([]uint64, n)), firstWords(g, kernel.Threads(n), make([]uint64, n))
	both := slices.Concat(first, second)
	if slices.Sort(both); len(slices.Compact(both)) != 2*n {
		t.Error("threads or launches share values")
	}
	for _, goroutines := range []int{1, 3, 64} {
		g, parts := parand.New(1, parand.WithThreads(goroutines)), make([]uint64, n)
		for _, part := range []kernel.Range{{Start: 777, End: n}, {Start: 5, End: 5}, {End: 777}} {
			g.Seek(4)
			firstWords(g, part, parts)
		}
		if !slices.Equal(parts, second) {
			t.Errorf("with %d goroutines, the parts differ from the whole", goroutines)
		}
	}
}

// sameAsFill takes turns with a Generator on the thread's sequence.
func sameAsFill[T dist.Number, D dist.Drawable[T, D]](t *kernel.Thread, g *parand.Generator, d D, others ...func() T) {
	for _, draw := range append(others, func() T { return dist.Draw(&t.Rand, d) }) {
		if got, want := draw(), parand.Draw[T](g, d); got != want {
			panic(fmt.Errorf("%T gives %v, want %v", d, got, want))
		}
	}
}

func TestDrawsEqualFills(t *testing.T) {
	poissons := []*dist.Poisson[int64]{must(dist.NewPoisson[int64](30)), must(dist.NewPoisson[int64](1e9))}
	err := kernel.Run(parand.New(1), kernel.Threads(2000), func(t *kernel.Thread) {
		g, r, n, x := parand.New(t.Seed, parand.WithStream(t.Index)), &t.Rand, int64(1)<<(t.Index%63), float64(t.Index)/100
		sameAsFill(t, g, dist.NewBits[uint32](), r.Uint32)
		sameAsFill(t, g, dist.NewBits[uint64](), r.Uint64)
		sameAsFill(t, g, dist.NewBits[int8]())
		sameAsFill(t, g, must(dist.NewUniform[float32](0, 1)), r.Float32)
		sameAsFill(t, g, must(dist.NewUniform(0.0, 1)), r.Float64)
		sameAsFill(t, g, must(dist.NewUniformEnds(0.0, 1, dist.OpenClosed)))
		sameAsFill(t, g, must(dist.NewUniform(-1, x)), func() float64 { return dist.DrawUniform(r, -1, x) })
		sameAsFill(t, g, must(dist.NewInt(0, 1000)), func() int { return r.IntN(1000) })
		sameAsFill(t, g, must(dist.NewInt(-9, n)), func() int64 { return dist.DrawInt(r, -9, n) })
		sameAsFill(t, g, must(dist.NewNormal(1, float32(x))), func() float32 { return dist.DrawNormal(r, 1, float32(x)) })
		sameAsFill(t, g, must(dist.NewNormal(1, x)), func() float64 { return dist.DrawNormal(r, 1, x) })
		sameAsFill(t, g, must(dist.NewLogNormal(1, float32(x))), func() float32 { return dist.DrawLogNormal(r, 1, float32(x)) })
		sameAsFill(t, g, must(dist.NewLogNormal(1, x)), func() float64 { return dist.DrawLogNormal(r, 1, x) })
		sameAsFill(t, g, must(dist.NewZipf(n, x/9, 1)), func() int64 { return dist.DrawZipf(r, n, x/9, 1) })
		for _, d := range poissons {
			sameAsFill(t, g, d)
		}
		p := poissons[t.Index%2]
		if got, want := dist.DrawPoisson[int64](r, []float64{30, 1e9}[t.Index%2]), parand.Draw(g, p.Inverse()); got != want {
			panic(fmt.Errorf("DrawPoisson gives %d, want %d", got, want))
		}
	})
	if err != nil {
		t.Error(err)
	}
}

func samePoints[T dist.Number, D interface {
	dist.DrawableInverse[T, D]
	dist.Invertible[T]
}](t *testing.T, s *qmc.Sobol, d D) []T {
	t.Helper()
	want := make([]T, 100*s.Dims())
	s.Seek(0)
	must(0, qmc.Fill[T](s, want, d))
	for i := range want {
		if got := qmc.At[T](s, uint64(i/s.Dims()), i%s.Dims(), d); got != want[i] {
			t.Fatalf("%T: value %d is %v, want %v", d, i, got, want[i])
		}
	}
	return want
}

func TestPointsAndPathsEqualFills(t *testing.T) {
	bridge := must(qmc.NewBridge([]float64{1, 3, 4, 8, 9}, 2))
	for _, scramble := range []qmc.Scramble{qmc.None, qmc.LMS, qmc.Owen} {
		for _, s := range []*qmc.Sobol{must(qmc.NewSobol32(10, 1, qmc.WithScramble(scramble))), must(qmc.NewSobol64(10, 1, qmc.WithScramble(scramble)))} {
			samePoints(t, s, dist.NewBits[uint64]())
			samePoints(t, s, must(dist.NewInt[int64](0, math.MaxInt64)))
			samePoints(t, s, must(dist.NewUniform(0.0, 1)))
			samePoints(t, s, must(dist.NewLogNormal[float32](0, 1)))
			samePoints(t, s, must(dist.NewPoisson[int](40)))
			normals := samePoints(t, s, must(dist.NewNormal(0.0, 1)))[30:40]
			got, want := make([]float64, 10), make([]float64, 10)
			for dim, normal := range normals {
				bridge.Step(got, dim, normal)
			}
			if must(0, qmc.Levels(bridge, want, normals)); !slices.Equal(got, want) {
				t.Errorf("path %v, want %v", got, want)
			}
		}
	}
}

var errOwn = errors.New("own")

func failing(t *kernel.Thread, first uint64) {
	if t.Index >= first && t.Index%3 == first%3 {
		panic(errOwn)
	}
}

func TestAPanicNamesTheKernelAndTheFirstThread(t *testing.T) {
	for _, first := range []uint64{0, 4999, 1 << 20} {
		g := parand.New(1, parand.WithThreads(16))
		err := kernel.Run(g, kernel.Threads(math.MaxUint64), func(t *kernel.Thread) { failing(t, first) })
		if !errors.Is(err, errOwn) || !strings.HasPrefix(err.Error(), fmt.Sprintf("kernel failing: thread %d: kernel_test.go:", first)) || g.Position() != 0 {
			t.Errorf("error %v at position %d", err, g.Position())
		}
	}
}

func TestWrongRuns(t *testing.T) {
	spent, nothing := parand.New(1), func(*kernel.Thread) {}
	spent.Seek(math.MaxUint64 - 3)
	for want, err := range map[string]error{
		"generator is nil":     kernel.Run(nil, kernel.Threads(1), nothing),
		"function is nil":      kernel.Run(parand.New(1), kernel.Threads(1), nil),
		"not before the start": kernel.Run(parand.New(1), kernel.Range{Start: 1}, nothing),
		"end of the stream":    kernel.Run(spent, kernel.Threads(1), nothing),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func testAtomics[T kernel.AtomicInteger](t *testing.T) {
	values := make([]T, 20_000)
	got := [6]T{1, 1, 1, ^T(0)}
	want := got
	must(0, kernel.Run(parand.New(1, parand.WithThreads(8)), kernel.Threads(uint64(len(values))), func(t *kernel.Thread) {
		x := T(t.Rand.Uint64())
		values[t.Index] = x
		kernel.AtomicAdd(&got[0], x)
		kernel.AtomicMin(&got[1], x)
		kernel.AtomicMax(&got[2], x)
		kernel.AtomicAnd(&got[3], x|0x33)
		kernel.AtomicOr(&got[4], x&0x33)
		kernel.AtomicXor(&got[5], x)
	}))
	for _, x := range values {
		want = [6]T{want[0] + x, min(want[1], x), max(want[2], x), want[3] & (x | 0x33), want[4] | x&0x33, want[5] ^ x}
	}
	if got != want {
		t.Errorf("%T: got %d, want %d", T(0), got, want)
	}
}

func TestAtomics(t *testing.T) {
	testAtomics[int32](t)
	testAtomics[uint32](t)
	testAtomics[int](t)
	testAtomics[uint64](t)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
