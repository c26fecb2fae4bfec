package curandapi

import (
	"fmt"

	"github.com/parand-go/parand/capi/internal/memory"
	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog/dtype"
)

// A Request is the arguments of one of the curandGenerate functions. A and B are the parameters that it has.
type Request struct {
	Address uintptr
	Length  int
	A, B    float64
}

type (
	host   = *curand.Generator
	device = *curand.DeviceGenerator
)

const singly, inPairs = 1, 2

func generate[T dist.Number](g *Generator, r Request, together int, onHost func(host, []T) error, onDevice func(device, *gpu.Buffer[T]) error) error {
	if g.Type != curand.XORWOW && g.Type != curand.MRG32k3a {
		together = singly
	}
	out := memory.Array{Address: r.Address, Length: r.Length, Type: dtype.Of[T](), OnCUDA: g.OnDevice}
	switch err := out.Check("the output"); {
	case r.Length == 0:
		return nil
	case err != nil:
		return fmt.Errorf("%w: %w", curand.ErrOutOfRange, err)
	case r.Length%together != 0:
		return fmt.Errorf("%w: %v makes normals in pairs, and n = %d", curand.ErrLengthNotMultiple, g.Type, r.Length)
	}
	err := fill(g, out, onHost, onDevice)
	if err == nil {
		g.advance(uint64(r.Length / together))
	}
	return err
}

func fill[T dist.Number](g *Generator, out memory.Array, onHost func(host, []T) error, onDevice func(device, *gpu.Buffer[T]) error) error {
	if !g.OnDevice {
		return onHost(g.place.(host), memory.Slice[T](out))
	}
	c, err := out.Context()
	if err != nil {
		return err
	}
	return g.visit(c, func(d device) error {
		buffer, err := memory.Buffer[T](g.visitor, out)
		if err != nil {
			return err
		}
		return onDevice(d, buffer)
	})
}

func (g *Generator) advance(turns uint64) {
	if g.Type == curand.Philox {
		turns, g.Within = (g.Within+turns)/4, (g.Within+turns)%4
	}
	if g.HasMoved = true; !g.isTwister() {
		g.Offset += turns
	}
}

func withParameters[T dist.Float](g *Generator, r Request, onHost func(host, []T, T, T) error, onDevice func(device, *gpu.Buffer[T], T, T) error) error {
	return generate(g, r, inPairs,
		func(g host, out []T) error { return onHost(g, out, T(r.A), T(r.B)) },
		func(g device, out *gpu.Buffer[T]) error { return onDevice(g, out, T(r.A), T(r.B)) })
}

// Words32 is curandGenerate.
func (g *Generator) Words32(r Request) error {
	return generate(g, r, singly, host.Uint32, device.Uint32)
}

// Words64 is curandGenerateLongLong.
func (g *Generator) Words64(r Request) error {
	return generate(g, r, singly, host.Uint64, device.Uint64)
}

// Uniform32 is curandGenerateUniform.
func (g *Generator) Uniform32(r Request) error {
	return generate(g, r, singly, host.Uniform32, device.Uniform32)
}

// Uniform64 is curandGenerateUniformDouble.
func (g *Generator) Uniform64(r Request) error {
	return generate(g, r, singly, host.Uniform64, device.Uniform64)
}

// Normal32 is curandGenerateNormal.
func (g *Generator) Normal32(r Request) error {
	return withParameters(g, r, host.Normal32, device.Normal32)
}

// Normal64 is curandGenerateNormalDouble.
func (g *Generator) Normal64(r Request) error {
	return withParameters(g, r, host.Normal64, device.Normal64)
}

// LogNormal32 is curandGenerateLogNormal.
func (g *Generator) LogNormal32(r Request) error {
	return withParameters(g, r, host.LogNormal32, device.LogNormal32)
}

// LogNormal64 is curandGenerateLogNormalDouble.
func (g *Generator) LogNormal64(r Request) error {
	return withParameters(g, r, host.LogNormal64, device.LogNormal64)
}

// Poisson is curandGeneratePoisson.
func (g *Generator) Poisson(r Request) error {
	if err := checkMean(r.A); err != nil && r.Length > 0 {
		return err
	}
	return generate(g, r, singly,
		func(g host, out []uint32) error { return g.Poisson(out, r.A) },
		func(g device, out *gpu.Buffer[uint32]) error { return g.Poisson(out, r.A) })
}

func checkMean(lambda float64) error {
	if !(lambda > 0 && lambda <= 400_000) {
		return fmt.Errorf("%w: lambda = %v, want above 0 and up to 400000", curand.ErrOutOfRange, lambda)
	}
	return nil
}
