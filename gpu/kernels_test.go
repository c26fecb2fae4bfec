package gpu_test

import (
	"errors"
	"fmt"
	"log"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/gpu/internal/subject"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
	"github.com/parand-go/parand/sample"
)

func built() subject.Built {
	b := subject.Built{
		Bytes: dist.NewBits[uint8](), Words: dist.NewBits[int64](),
		Ints:      [2]*dist.Int[int64]{must(dist.NewInt[int64](-3, 1000)), must(dist.NewInt[int64](0, 1<<50))},
		Uniform32: must(dist.NewUniformEnds[float32](0, 1, dist.OpenClosed)), Uniform64: must(dist.NewUniform(-2.0, 5)),
		Normal32: must(dist.NewNormal[float32](1, 2)), Normal64: must(dist.NewNormal(0.0, 1)),
		LogNormal32: must(dist.NewLogNormal[float32](1, 2)), LogNormal64: must(dist.NewLogNormal(0.0, 1)),
		Zipfs: []*dist.Zipf[int64]{must(dist.NewZipf[int64](1000, 0.99, 0)), must(dist.NewZipf[int64](1e15, 0.5, 2))},
	}
	for _, lambda := range []float64{0, 4, 1e4, 1e12} {
		b.Poissons = append(b.Poissons, must(dist.NewPoisson[uint64](lambda)))
	}
	return b
}

func read[T any](t *testing.T, buffer *gpu.Buffer[T]) []T {
	t.Helper()
	values := make([]T, buffer.Len())
	check(t, buffer.CopyTo(values))
	return values
}

type rowBuffer = *gpu.Buffer[subject.Row]

// sameRows launches first, so that a distribution's lazy tables are still to be built.
func sameRows(t *testing.T, device *gpu.Device, n int, body func(*kernel.Thread, []subject.Row), launch func(*parand.Generator, kernel.Range, rowBuffer) error) {
	t.Helper()
	buffer, want := must(gpu.Alloc[subject.Row](device, n)), make([]subject.Row, n)
	onDevice, onCPU, threads := parand.New(3), parand.New(3), kernel.Threads(uint64(n))
	check(t, launch(onDevice, threads, buffer))
	check(t, kernel.Run(onCPU, threads, func(t *kernel.Thread) { body(t, want) }))
	for i, got := range read(t, buffer) {
		if got != want[i] || got.N == 0 {
			t.Fatalf("thread %d: got %x, want %x", i, got, want[i])
		}
	}
	if onDevice.Position() != onCPU.Position() {
		t.Errorf("the generator is at %d, want %d", onDevice.Position(), onCPU.Position())
	}
}

func TestKernelsEqualTheCPU(t *testing.T) {
	withKernels(t, func(t *testing.T, d *gpu.Device) {
		b, xorwow := built(), engine.NewXORWOW(1, 2, 3)
		sameRows(t, d, 20000, func(t *kernel.Thread, rows []subject.Row) { subject.DrawBuilt(t, rows, b) },
			func(g *parand.Generator, r kernel.Range, rows rowBuffer) error {
				return subject.LaunchDrawBuilt(d, g, r, rows, b)
			})
		sameRows(t, d, 50000, subject.DrawFree,
			func(g *parand.Generator, r kernel.Range, rows rowBuffer) error {
				return subject.LaunchDrawFree(d, g, r, rows)
			})
		sameRows(t, d, 50000, subject.Elementary,
			func(g *parand.Generator, r kernel.Range, rows rowBuffer) error {
				return subject.LaunchElementary(d, g, r, rows)
			})
		sameRows(t, d, 300, func(t *kernel.Thread, rows []subject.Row) { subject.Engines(t, rows, xorwow) },
			func(g *parand.Generator, r kernel.Range, rows rowBuffer) error {
				return subject.LaunchEngines(d, g, r, rows, xorwow)
			})
		err := subject.LaunchEngines(d, parand.New(1), kernel.Threads(1), must(gpu.Alloc[subject.Row](d, 1)), engine.XORWOW{})
		if !strings.Contains(fmt.Sprint(err), "neither from a constructor") {
			t.Errorf("a zero engine gives error %v", err)
		}

		bridge := must(qmc.NewBridge([]float64{1, 2, 4, 5, 9}, 2))
		for _, s := range []*qmc.Sobol{must(qmc.NewSobol32(10, 1)), must(qmc.NewSobol64(10, 1, qmc.WithScramble(qmc.LMS)))} {
			b := built()
			sameRows(t, d, 3000, func(t *kernel.Thread, rows []subject.Row) { subject.Points(t, rows, s, &b, bridge) },
				func(g *parand.Generator, r kernel.Range, rows rowBuffer) error {
					return subject.LaunchPoints(d, g, r, rows, s, &b, bridge)
				})
		}
	})
}

