// Package curandapi is cuRAND's C interface in Go's types. It adds to package curand the rules from which that departs on purpose.
package curandapi

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"sync"

	"github.com/parand-go/parand/capi/internal/handles"
	"github.com/parand-go/parand/capi/internal/memory"
	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/internal/core/hidden"
)

// A place is a *curand.Generator or a *curand.DeviceGenerator.
type place interface {
	SetSeed(uint64) error
	SetOffset(uint64) error
	SetOrdering(curand.Ordering) error
	SetDimensions(int) error
	MarshalBinary() ([]byte, error)
	Close() error
}

// Settings are what cuRAND remembers besides the place in its output.
type Settings struct {
	Type     curand.Type
	OnDevice bool
	Stream   uintptr
	Ordering curand.Ordering
	Seed     uint64
	// Offset is where the output starts again after a change. Each call adds to it the turns that
	// lanes have finished, and Within counts the values of Philox's unfinished turn.
	Offset, Within uint64
	HasMoved       bool
}

// A Generator is a curandGenerator_t. Call its methods inside [Generator.Do].
type Generator struct {
	Settings
	mu    sync.Mutex
	place place // nil once it is closed
	// A generator for a device finds its context when it first has work. Until then its place is on the host.
	visitor *memory.Visitor
}

// New returns a generator for the memory of the host or of a device.
func New(t curand.Type, onDevice bool) (*Generator, error) {
	if onDevice {
		if _, err := memory.System(); err != nil {
			return nil, err
		}
	}
	if t == curand.XORWOW-1 || t == curand.Sobol32-1 { // the default types
		t++
	}
	onHost, err := curand.New(t)
	if err != nil {
		return nil, err
	}
	*hidden.Of(onHost) = true
	return &Generator{Settings: Settings{Type: t, OnDevice: onDevice, Ordering: curand.Default}, place: onHost}, nil
}

// Do gives a call the generator to itself.
func (g *Generator) Do(call func(*Generator) error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.place == nil {
		return handles.Bad("generator")
	}
	return call(g)
}

func (g *Generator) isQuasi() bool   { return g.Type >= curand.Sobol32 }
func (g *Generator) isTwister() bool { return g.Type == curand.MTGP32 || g.Type == curand.MT19937 }

// restart goes to the offset. A twister has none, and Sobol points stay where they are.
func (g *Generator) restart() error {
	if g.isQuasi() {
		return nil
	}
	if g.HasMoved = false; g.Offset == 0 { // in Philox's very first turn, cuRAND keeps its place
		return g.place.SetOffset(g.Within)
	}
	g.Within = g.Offset % 4
	return g.place.SetOffset(g.Offset)
}

// SetSeed changes nothing if the generator has that seed.
func (g *Generator) SetSeed(seed uint64) error {
	if seed == g.Seed && !g.isQuasi() {
		return nil
	}
	if err := g.place.SetSeed(seed); err != nil {
		return err
	}
	g.Seed = seed
	return g.restart()
}

// SetOffset refuses the twisters.
func (g *Generator) SetOffset(offset uint64) error {
	switch {
	case g.isTwister():
		return fmt.Errorf("%w: %v has no offset", curand.ErrType, g.Type)
	case g.isQuasi():
		return g.place.SetOffset(offset)
	}
	g.Offset, g.Within = offset, 0
	return g.restart()
}

// SetOrdering gives the dynamic ordering, whose values cuRAND does not specify, those of the default.
func (g *Generator) SetOrdering(ordering curand.Ordering) error {
	const dynamic curand.Ordering = 104
	meant := ordering
	if ordering == dynamic && g.OnDevice && g.Type != curand.MT19937 {
		meant = curand.Default
	}
	if g.isQuasi() && ordering != curand.QuasiDefault || g.Type == curand.MT19937 && ordering == curand.Best && !g.OnDevice {
		return fmt.Errorf("%w: %v has no ordering %d", curand.ErrOutOfRange, g.Type, ordering)
	}
	if err := g.place.SetOrdering(meant); err != nil || ordering == g.Ordering {
		return err
	}
	g.Ordering = ordering
	return g.restart()
}

// SetDimensions is curandSetQuasiRandomGeneratorDimensions.
func (g *Generator) SetDimensions(dims int) error { return g.place.SetDimensions(dims) }

// GenerateSeeds starts again at the offset, and does the set-up now.
func (g *Generator) GenerateSeeds() error {
	if g.HasMoved {
		if err := g.restart(); err != nil {
			return err
		}
	}
	if !g.OnDevice {
		return g.place.(*curand.Generator).Prepare()
	}
	c, err := memory.ContextOn(-1)
	if err != nil {
		return err
	}
	return g.visit(c, (*curand.DeviceGenerator).Prepare)
}

// visit runs f on the generator's stream. It first carries the generator to the context, if that is a new one.
func (g *Generator) visit(c *memory.Context, f func(*curand.DeviceGenerator) error) error {
	if g.visitor == nil || g.visitor.Context != c {
		if err := g.moveTo(c); err != nil {
			return err
		}
	}
	return g.visitor.Do(g.Stream, func() error { return f(g.place.(*curand.DeviceGenerator)) })
}

func (g *Generator) moveTo(c *memory.Context) error {
	state, err1 := g.place.MarshalBinary()
	moved, err2 := curand.NewOnDevice(c.Device, g.Type)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	*hidden.Of(moved) = true
	visitor, err := c.NewVisitor()
	if err != nil {
		return err
	}
	err = errors.Join(moved.SetQueue(visitor.Queue), moved.UnmarshalBinary(state), g.release())
	g.place, g.visitor = moved, visitor
	return err
}

func (g *Generator) release() error {
	switch {
	case g.visitor == nil:
		return g.place.Close()
	case !g.visitor.IsAlive():
		return nil
	}
	return errors.Join(g.place.Close(), g.visitor.Queue.Close())
}

// Close implements [handles.Object].
func (g *Generator) Close() error {
	return g.Do(func(g *Generator) error {
		defer func() { g.place = nil }()
		return g.release()
	})
}

type frozen struct {
	Settings
	State []byte
}

func init() { gob.Register(frozen{}) }

// Freeze implements [handles.Object].
func (g *Generator) Freeze() (handles.Frozen, error) {
	var f frozen
	err := g.Do(func(g *Generator) (err error) {
		f.Settings = g.Settings
		f.State, err = g.place.MarshalBinary()
		return err
	})
	return f, err
}

func (f frozen) Thaw() (handles.Object, error) {
	g, err := New(f.Type, false)
	if err != nil {
		return nil, err
	}
	g.Settings = f.Settings
	return g, g.place.(*curand.Generator).UnmarshalBinary(f.State)
}
