package kernel

import (
	"fmt"

	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/sequence/philox"
)

const randName = "kernel/rand"

// MarshalBinary saves a thread's place in its stream. Every later release loads the result.
func (r Rand) MarshalBinary() ([]byte, error) {
	seed, stream, position := r.stream.Place()
	return saved.Marshal(randName, seed, stream, position), nil
}

// UnmarshalBinary loads what [Rand.MarshalBinary] saved. On an error r does not change.
func (r *Rand) UnmarshalBinary(state []byte) error {
	fields, err := saved.Fields(state, randName)
	if err == nil && len(fields) != 3 {
		err = saved.ErrDamaged
	}
	if err != nil {
		return fmt.Errorf("kernel: %w", err)
	}
	r.stream = philox.NewStream(fields[0], fields[1], fields[2])
	return nil
}

// MarshalText is MarshalBinary in base64, for JSON and its like.
func (r Rand) MarshalText() ([]byte, error) { return saved.Text(r) }

// UnmarshalText loads what MarshalText saved.
func (r *Rand) UnmarshalText(text []byte) error { return saved.FromText(r, text) }