func TestEveryOtherDistributionInKernels(t *testing.T) {
	withKernels(t, func(t *testing.T, d *gpu.Device) {
		sameRows(t, d, 30000, subject.Singles,
			func(g *parand.Generator, r kernel.Range, rows rowBuffer) error {
				return subject.LaunchSingles(d, g, r, rows)
			})
		sameRows(t, d, 30000, subject.Doubles,
			func(g *parand.Generator, r kernel.Range, rows rowBuffer) error {
				return subject.LaunchDoubles(d, g, r, rows)
			})
		sameRows(t, d, 30000, subject.Counts,
			func(g *parand.Generator, r kernel.Range, rows rowBuffer) error {
				return subject.LaunchCounts(d, g, r, rows)
			})
		b := &subject.Tabled{
			Binomials:      [2]*dist.Binomial[int64]{must(dist.NewBinomial[int64](1000, 0.3)), must(dist.NewBinomial[int64](1e9, 0.7))},
			Hypergeometric: must(dist.NewHypergeometric[int32](70, 50, 90)), Discrete: must(dist.NewDiscrete[uint8]([]float64{0, 3, 0, 1, 7})),
			Keys: must(dist.NewZipfKeys[int64](1e9, 0.99, 0, 5)), Cauchy: must(dist.NewCauchy[float32](1, 2)), Beta: must(dist.NewBeta(0.5, 4)),
			Uniform16: must(dist.NewUniform16[dist.Float16](0, 1e-4)), Normal16: must(dist.NewNormal16[dist.BFloat16](0, 1)),
			Permutation: must(sample.NewPermutation(parand.New(1), 20000)),
			Normals:     must(dist.NewMultivariateNormal[float32]([]float64{1, 2, 3}, []float64{1, 1, 0, 1, 2, 1, 0, 1, 1})),
			Dirichlet:   must(dist.NewDirichlet[float64]([]float64{0.1, 0.5, 0.01})), Sphere: must(dist.NewSphere[float64](3)),
			Multinomial: must(dist.NewMultinomial[int64](100, []float64{1, 7, 4})), Urn: must(dist.NewMultivariateHypergeometric[int64]([]int64{5, 90, 70}, 80)),
		}
		sameRows(t, d, 20000, func(t *kernel.Thread, rows []subject.Row) { subject.DrawTabled(t, rows, b) },
			func(g *parand.Generator, r kernel.Range, rows rowBuffer) error {
				return subject.LaunchDrawTabled(d, g, r, rows, b)
			})
	})
}

func semicircle() *dist.Density[float64] {
	return must(dist.NewDensity[float64](func(x float64) float64 { return math.Sqrt((1 - x) * (1 + x)) }, -1, 1))
}

func TestQuantilesAndOwnLawsInKernels(t *testing.T) {
	withKernels(t, func(t *testing.T, d *gpu.Device) {
		values := []float64{2.5, -1, 7, 0}
		b := &subject.Inverted{
			Beta: must(dist.NewBeta[float32](0.5, 0.5)), Student: must(dist.NewStudentT(1.1)), Binomial: must(dist.NewBinomial[int64](1e12, 0.3)),
			Keys: must(dist.NewZipfKeys[int64](1e9, 0.99, 0, 5)), Weights: must(dist.NewTruncatedNormal16[dist.BFloat16](0, 0.02, -0.04, 0.04)),
			Mask: must(dist.NewBernoulli[dist.Float16](0.3)), Density: semicircle(),
			Piecewise: must(dist.NewPiecewise[float32]([]float64{0, 1, 5, 6}, []float64{1, 0, 3})),
			Empirical: [2]*dist.Empirical[float64]{must(dist.NewEmpirical(values, nil)), must(dist.NewEmpirical(values, []float64{0, 1, 2, 3}))},
			Normals:   must(dist.NewMultivariateNormal[float64]([]float64{1, 2, 3}, []float64{1, 0.5, 0, 0.5, 1, 0, 0, 0, 2})),
		}
		sameRows(t, d, 20000, func(t *kernel.Thread, rows []subject.Row) { subject.DrawInverted(t, rows, b) },
			func(g *parand.Generator, r kernel.Range, rows rowBuffer) error {
				return subject.LaunchDrawInverted(d, g, r, rows, b)
			})
	})
}

func describe(totals *subject.Totals, sums []kernel.Sum) string {
	return fmt.Sprintf("%d %d %d %d %x %x %x", totals.Int32, totals.Uint32, totals.Int, totals.Uint64,
		must(totals.Moments.MarshalBinary()), must(sums[0].MarshalBinary()), must(sums[1].MarshalBinary()))
}

