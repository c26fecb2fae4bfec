package parand

import (
	"fmt"
	"strings"

	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/core/saved"
)

// MarshalBinary saves the engine, seed, stream and position, and the bytes that a reader has
// left over. Every later release loads the result, on any machine.
func (g Generator) MarshalBinary() ([]byte, error) {
	fields := []uint64{g.sequence.seed, g.sequence.stream, g.position, uint64(g.spare)}
	if g.spare == 0 {
		fields = fields[:3]
	}
	return saved.Marshal(string(g.Engine()), fields...), nil
}

// UnmarshalBinary loads what [Generator.MarshalBinary] saved. It does not change g's limit on
// threads. On an error, g does not change at all.
func (g *Generator) UnmarshalBinary(state []byte) error {
	name, fields, err := saved.Unmarshal(state)
	if err != nil {
		return fmt.Errorf("parand: %w", err)
	}
	var spare spareBytes
	if len(fields) == 4 && !strings.Contains(name, "/") {
		if spare = spareBytes(fields[3]); spare.count() == 0 || fields[3]>>(8*spare.count()) != 1 {
			return fmt.Errorf("parand: %w", saved.ErrDamaged)
		}
	} else if len(fields) != 3 {
		return fmt.Errorf("parand: saved state is of a %q, not of a Generator", name)
	}
	loaded, err := Engine(name).sequence(fields[0], fields[1])
	if err != nil {
		return err
	}
	if loaded != g.sequence {
		g.sequence, g.few, g.cache = loaded, fewWords{}, nil
		hidden.Of(g).Forget()
	}
	g.position, g.spare = fields[2], spare
	return nil
}

// MarshalText is MarshalBinary in base64, for JSON and its like.
func (g Generator) MarshalText() ([]byte, error) { return saved.Text(g) }

// UnmarshalText loads what MarshalText saved.
func (g *Generator) UnmarshalText(text []byte) error { return saved.FromText(g, text) }
