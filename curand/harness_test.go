package curand_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"sync"
	"testing"

	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/curand/internal/lanelayout"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/testing/extent"
	"github.com/parand-go/parand/internal/testing/gputest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var (
	pseudoTypes = []curand.Type{curand.XORWOW, curand.MRG32k3a, curand.Philox, curand.MTGP32, curand.MT19937}
	allTypes    = append(pseudoTypes, curand.Sobol32, curand.ScrambledSobol32, curand.Sobol64, curand.ScrambledSobol64)
)

// A call asks for N values of an Output such as "normal_f32", with up to two parameters.
type call struct {
	Output string
	N      int
	a, b   float64
}

func (c call) size() int {
	if c.Output[len(c.Output)-2:] == "64" {
		return 8
	}
	return 4
}

// values are those of one call.
type values struct {
	call
	bytes []byte
}

func (v values) bits(i int) uint64 {
	if v.size() == 8 {
		return binary.NativeEndian.Uint64(v.bytes[8*i:])
	}
	return uint64(binary.NativeEndian.Uint32(v.bytes[4*i:]))
}

func (c call) float(bits uint64) float64 {
	if c.size() == 8 {
		return math.Float64frombits(bits)
	}
	return float64(math.Float32frombits(uint32(bits)))
}

// A generator is one of ours on any device, or the peer's.
type generator interface {
	SetSeed(uint64) error
	SetOffset(uint64) error
	SetOrdering(curand.Ordering) error
	SetDimensions(int) error
	Close() error
	generate(call) (values, error)
}

type ours interface {
	generator
	Prepare() error
	MarshalBinary() ([]byte, error)
	UnmarshalBinary([]byte) error
}

type onHost struct{ *curand.Generator }

func intoSlice[T dist.Number](c call, fill func([]T) error) (values, error) {
	dst := make([]T, c.N)
	return values{c, device.BytesOf(dst)}, fill(dst)
}

func (g onHost) generate(c call) (values, error) {
	switch c.Output {
	case "u32":
		return intoSlice(c, g.Uint32)
	case "u64":
		return intoSlice(c, g.Uint64)
	case "uniform_f32":
		return intoSlice(c, g.Uniform32)
	case "uniform_f64":
		return intoSlice(c, g.Uniform64)
	case "normal_f32":
		return intoSlice(c, func(dst []float32) error { return g.Normal32(dst, float32(c.a), float32(c.b)) })
	case "normal_f64":
		return intoSlice(c, func(dst []float64) error { return g.Normal64(dst, c.a, c.b) })
	case "lognormal_f32":
		return intoSlice(c, func(dst []float32) error { return g.LogNormal32(dst, float32(c.a), float32(c.b)) })
	case "lognormal_f64":
		return intoSlice(c, func(dst []float64) error { return g.LogNormal64(dst, c.a, c.b) })
	case "poisson":
		return intoSlice(c, func(dst []uint32) error { return g.Poisson(dst, c.a) })
	}
	return intoSlice(c, func(dst []uint32) error { return g.PoissonOf(dst, must(dist.NewPoisson[uint32](c.a))) })
}

type onDevice struct {
	*curand.DeviceGenerator
	device *gpu.Device
}

// intoBuffer fills a buffer that may be off alignment, between values that must stay zero.
func intoBuffer[T dist.Number](d *gpu.Device, c call, fill func(*gpu.Buffer[T]) error) (values, error) {
	const margin = 8
	start, all := margin-c.N%7%4, make([]T, c.N+2*margin)
	buffer := must(gpu.Alloc[T](d, len(all)))
	err := errors.Join(fill(buffer.Slice(start, start+c.N)), buffer.CopyTo(all), buffer.Close())
	for _, outside := range append(all[:start:start], all[start+c.N:]...) {
		if outside != 0 {
			panic(fmt.Sprintf("%v wrote outside its buffer", c))
		}
	}
	return values{c, device.BytesOf(all[start : start+c.N])}, err
}

