package curand

import (
	"cmp"
	"fmt"

	"github.com/parand-go/parand/internal/core/saved"
)

func (s *sequence) stateName() string { return "curand/" + s.typ.String() }

const settingFields = 5

// MarshalBinary saves the settings and the exact place in the output. Every later release
// loads the result, into a generator of either kind. A copy of a generator saves its original.
func (s sequence) MarshalBinary() ([]byte, error) { return cmp.Or(s.self, &s).save() }

// MarshalText is MarshalBinary in base64, for JSON and its like.
func (s sequence) MarshalText() ([]byte, error) { return saved.Text(s) }

// UnmarshalText loads what MarshalText saved.
func (g *Generator) UnmarshalText(text []byte) error { return saved.FromText(g, text) }

// UnmarshalText loads what MarshalText saved.
func (g *DeviceGenerator) UnmarshalText(text []byte) error { return saved.FromText(g, text) }

// UnmarshalBinary loads the state of a generator that was made with the same Type and options.
// A zero Generator takes its Type from the state. On an error nothing changes.
func (g *Generator) UnmarshalBinary(state []byte) error {
	if g.typ != 0 || g.isClosed {
		return g.sequence.UnmarshalBinary(state)
	}
	name, _, err := saved.Unmarshal(state)
	if err != nil {
		return fmt.Errorf("curand: %w", err)
	}
	for t := range typeNames {
		if name != (&sequence{typ: t}).stateName() {
			continue
		}
		var loaded sequence
		if err := cmp.Or(loaded.init(t, nil), loaded.UnmarshalBinary(state)); err != nil {
			return err
		}
		loaded.self, loaded.isLoose = nil, true
		g.sequence = loaded
		return nil
	}
	return fail(ErrType, "saved state is of a %q, want a generator of this package", name)
}

func (s *sequence) save() ([]byte, error) {
	if err := s.checkOpen(); err != nil {
		return nil, err
	}
	fields := []uint64{uint64(s.ordering), s.seed, s.offset, uint64(s.dims), s.digest(s.dims)}
	if s.typ.isQuasi() {
		return saved.Marshal(s.stateName(), append(fields, s.point)...), nil
	}
	return saved.Marshal(s.stateName(), append(fields, s.position.Save()...)...), nil
}

// UnmarshalBinary loads the state of a generator that was made with the same Type and
// options. On an error nothing changes.
func (s *sequence) UnmarshalBinary(state []byte) error {
	if err := s.checkOpen(); err != nil {
		return err
	}
	name, fields, err := saved.Unmarshal(state)
	if err == nil && name != s.stateName() {
		return fail(ErrType, "saved state is of a %q, want a %q", name, s.stateName())
	}
	if err == nil && (len(fields) <= settingFields || fields[0] > uint64(QuasiDefault) || fields[3] > MaxDimensions) {
		err = saved.ErrDamaged
	}
	if err != nil {
		return fmt.Errorf("curand: %w", err)
	}
	c, place := settings{Ordering(fields[0]), fields[1], fields[2], int(fields[3])}, fields[settingFields:]
	loaded := *s
	if s.typ == MTGP32 && !s.hasOwnSets {
		if loaded.sets = defaultSets(); fields[4] == 0 {
			loaded.sets = nil
		}
	}
	if fields[4] != loaded.digest(c.dims) {
		return fail(ErrOutOfRange, "saved state is of a generator with other tables; load it into one that was made with the same options")
	}
	if err := loaded.restart(c); err != nil {
		return err
	}
	switch {
	case !s.typ.isQuasi():
		loaded.position, err = loaded.layout.Load(place)
	case len(place) == 1:
		loaded.point = place[0]
	default:
		err = saved.ErrDamaged
	}
	if err != nil {
		return fmt.Errorf("curand: %w", err)
	}
	*s = loaded
	return nil
}
