package sequences

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
)

// CurandOrders names the orderings of package curand.
var CurandOrders = map[string]curand.Ordering{"curand": curand.Default, "curand-legacy": curand.Legacy}

// OpenCurand returns cuRAND's output for a call, whose arguments were typed as given.
func (s Settings) OpenCurand(order string, call catalog.Call, given []string) (Source, error) {
	types := []curand.Type{curand.XORWOW, curand.MRG32k3a, curand.Philox, curand.MTGP32, curand.MT19937}
	i := slices.IndexFunc(types, func(typ curand.Type) bool { return typ.String() == s.Engine })
	switch {
	case i < 0:
		return nil, fmt.Errorf("order %s has no engine %q, want one of %s", order, s.Engine, strings.Trim(fmt.Sprint(types), "[]"))
	case s.Stream != 0 || s.Scramble != "":
		return nil, fmt.Errorf("order %s has no streams and no scramble", order)
	}
	name, t := call.Name(), call.Type()
	hasOtherEnds := slices.ContainsFunc(given, func(argument string) bool {
		return strings.HasPrefix(argument, "ends=") && argument != "ends=open-closed"
	})
	if name == "uniform" && (call.Number("low") != 0 || call.Number("high") != 1 || hasOtherEnds) {
		return nil, fmt.Errorf("order %s has only uniforms in (0, 1]", order)
	}

	c := &curandSettings{typ: types[i], ordering: CurandOrders[order], seed: s.Seed}
	var err error
	if c.host, err = curand.New(c.typ, curand.WithThreads(s.Threads)); err != nil {
		return nil, err
	}
	type (
		host   = curand.Generator
		device = curand.DeviceGenerator
	)
	var source Source
	switch name + " " + t.Name() {
	case "bits u32":
		source = curandSource[uint32]{c, (*host).Uint32, (*device).Uint32}
	case "uniform f32":
		source = curandSource[float32]{c, (*host).Uniform32, (*device).Uniform32}
	case "uniform f64":
		source = curandSource[float64]{c, (*host).Uniform64, (*device).Uniform64}
	case "normal f32":
		source = withTwo(c, (*host).Normal32, (*device).Normal32, call, "mean", "sd")
	case "normal f64":
		source = withTwo(c, (*host).Normal64, (*device).Normal64, call, "mean", "sd")
	case "lognormal f32":
		source = withTwo(c, (*host).LogNormal32, (*device).LogNormal32, call, "mu", "sigma")
	case "lognormal f64":
		source = withTwo(c, (*host).LogNormal64, (*device).LogNormal64, call, "mu", "sigma")
	case "poisson u32":
		lambda := call.Number("lambda")
		source = curandSource[uint32]{c,
			func(g *host, dst []uint32) error { return g.Poisson(dst, lambda) },
			func(g *device, dst *gpu.Buffer[uint32]) error { return g.Poisson(dst, lambda) },
		}
	default:
		return nil, fmt.Errorf("order %s has no %s as %s; it has bits and poisson as u32, and uniform, normal and lognormal", order, name, t.Name())
	}
	// A fill of nothing checks the parameters.
	return source, cmp.Or(c.host.SetSeed(c.seed), c.host.SetOrdering(c.ordering), source.Fill(t.Make(0)))
}

// curandSettings has a generator for the host, and one for a device once that is known.
type curandSettings struct {
	typ          curand.Type
	ordering     curand.Ordering
	seed, offset uint64
	host         *curand.Generator
	device       *curand.DeviceGenerator
}

func (*curandSettings) Points() uint64 { return math.MaxUint64 }

// Seek sets cuRAND's offset, before the first fill.
func (c *curandSettings) Seek(offset uint64) {
	c.offset = offset
	_ = c.host.SetOffset(offset) // an open generator takes any
}

type curandSource[T dist.Number] struct {
	*curandSettings
	onHost   func(*curand.Generator, []T) error
	onDevice func(*curand.DeviceGenerator, *gpu.Buffer[T]) error
}

func withTwo[T dist.Float](
	c *curandSettings, onHost func(*curand.Generator, []T, T, T) error, onDevice func(*curand.DeviceGenerator, *gpu.Buffer[T], T, T) error,
	call catalog.Call, first, second string,
) Source {
	x, y := T(call.Number(first)), T(call.Number(second))
	return curandSource[T]{c,
		func(g *curand.Generator, dst []T) error { return onHost(g, dst, x, y) },
		func(g *curand.DeviceGenerator, dst *gpu.Buffer[T]) error { return onDevice(g, dst, x, y) },
	}
}

func (s curandSource[T]) Fill(dst dtype.Values) error { return s.onHost(s.host, dtype.View[T](dst)) }

func (s curandSource[T]) FillBuffer(dst catalog.Buffer) (err error) {
	if s.device == nil {
		if s.device, err = curand.NewOnDevice(dst.Device(), s.typ); err != nil {
			return err
		}
		if err := errors.Join(s.device.SetSeed(s.seed), s.device.SetOrdering(s.ordering), s.device.SetOffset(s.offset)); err != nil {
			return err
		}
	}
	return s.onDevice(s.device, catalog.Memory[T](dst))
}