func newTotals() *subject.Totals {
	totals := new(subject.Totals)
	totals.Int32.All, totals.Int.All, totals.Uint32.Least, totals.Uint64.Least = -1, -1, math.MaxUint32, math.MaxUint64
	return totals
}

func TestTotalsDoNotDependOnGridOrRanges(t *testing.T) {
	const n = 200_000
	totals, sums := newTotals(), make([]kernel.Sum, 2)
	check(t, kernel.Run(parand.New(1), kernel.Threads(n), func(t *kernel.Thread) { subject.Accumulate(t, totals, sums) }))
	want := describe(totals, sums)
	withKernels(t, func(t *testing.T, d *gpu.Device) {
		for _, shape := range [][3]uint64{{256, 1 << 31, 0}, {1, 70001, n}, {96, 5000, 12345}} {
			gpu.SetGrid(t, shape[0], shape[1])
			totals, sums := newTotals(), must(gpu.Alloc[kernel.Sum](d, 2))
			for _, part := range []kernel.Range{{Start: shape[2], End: n}, kernel.Threads(shape[2])} {
				check(t, subject.LaunchAccumulate(d, parand.New(1), part, totals, sums))
			}
			if got := describe(totals, read(t, sums)); got != want {
				t.Errorf("block, grid and cut %d: got %.300s, want %.300s", shape, got, want)
			}
		}
	})
}

// A block sums by itself into a buffer of up to 4 KiB.
func TestAdditionsToBuffersOfAnyLength(t *testing.T) {
	withKernels(t, func(t *testing.T, d *gpu.Device) {
		threads := kernel.Threads(30001)
		for i, n := range []int{2, 100, 512, 513, 1024, 1025} {
			gpu.SetGrid(t, []uint64{256, 33}[i%2], 20000)
			wantNarrow, wantWide := slices.Repeat([]int32{7}, n), slices.Repeat([]uint64{9}, n)
			narrow, wide := must(gpu.Alloc[int32](d, n)), must(gpu.Alloc[uint64](d, n))
			check(t, errors.Join(narrow.CopyFrom(wantNarrow), wide.CopyFrom(wantWide), subject.LaunchScatter(d, parand.New(1), threads, narrow, wide)))
			check(t, kernel.Run(parand.New(1), threads, func(t *kernel.Thread) { subject.Scatter(t, wantNarrow, wantWide) }))
			if !slices.Equal(read(t, narrow), wantNarrow) || !slices.Equal(read(t, wide), wantWide) {
				t.Errorf("the sums in %d bins differ from the CPU's", n)
			}
		}

		both := must(gpu.Alloc[uint64](d, 4))
		check(t, subject.LaunchAddThenTriple(d, parand.New(1), kernel.Threads(3), both.Slice(1, 4), both.Slice(1, 4)))
		if got, want := read(t, both), []uint64{0, 15, 15, 15}; !slices.Equal(got, want) {
			t.Errorf("through two views: got %d, want %d", got, want)
		}
		copied := make([]uint64, 2)
		check(t, subject.LaunchAddThenTripleCopied(d, parand.New(1), kernel.Threads(1), copied, &copied[0]))
		if copied[0] != 15 {
			t.Errorf("through a copied slice and a pointer: got %d, want 15", copied[0])
		}
	})
}

func TestThreadsWithLargeIndices(t *testing.T) {
	withKernels(t, func(t *testing.T, d *gpu.Device) {
		for _, r := range []kernel.Range{{Start: 1<<32 - 500, End: 1<<32 + 500}, {Start: math.MaxUint64 - 700, End: math.MaxUint64}} {
			var got, want [256][3]uint64
			check(t, subject.LaunchCount(d, parand.New(1), r, &got))
			check(t, kernel.Run(parand.New(1), r, func(t *kernel.Thread) { subject.Count(t, &want) }))
			if got != want {
				t.Errorf("threads %d differ", r)
			}
		}
	})
}

func TestMoreThan32BitsOfThreads(t *testing.T) {
	const n = 1<<32 + 512
	var shards [256][3]uint64
	check(t, subject.LaunchCount(needKernels(t, gputest.Card(t)), parand.New(1), kernel.Threads(n), &shards))
	for i, shard := range shards {
		const each = n / 256
		if shard[0] != each || shard[1] != each*uint64(i)+256*each*(each-1)/2 {
			t.Fatalf("shard %d: %d threads, whose indices sum to %d", i, shard[0], shard[1])
		}
	}
}

