// Package engine offers each pseudo-random engine by itself, as a value type that
// gives the published sequence one output at a time. For bulk fills, threads and
// GPUs, run the same engines under a parand.Generator.
//
// A constructor takes a seed, a subsequence and an offset, which counts outputs.
// A pointer to an engine is a math/rand/v2 Source. Copying an engine copies its
// place in the sequence. One that came neither from a constructor nor from
// UnmarshalBinary must not be used.
//
// All but the two twisters can also be built, skipped and drawn from in a kernel.
//
// A stream is what cuRAND and rocRAND call a subsequence.
package engine

import (
	"fmt"

	"github.com/parand-go/parand/internal/engines"
	"github.com/parand-go/parand/internal/saved"
)

// A core gives an engine whose state is an E the methods that all share.
type core[E any, P engines.State[E]] struct{ state E }

// Skip passes over n outputs, in logarithmic time at worst.
func (c *core[E, P]) Skip(n uint64) { P(&c.state).Skip(n) }

// MarshalBinary saves the state. Every later release loads the result.
func (c *core[E, P]) MarshalBinary() ([]byte, error) {
	return saved.Marshal(c.stateName(), P(&c.state).Save()...), nil
}

// UnmarshalBinary loads a saved state of the same engine. It refuses one that
// would give constant output, and changes nothing on an error.
func (c *core[E, P]) UnmarshalBinary(state []byte) error {
	name, fields, err := saved.Unmarshal(state)
	if err == nil && name != c.stateName() {
		err = fmt.Errorf("saved state is of a %q", name)
	}
	if err == nil {
		err = P(&c.state).Load(fields)
	}
	return c.explain(err)
}

func (c *core[E, P]) stateName() string { return "engine/" + P(&c.state).Name() }

func (c *core[E, P]) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("engine: %s: %w", P(&c.state).Name(), err)
}

type stepper[E any, W engines.Word] interface {
	engines.State[E]
	Next() W
}

// narrow is a core whose outputs have 32 bits.
type narrow[E any, P stepper[E, uint32]] struct{ core[E, P] }

// Uint32 returns the next output.
func (n *narrow[E, P]) Uint32() uint32 { return P(&n.state).Next() }

// Uint64 returns the next two outputs, the first as the low half.
func (n *narrow[E, P]) Uint64() uint64 {
	low := P(&n.state).Next()
	return uint64(P(&n.state).Next())<<32 | uint64(low)
}

// wide is a core whose outputs have 64 bits.
type wide[E any, P stepper[E, uint64]] struct{ core[E, P] }

// Uint32 returns the high half of the next output.
func (w *wide[E, P]) Uint32() uint32 { return uint32(P(&w.state).Next() >> 32) }

// Uint64 returns the next output.
func (w *wide[E, P]) Uint64() uint64 { return P(&w.state).Next() }
