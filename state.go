package parand

import (
	"fmt"

	"github.com/parand-go/parand/internal/saved"
)

// MarshalBinary saves the engine, seed, stream and position. Every later release
// loads the result, on any machine.
func (g *Generator) MarshalBinary() ([]byte, error) {
	return saved.Marshal(string(g.Engine()), g.sequence.seed, g.sequence.stream, g.position), nil
}

// UnmarshalBinary loads what [Generator.MarshalBinary] saved. g keeps its limit
// on threads, and on an error everything else.
func (g *Generator) UnmarshalBinary(state []byte) error {
	name, fields, err := saved.Unmarshal(state)
	if err != nil {
		return fmt.Errorf("parand: %w", err)
	}
	if len(fields) != 3 {
		return fmt.Errorf("parand: saved state is of a %q, not of a Generator", name)
	}
	loaded, err := Engine(name).sequence(fields[0], fields[1])
	if err != nil {
		return err
	}
	if loaded != g.sequence {
		g.sequence, g.slot, g.cache.length = loaded, slot{}, 0
	}
	g.Seek(fields[2])
	return nil
}

// MarshalText is MarshalBinary in base64, for JSON and its like.
func (g *Generator) MarshalText() ([]byte, error) { return saved.Text(g) }

// UnmarshalText loads what MarshalText saved.
func (g *Generator) UnmarshalText(text []byte) error { return saved.FromText(g, text) }
