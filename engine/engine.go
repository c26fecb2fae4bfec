// Package engine offers each pseudo-random engine by itself, as a value type that gives the
// published sequence one output at a time. For bulk fills, threads and GPUs, run the same engines
// under a parand.Generator.
//
// A constructor takes a seed, a stream and an offset. A stream is what cuRAND and rocRAND call a
// subsequence. The offset is the number of outputs to skip.
//
// A pointer to an engine is a math/rand/v2 Source. Copying an engine copies its position. JSON and
// gob can save an engine. An engine's zero value panics when it is used.
//
// Kernels can construct and use every engine except MT19937 and MTGP32.
package engine

import (
	"errors"
	"fmt"
	"math"

	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/numeric/intrinsic"
	"github.com/parand-go/parand/internal/sequence/prng"
)

// A core gives an engine whose state is an E the methods that all share.
type core[E any, P prng.State[E]] struct {
	state    E
	isSeeded bool
}

var errNotSeeded = errors.New("engine: the engine came neither from a constructor nor from saved state")

// seeded returns the state. That of a zero value would give constant output.
func (c *core[E, P]) seeded() P {
	if intrinsic.CanPanic() && !c.isSeeded {
		panic(errNotSeeded)
	}
	return &c.state
}

// start ends every constructor. It takes the error of the seeding.
func (c *core[E, P]) start(offset uint64, err error) error {
	if c.isSeeded = err == nil; c.isSeeded {
		c.Skip(offset)
	}
	return c.explain(err)
}

// Skip passes over n outputs, in logarithmic time at worst.
func (c *core[E, P]) Skip(n uint64) { c.seeded().Skip(n) }

// MarshalBinary saves the state. Every later release loads the result.
func (c core[E, P]) MarshalBinary() ([]byte, error) {
	if !c.isSeeded {
		return nil, errNotSeeded
	}
	return saved.Marshal(c.stateName(), P(&c.state).Save()...), nil
}

// MarshalText is MarshalBinary in base64, for JSON and its like.
func (c core[E, P]) MarshalText() ([]byte, error) { return saved.Text(c) }

// UnmarshalText loads what MarshalText saved.
func (c *core[E, P]) UnmarshalText(text []byte) error { return saved.FromText(c, text) }

// UnmarshalBinary loads a saved state of the same engine. It refuses one that
// would give constant output, and changes nothing on an error.
func (c *core[E, P]) UnmarshalBinary(state []byte) error {
	fields, err := saved.Fields(state, c.stateName())
	if err == nil {
		err = P(&c.state).Load(fields)
	}
	c.isSeeded = c.isSeeded || err == nil
	return c.explain(err)
}

func (c *core[E, P]) stateName() string { return "engine/" + P(&c.state).Name() }

func (c *core[E, P]) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("engine: %s: %w", P(&c.state).Name(), err)
}

// checkNarrowStream is for an engine that has 2^32 streams.
func checkNarrowStream(stream uint64) error {
	if stream > math.MaxUint32 {
		return fmt.Errorf("stream = %d, want 0 to 4294967295", stream)
	}
	return nil
}

func must[E any](e E, err error) E {
	if err != nil {
		panic(err)
	}
	return e
}

type stepper[E any, W prng.Word] interface {
	prng.State[E]
	Next() W
}

// narrow is a core whose outputs have 32 bits.
type narrow[E any, P stepper[E, uint32]] struct{ core[E, P] }

// Uint32 returns the next output.
func (n *narrow[E, P]) Uint32() uint32 { return n.seeded().Next() }

// Uint64 returns the next two outputs, the first as the low half.
func (n *narrow[E, P]) Uint64() uint64 {
	low := n.seeded().Next()
	return uint64(P(&n.state).Next())<<32 | uint64(low)
}

// wide is a core whose outputs have 64 bits.
type wide[E any, P stepper[E, uint64]] struct{ core[E, P] }

// Uint32 returns the high half of the next output.
func (w *wide[E, P]) Uint32() uint32 { return uint32(w.seeded().Next() >> 32) }

// Uint64 returns the next output.
func (w *wide[E, P]) Uint64() uint64 { return w.seeded().Next() }
