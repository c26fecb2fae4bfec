package sample

import (
	"fmt"

	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/sequence/feistel"
)

const stateName = "sample/permutation"

// MarshalBinary saves the length and the key. Every later release loads the result.
func (p Permutation) MarshalBinary() ([]byte, error) {
	return saved.Marshal(stateName, hidden.Of(&p).Save()...), nil
}

// UnmarshalBinary loads what [Permutation.MarshalBinary] saved. On an error p does not change.
func (p *Permutation) UnmarshalBinary(state []byte) error {
	fields, err := saved.Fields(state, stateName)
	if err != nil {
		return fmt.Errorf("sample: %w", err)
	}
	loaded, ok := feistel.Load(fields)
	if !ok {
		return fmt.Errorf("sample: %w", saved.ErrDamaged)
	}
	p.network = hidden.New(loaded)
	return nil
}

// MarshalText is MarshalBinary in base64, for JSON and its like.
func (p Permutation) MarshalText() ([]byte, error) { return saved.Text(p) }

// UnmarshalText loads what MarshalText saved.
func (p *Permutation) UnmarshalText(text []byte) error { return saved.FromText(p, text) }
