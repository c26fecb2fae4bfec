package curand

import (
	"cmp"
	"context"
	"errors"

	"github.com/parand-go/parand/curand/internal/lanelayout"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/qmc"
)

// A DeviceGenerator is a [Generator] for device memory, with the same values. Its calls queue their
// work and return. Only the first call after a change of a setting waits for its queue. It keeps up
// to 20 MiB of state on the device.
type DeviceGenerator struct {
	sequence
	device   *gpu.Device
	queue    *gpu.Queue
	states   *lanelayout.Device
	statesOf uint64 // the restart
}

// NewOnDevice returns a generator for the memory of d, which must be a CUDA device.
func NewOnDevice(d *gpu.Device, t Type, options ...Option) (*DeviceGenerator, error) {
	if hidden.In(d) == nil {
		return nil, fail(ErrOutOfRange, "the device is nil")
	}
	if d.CUDAContext() == 0 {
		return nil, fail(ErrOutOfRange, "%s is no CUDA device", d.Info().Name)
	}
	g := &DeviceGenerator{device: d}
	if err := g.init(t, options); err != nil {
		return nil, err
	}
	return g, nil
}

// SetQueue sends later work to q, as curandSetStream does. With nil, which is the default, work
// goes to the queue of its buffer.
//
// In both cases, a call runs after the earlier work on its buffer's queue, and before later work on
// that queue. To overlap the call with that queue's work, pass a buffer that is on q.
func (g *DeviceGenerator) SetQueue(q *gpu.Queue) error {
	if err := g.checkOpen(); err != nil {
		return err
	}
	if q != nil && (hidden.In(q) == nil || hidden.In(q).Device != hidden.In(g.device)) {
		return fail(ErrOutOfRange, "the queue belongs to another Device")
	}
	g.queue = q
	return nil
}

// Prepare does the set-up that the next call would otherwise do, and waits for it. It changes no
// value.
func (g *DeviceGenerator) Prepare() error {
	if err := g.checkOpen(); err != nil {
		return err
	}
	if g.typ.isQuasi() {
		_, err := g.sobol()
		return err
	}
	q := hidden.In(cmp.Or(g.queue, g.device.DefaultQueue()))
	return cmp.Or(g.prepare(q), q.Wait(context.Background()))
}

func (g *DeviceGenerator) prepare(q *device.Queue) error {
	if g.statesOf == g.restarts {
		return nil
	}
	if g.states == nil {
		g.states = new(lanelayout.Device)
	}
	err := g.states.Set(&g.layout, &g.position, q)
	if err == nil {
		g.statesOf = g.restarts
	}
	return err
}

// Close waits for queued work and frees the generator's memory. Closing again does nothing.
func (g *DeviceGenerator) Close() error {
	if g == nil {
		return nil
	}
	err := g.states.Close()
	*g = DeviceGenerator{}
	return err
}

func queue[T dist.Number](g *DeviceGenerator, dst *gpu.Buffer[T], o output[T]) error {
	if err := cmp.Or(g.checkOpen(), o.err); err != nil {
		return err
	}
	own := hidden.In(dst).Queue
	if hidden.In(dst).Memory == nil || own == nil || own.Device != hidden.In(g.device) {
		return fail(ErrOutOfRange, "want a buffer on a queue of the generator's Device")
	}
	chosen := hidden.In(g.queue)
	if chosen == nil || chosen == own {
		return queueOnOwn(g, dst, o)
	}
	if err := chosen.Do("generate", func(s device.Session) error { return s.After(own) }, own.Resource); err != nil {
		return err
	}
	if err := queueOnOwn(g, dst.On(g.queue), o); err != nil {
		return err
	}
	return own.Do("generate", func(s device.Session) error { return s.After(chosen) })
}

func queueOnOwn[T dist.Number](g *DeviceGenerator, dst *gpu.Buffer[T], o output[T]) error {
	region := hidden.In(dst)
	if g.typ.isQuasi() {
		return g.fillPoints(dst.Len(), func(points *qmc.Sobol) error { return gpu.FillSobolByDimension(points, dst, o.quantile) })
	}
	if err := g.prepare(region.Queue); err != nil {
		return err
	}
	err := lanelayout.Queue(&g.layout, &g.position, g.states, region, o.Map)
	if err != nil && !errors.Is(err, ErrClosed) {
		g.restarts++ // the states may have moved
	}
	return err
}

// Uint32 is [Generator.Uint32].
func (g *DeviceGenerator) Uint32(dst *gpu.Buffer[uint32]) error { return queue(g, dst, g.words32()) }

// Uint64 is [Generator.Uint64].
func (g *DeviceGenerator) Uint64(dst *gpu.Buffer[uint64]) error { return queue(g, dst, g.words64()) }

// Uniform32 is [Generator.Uniform32].
func (g *DeviceGenerator) Uniform32(dst *gpu.Buffer[float32]) error {
	return queue(g, dst, g.uniform32())
}

// Uniform64 is [Generator.Uniform64].
func (g *DeviceGenerator) Uniform64(dst *gpu.Buffer[float64]) error {
	return queue(g, dst, g.uniform64())
}

// Normal32 is [Generator.Normal32].
func (g *DeviceGenerator) Normal32(dst *gpu.Buffer[float32], mean, sd float32) error {
	return queue(g, dst, g.normal32(mean, sd, false))
}

// Normal64 is [Generator.Normal64].
func (g *DeviceGenerator) Normal64(dst *gpu.Buffer[float64], mean, sd float64) error {
	return queue(g, dst, g.normal64(mean, sd, false))
}

// LogNormal32 is [Generator.LogNormal32].
func (g *DeviceGenerator) LogNormal32(dst *gpu.Buffer[float32], mu, sigma float32) error {
	return queue(g, dst, g.normal32(mu, sigma, true))
}

// LogNormal64 is [Generator.LogNormal64].
func (g *DeviceGenerator) LogNormal64(dst *gpu.Buffer[float64], mu, sigma float64) error {
	return queue(g, dst, g.normal64(mu, sigma, true))
}

// Poisson is [Generator.Poisson].
func (g *DeviceGenerator) Poisson(dst *gpu.Buffer[uint32], lambda float64) error {
	return queue(g, dst, g.poissonOfMean(lambda))
}

// PoissonOf is [Generator.PoissonOf].
func (g *DeviceGenerator) PoissonOf(dst *gpu.Buffer[uint32], d *dist.Poisson[uint32]) error {
	return queue(g, dst, g.poissonOf(d))
}
