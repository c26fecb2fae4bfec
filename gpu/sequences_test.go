package gpu_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/qmc"
)

// compareWith has both sides fill n values inside a larger buffer.
func compareWith(device *gpu.Device, d catalog.Distribution, n int, onCPU func(dtype.Values) error, onGPU func(catalog.Buffer) error) error {
	const before, after = 3, 300
	want, got := d.Type().Make(before+n+after), d.Type().Make(before+n+after)
	buffer, err := d.Alloc(device, got.Len())
	if err != nil {
		return err
	}
	if err := errors.Join(onCPU(want.Slice(before, before+n)), onGPU(buffer.Slice(before, before+n)), buffer.CopyTo(got), buffer.Close()); err != nil {
		return err
	}
	if !bytes.Equal(got.LittleEndian(), want.LittleEndian()) {
		return fmt.Errorf("%d values differ from the CPU's", n)
	}
	return nil
}

// compareSources fills each number of points in turn, so the positions must agree too.
func compareSources(t *testing.T, device *gpu.Device, s sequences.Settings, d catalog.Distribution, start uint64, counts ...int) {
	t.Helper()
	onCPU, onGPU := must(s.Open(d)), must(s.Open(d))
	onCPU.Seek(start)
	onGPU.Seek(start)
	for _, points := range counts {
		if err := compareWith(device, d, points*s.Dims, onCPU.Fill, onGPU.FillBuffer); err != nil {
			t.Errorf("%T as %s on %v from %d: %v", d.Info().Sampler, d.Type().Name(), s, start, err)
		}
	}
}

func build(call string) catalog.Distribution {
	return must(catalog.Build(strings.Fields(call)[1:], strings.Fields(call)[0]))
}

func TestSuiteOnEverySequence(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		r := rand.New(rand.NewPCG(1, 2))
		for _, s := range conformance.Sequences() {
			for _, in := range extent.Sample(12, conformance.BySampler(must(conformance.Instances()))) {
				if in.Takes(s) {
					compareSources(t, device, s, in, r.Uint64N(9000), 1+r.IntN(9), 0, 20_001)
				}
			}
			for _, in := range conformance.BySampler(must(conformance.Vectors())) {
				if points := s; in.Takes(s) {
					points.Dims = in.Dims()
					compareSources(t, device, points, in, r.Uint64N(9000), 0, 1001)
				}
			}
			end := must(s.Open(build("u32 bits"))).Points()
			compareSources(t, device, s, build("u64 bits"), 1, 1_100_001/s.Dims) // a twister needs three blocks
			compareSources(t, device, s, build("u32 bits"), end-1_500_001/uint64(s.Dims), 1_500_001/s.Dims)
		}
	})
}

// These reach the far jumps, long segments and several batches.
func TestLongFillsOnEverySequence(t *testing.T) {
	device := gputest.Card(t)
	for _, s := range conformance.Sequences() {
		compareSources(t, device, s, build("u32 bits"), 3, (1<<28+12345)/s.Dims)
		compareSources(t, device, s, build("u8 poisson lambda=4"), 1, (1<<26+77)/s.Dims)
	}
}

func TestSobolLayoutsAndDimensions(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		for _, shape := range [][2]int{{1, 40_001}, {2, 1}, {64, 700}, {257, 130}, {qmc.MaxDims, 3}} {
			for i, d := range slices.Repeat([]catalog.Distribution{build("f64 normal"), build("f32 gumbel")}, 2) {
				byDimension := i >= 2
				start := func() *qmc.Sobol {
					s := must(qmc.NewSobol64(shape[0], 7, qmc.WithScramble(qmc.LMS)))
					s.Seek(1<<32 - 100)
					return s
				}
				if err := compareWith(device, d, shape[0]*shape[1],
					func(v dtype.Values) error { return d.FillSobol(start(), v, byDimension) },
					func(b catalog.Buffer) error { return d.FillSobolBuffer(start(), b, byDimension) }); err != nil {
					t.Errorf("%v, by dimension %t: %v", shape, byDimension, err)
				}
			}
		}

		s, buffer := must(qmc.NewSobol32(3, 7)), must(gpu.Alloc[uint32](device, 6))
		s.Seek(1<<32 - 1)
		pastEnd, partial := gpu.FillSobol(s, buffer, dist.NewBits[uint32]()), gpu.FillSobol(s, buffer.Slice(0, 2), dist.NewBits[uint32]())
		if !errors.Is(pastEnd, qmc.ErrExhausted) || partial == nil || s.Position() != 1<<32-1 {
			t.Errorf("errors %v and %v at position %d", pastEnd, partial, s.Position())
		}
	})
}

// A density has no name in the catalog, so the suite does not reach it.
func TestDensityOnWordsAndPoints(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		const n = 30_003
		d, buffer, want := semicircle(), must(gpu.Alloc[float64](device, 2*n)), make([]float64, 2*n)
		check(t, errors.Join(
			parand.Fill(parand.New(1), want[:n], d), qmc.Fill(must(qmc.NewSobol32(3, 1)), want[n:], d),
			gpu.Fill(parand.New(1), buffer.Slice(0, n), d), gpu.FillSobol(must(qmc.NewSobol32(3, 1)), buffer.Slice(n, 2*n), d),
		))
		if !slices.Equal(read(t, buffer), want) {
			t.Error("the values differ from the CPU's")
		}
	})
}

func TestMasksWithAChanceForEachElement(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		checkMask[float64](t, device)
		checkMask[float32](t, device)
		checkMask[dist.BFloat16](t, device)
	})
}

func checkMask[T dist.Number](t *testing.T, device *gpu.Device) {
	t.Helper()
	chances := slices.Repeat([]float32{0, 0.3, 1, 0.9, 0.5}, 2001)
	want, got, p := make([]T, len(chances)), must(gpu.Alloc[T](device, len(chances))), must(gpu.Alloc[float32](device, len(chances)))
	check(t, errors.Join(p.CopyFrom(chances), gpu.FillBernoulli(parand.New(1), got, p), parand.FillBernoulli(parand.New(1), want, chances)))
	if !slices.Equal(read(t, got), want) {
		t.Errorf("%T: the mask differs from the CPU's", want)
	}
}
