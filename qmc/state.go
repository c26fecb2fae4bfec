package qmc

import (
	"fmt"

	"github.com/parand-go/parand/internal/core/saved"
)

// MarshalBinary saves the sequence and the position, with any directions that the
// caller supplied. Every later release loads the result.
func (s Sobol) MarshalBinary() ([]byte, error) {
	if err := s.Skip(0); err != nil {
		return nil, err
	}
	fields := []uint64{uint64(s.dims), uint64(s.scramble), s.seed, s.stream, s.position}
	return saved.Marshal(fmt.Sprintf("sobol%d", s.bits), append(fields, s.supplied...)...), nil
}

// UnmarshalBinary loads what [Sobol.MarshalBinary] saved. It does not change the limit on threads.
// On an error, s does not change at all.
func (s *Sobol) UnmarshalBinary(state []byte) error {
	name, fields, err := saved.Unmarshal(state)
	if err != nil {
		return fmt.Errorf("qmc: %w", err)
	}
	bits, isSobol := map[string]int{"sobol32": 32, "sobol64": 64}[name]
	if !isSobol {
		return fmt.Errorf("qmc: saved state is of a %q, not of a Sobol", name)
	}
	const fixed = 5
	if len(fields) < fixed || fields[0] > MaxDims || fields[1] > uint64(Owen) ||
		len(fields) != fixed && len(fields) != fixed+int(fields[0])*(1+bits) {
		return fmt.Errorf("qmc: %w", saved.ErrDamaged)
	}
	c := settings{bits: bits, dims: int(fields[0]), scramble: Scramble(fields[1]), seed: fields[2], stream: fields[3], threads: s.threads}
	if len(fields) > fixed {
		c.supplied = fields[fixed:]
	}
	loaded, err := c.build()
	if err != nil {
		return err
	}
	*s = *loaded
	s.position = fields[4]
	return nil
}

// MarshalText is MarshalBinary in base64, for JSON and its like.
func (s Sobol) MarshalText() ([]byte, error) { return saved.Text(s) }

// UnmarshalText loads what MarshalText saved.
func (s *Sobol) UnmarshalText(text []byte) error { return saved.FromText(s, text) }
