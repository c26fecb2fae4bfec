package gpu_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/gputest"
)

// compare fills n values, offset values into a larger buffer, on the device and
// on the CPU. The values around them must stay zero.
func compare(device *gpu.Device, d catalog.Distribution, position uint64, offset, n int) error {
	const margin = 300
	onCPU := parand.New(0xfeedfacecafebeef, parand.WithStream(0x1122334455667788))
	onCPU.Seek(position)
	onGPU := *onCPU
	n *= d.Dims()
	want, got := d.Type().Make(offset+n+margin), d.Type().Make(offset+n+margin)
	buffer, err := d.Alloc(device, got.Len())
	if err != nil {
		return err
	}
	if err := errors.Join(
		d.Fill(onCPU, want.Slice(offset, offset+n)),
		d.FillBuffer(&onGPU, buffer.Slice(offset, offset+n)), buffer.CopyTo(got), buffer.Close(),
	); err != nil {
		return err
	}
	if !bytes.Equal(got.LittleEndian(), want.LittleEndian()) || onGPU.Position() != onCPU.Position() {
		return fmt.Errorf("%d values from position %d at offset %d differ from the CPU's", n, position, offset)
	}
	return nil
}

// deviceCases returns every case, or one for each kernel.
func deviceCases() []conformance.Instance {
	all := slices.Concat(must(conformance.Instances()), must(conformance.Vectors()))
	return extent.Pick(conformance.BySampler(all), all)
}

func TestSuiteEqualsCPU(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		r := rand.New(rand.NewPCG(1, 2))
		long := 1 << 21
		if !strings.HasPrefix(device.Info().Model, "NVIDIA") {
			long = 40961
		}
		for _, in := range deviceCases() {
			words := uint64(in.Words())
			for _, fill := range []struct {
				position  uint64
				offset, n int
			}{
				{0, 0, long / in.Dims()},
				{0, 1 + r.IntN(200), 9001}, // slot 0 lies before word 0
				{1 + r.Uint64N(3), 0, 9001},
				{r.Uint64() >> 1, r.IntN(200), r.IntN(10)},
				{1<<34 - 5000*words + r.Uint64N(4), r.IntN(200), 13001}, // a carry in the counter
				{math.MaxUint64 - 9001*words, r.IntN(200), 9001},
			} {
				if err := compare(device, in, fill.position, fill.offset, fill.n); err != nil {
					t.Errorf("%s: %v", in.Name(), err)
				}
			}
		}
	})
}

func TestEveryPositionAndAlignment(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		for _, call := range []string{"u8 bits", "f32 normal", "f64 uniform", "u32 poisson lambda=1e7", "f32 cauchy", "f16 normal"} {
			d := must(catalog.Build(strings.Fields(call)[1:], strings.Fields(call)[0]))
			for position := range uint64(4) {
				for offset := range 5 {
					for _, n := range []int{0, 1, 4096, 8193} {
						if err := compare(device, d, position, offset, n); err != nil {
							t.Errorf("%s: %v", call, err)
						}
					}
				}
			}
		}
	})
}

// These are long enough for the staged kernels, on the stand-in's one multiprocessor or up to 150 of a card.
func TestLongFillsFromTables(t *testing.T) {
	test := func(t *testing.T, device *gpu.Device, n int) {
		t.Helper()
		for _, call := range []string{"f32 normal mean=1 sd=2", "f64 normal", "f32 lognormal", "f64 lognormal", "f32 exponential"} {
			d := must(catalog.Build(strings.Fields(call)[1:], strings.Fields(call)[0]))
			for offset, position := range []uint64{0, 3, 1<<34 - uint64(n)/8*4, 1<<34 - uint64(n)/8*4 + 1} {
				if err := compare(device, d, position, offset/2*4, n); err != nil {
					t.Errorf("%s: %v", call, err)
				}
			}
		}
	}
	t.Run("host", func(t *testing.T) { test(t, openHost(t), 550_001) })
	t.Run("host with little shared memory", func(t *testing.T) { test(t, openHostNamed(t, "cuda:1"), 550_001) })
	t.Run("cuda", func(t *testing.T) { test(t, gputest.Card(t), 80_000_001) })
	t.Run("opencl", func(t *testing.T) {
		extent.OnlyFull(t)
		device := gputest.OpenCL(t)
		gpu.StageLocally(device)
		test(t, device, 550_001)
	})
}