func (g onDevice) generate(c call) (values, error) {
	switch d := g.device; c.Output {
	case "u32":
		return intoBuffer(d, c, g.Uint32)
	case "u64":
		return intoBuffer(d, c, g.Uint64)
	case "uniform_f32":
		return intoBuffer(d, c, g.Uniform32)
	case "uniform_f64":
		return intoBuffer(d, c, g.Uniform64)
	case "normal_f32":
		return intoBuffer(d, c, func(dst *gpu.Buffer[float32]) error { return g.Normal32(dst, float32(c.a), float32(c.b)) })
	case "normal_f64":
		return intoBuffer(d, c, func(dst *gpu.Buffer[float64]) error { return g.Normal64(dst, c.a, c.b) })
	case "lognormal_f32":
		return intoBuffer(d, c, func(dst *gpu.Buffer[float32]) error { return g.LogNormal32(dst, float32(c.a), float32(c.b)) })
	case "lognormal_f64":
		return intoBuffer(d, c, func(dst *gpu.Buffer[float64]) error { return g.LogNormal64(dst, c.a, c.b) })
	case "poisson":
		return intoBuffer(d, c, func(dst *gpu.Buffer[uint32]) error { return g.Poisson(dst, c.a) })
	}
	return intoBuffer(g.device, c, func(dst *gpu.Buffer[uint32]) error { return g.PoissonOf(dst, must(dist.NewPoisson[uint32](c.a))) })
}

// newOurs returns a generator for the CPU if d is nil.
func newOurs(d *gpu.Device, typ curand.Type, options ...curand.Option) ours {
	if d == nil {
		return onHost{must(curand.New(typ, options...))}
	}
	return onDevice{must(curand.NewOnDevice(d, typ, options...)), d}
}

var standIn = sync.OnceValues(func() (string, error) {
	shared, sources, err := fillcode.Sources(os.DirFS("../internal/backend/fillcode"), fillcode.Fills, fillcode.Engines, fillcode.Converters)
	if err != nil {
		return "", err
	}
	units := []gputest.Unit{{C: shared}, {C: shared}}
	for i, kernel := range sources {
		if kernel.Skeleton != "philox" && kernel.Skeleton != "segments" && kernel.Skeleton != "map" {
			units[i%2].Add(kernel.Text, kernel.Name(), kernel.Parameters)
		}
	}
	return gputest.Driver(scratchDir, units)
})

var scratchDir string

func TestMain(m *testing.M) {
	scratchDir = must(os.MkdirTemp("", "parand-curand-test"))
	code := m.Run()
	must(0, os.RemoveAll(scratchDir))
	os.Exit(code)
}

// inParallel leaves out MT19937 unless all tests are wanted, since seeding its lanes takes seconds.
func inParallel(t *testing.T, typ curand.Type) {
	t.Helper()
	if typ == curand.MT19937 {
		extent.OnlyFull(t)
	}
	t.Parallel()
}

func onEachDevice(t *testing.T, test func(*testing.T, *gpu.Device)) {
	t.Helper()
	t.Run("host", func(t *testing.T) {
		lanelayout.SeedMTOnHost = true
		defer func() { lanelayout.SeedMTOnHost = false }()
		test(t, gputest.StandIn(t, standIn))
	})
	t.Run("cuda", func(t *testing.T) { test(t, gputest.Card(t)) })
}

// A setUp is what a generator is told before its calls.
type setUp struct {
	typ          curand.Type
	ordering     curand.Ordering
	seed, offset uint64
	dims         int
}

func (s setUp) apply(g generator) error {
	var problems []error
	if s.typ < curand.Sobol32 {
		problems = append(problems, g.SetSeed(s.seed), g.SetOrdering(s.ordering))
	} else {
		problems = append(problems, g.SetDimensions(s.dims))
	}
	if s.offset != 0 {
		problems = append(problems, g.SetOffset(s.offset))
	}
	return errors.Join(problems...)
}

// matches reports whether a value is cuRAND's, given its error in a normal of each precision.
func (s setUp) matches(c call, got, want uint64, error32, error64 float64) bool {
	if c.size() == 4 || s.typ == curand.MTGP32 { // whose float64 normals are float32 ones
		error64 = error32
	}
	x, y := c.float(got), c.float(want)
	switch c.Output[:len(c.Output)-3] {
	case "lognormal_":
		x, y = math.Log(x), math.Log(y)
		fallthrough
	case "normal_":
		return math.Abs(x-y) <= error64*c.b*max(1, math.Abs(y-c.a)/c.b)
	}
	return got == want
}