func TestArgumentsAreMirrored(t *testing.T) {
	settings := func() (*subject.Settings, *[64]int16) {
		s, all := &subject.Settings{Title: "kept", Scale: 3, Logger: log.Default(), Hits: new(uint32(5))}, new([64]int16)
		s.Next, s.Levels = s, slices.Collect(slices.Chunk(all[:], 2))
		return s, all
	}
	s, want := settings()
	check(t, kernel.Run(parand.New(1), kernel.Threads(32), func(t *kernel.Thread) { subject.Reach(t, s, want, struct{}{}, []uint8{}) }))
	withKernels(t, func(t *testing.T, d *gpu.Device) {
		var launches sync.WaitGroup
		for range 8 {
			launches.Go(func() {
				own, got := settings()
				err := subject.LaunchReach(d, parand.New(1), kernel.Threads(32), own, got, struct{}{}, must(gpu.Alloc[uint8](d, 0)))
				if err != nil || *got != *want || !reflect.DeepEqual(own, s) || &own.Levels[0][0] != &got[0] || *own.Hits != 37 {
					t.Errorf("got %d and error %v, want %d", *got, err, *want)
				}
			})
		}
		launches.Wait()
	})
}

func TestFailuresNameTheFirstThread(t *testing.T) {
	messages := []string{
		"faults_kernel.go:28: runtime error: index out of range [4] with length 4", "integer divide by zero",
		"faults_kernel.go:32: poisson: lambda = -1, want 0 to 1e18", "zipf: n = 0", "to fit a float32", "int: high = 0",
		"nil pointer", "did not come from a constructor", "dimension = 2, want 0 to 1", "faults_kernel.go:46: runtime error: index out of range [3]",
		"engine: mrg32k3a: seed = 0xaaaaaaaa55555555", "helper_kernel.go:16: runtime error", "thread 70000 has 0.5 and true",
		"wrapped: an error of", "integer overflow", "poisson: a Float16 or BFloat16 is a float", "256 does not fit uint8",
	}
	const first, undetectedInGo = 70000, 16
	b, s, bridge := built(), must(qmc.NewSobol32(2, 1)), must(qmc.NewBridge([]float64{1, 2, 3, 4}, 1))
	b.Words, b.Ints[0] = nil, new(dist.Int[int64])
	withKernels(t, func(t *testing.T, d *gpu.Device) {
		gpu.SetGrid(t, 256, 1<<16)
		out, g, threads := must(gpu.Alloc[int64](d, 4)), parand.New(1, parand.WithThreads(1)), kernel.Threads(1e5)
		for way, message := range messages {
			if way == undetectedInGo && d.Info().Name == "cpu" {
				continue
			}
			err := subject.LaunchFail(d, g, threads, out, way, first, &b, s, bridge)
			failure, _ := errors.AsType[*kernel.Error](err)
			if failure == nil || failure.Kernel != "Fail" || failure.Thread != first || !strings.Contains(err.Error(), message) || g.Position() != 0 {
				t.Errorf("way %d: error %v at position %d, want %q", way, err, g.Position(), message)
			}
			if way != undetectedInGo {
				want := kernel.Run(g, threads, func(t *kernel.Thread) { subject.Fail(t, make([]int64, 4), way, first, &b, s, bridge) })
				typed, _ := errors.AsType[*dist.ParameterError](err)
				wantTyped, _ := errors.AsType[*dist.ParameterError](want)
				if fmt.Sprint(err) != fmt.Sprint(want) || !reflect.DeepEqual(typed, wantTyped) || way == 2 && typed == nil {
					t.Errorf("way %d: error %v, and on the CPU %v", way, err, want)
				}
			}
		}
		check(t, subject.LaunchFail(d, g, threads, out, 0, threads.End, &b, s, bridge))
	})
}

func TestWrongLaunches(t *testing.T) {
	device, other, g, one := openHost(t), openHost(t), parand.New(1), kernel.Threads(1)
	rows, closed := must(gpu.Alloc[subject.Row](device, 1)), must(gpu.Alloc[subject.Row](device, 1))
	check(t, closed.Close())
	_, withPointers := gpu.Alloc[subject.Built](device, 1)
	for want, err := range map[string]error{
		"device is nil":           subject.LaunchDrawFree(nil, g, one, rows),
		"generator is nil":        subject.LaunchDrawFree(device, nil, one, rows),
		"not before the start":    subject.LaunchDrawFree(device, g, kernel.Range{Start: 2, End: 1}, rows),
		"did not come from Alloc": subject.LaunchDrawFree(device, g, one, nil),
		"already closed":          subject.LaunchDrawFree(device, g, one, closed),
		"another Device":          subject.LaunchDrawFree(other, g, one, rows),
		"want numbers":            withPointers,
	} {
		if !strings.Contains(fmt.Sprint(err), want) || g.Position() != 0 {
			t.Errorf("error %v at position %d, want %q", err, g.Position(), want)
		}
	}
}