func TestMoreThan2To32Values(t *testing.T) {
	device := gputest.Card(t)
	n := uint64(1<<32 + 5)
	d := must(dist.NewPoisson[uint8](4))
	buffer, err := gpu.Alloc[uint8](device, int(n))
	check(t, err)
	onGPU, onCPU := parand.New(1), parand.New(1)
	check(t, gpu.Fill(onGPU, buffer, d))

	got, want := make([]uint8, 1<<28), make([]uint8, 1<<28)
	for start := 0; start < buffer.Len(); start += len(got) {
		count := min(len(got), buffer.Len()-start)
		check(t, buffer.Slice(start, start+count).CopyTo(got[:count]))
		check(t, parand.Fill(onCPU, want[:count], d))
		if !bytes.Equal(got[:count], want[:count]) {
			t.Fatalf("the values from %d on differ from the CPU's", start)
		}
	}
	if onGPU.Position() != 2*n {
		t.Errorf("position %d, want %d", onGPU.Position(), 2*n)
	}
}

// More tables are in use than the device keeps, so they are evicted meanwhile.
func TestManyGoroutines(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		var group errgroup.Group
		for worker := range 64 {
			group.Go(func() error {
				for round := range 6 {
					d := must(dist.NewPoisson[uint32](float64(worker*10 + round)))
					if err := compare(device, catalog.Erase(d), uint64(round), worker, 5000); err != nil {
						return err
					}
					runtime.Gosched()
				}
				return nil
			})
		}
		check(t, group.Wait())
	})
}

// A doubled embeds a built-in distribution, but has values of its own.
type doubled struct{ *dist.Normal[float32] }

func (d doubled) Map(dst []float32, words []uint32) {
	d.Normal.Map(dst, words)
	for i := range dst {
		dst[i] *= 2
	}
}

func TestFailedFillChangesNothing(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		normal := must(dist.NewNormal[float32](0, 1))
		buffer, closed := must(gpu.Alloc[float32](device, 10)), must(gpu.Alloc[float32](device, 10))
		sliceOfClosed := closed.Slice(2, 4)
		check(t, closed.Close())

		const position = math.MaxUint64 - 9
		fails := func(dst *gpu.Buffer[float32], d dist.Distribution[float32], kind error, text string) {
			t.Helper()
			g := parand.New(1)
			g.Seek(position)
			err := gpu.Fill(g, dst, d)
			if !strings.Contains(fmt.Sprint(err), text) || kind != nil && !errors.Is(err, kind) || g.Position() != position {
				t.Errorf("error %v at position %d, want one with %q and no move", err, g.Position(), text)
			}
		}
		fails(buffer, normal, parand.ErrExhausted, "only 9 words")
		fails(buffer.Slice(0, 5), doubled{normal}, nil, "no GPU code")
		fails(buffer.Slice(0, 5), new(dist.Normal[float32]), nil, "no GPU code")
		fails(buffer.Slice(0, 5), nil, nil, "no GPU code")
		fails(nil, normal, nil, "Alloc")
		fails(closed, normal, gpu.ErrClosed, "buffer is already closed")
		fails(sliceOfClosed, normal, gpu.ErrClosed, "buffer is already closed")

		got := make([]float32, 10)
		if check(t, buffer.CopyTo(got)); slices.Max(got) != 0 || slices.Min(got) != 0 {
			t.Errorf("the buffer changed to %v", got)
		}
		check(t, device.Close())
		fails(buffer.Slice(0, 5), normal, gpu.ErrClosed, "device is already closed")
		check(t, buffer.Close())
	})
}
