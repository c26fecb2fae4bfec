package curand

import (
	"fmt"

	"github.com/parand-go/parand/curand/internal/lanelayout"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/sequence/prng"
	"github.com/parand-go/parand/qmc"
)

// settings, with the tables, name an output.
type settings struct {
	ordering     Ordering
	seed, offset uint64
	dims         int
}

// leniency is true for the C library, whose callers may give a normal any parameters.
type leniency = hidden.Part[bool] //nolint:unused // package hidden reaches it

// A sequence is a place in an output, and what generators on any device share.
type sequence struct {
	leniency //nolint:unused // likewise

	self *sequence // so that a copy, which would share the states, is known
	// isLoose marks one that was loaded into a zero value. Decoders move those, so its first use sets self.
	isLoose, isClosed bool
	typ               Type
	threads           int
	tables
	settings

	layout   lanelayout.Layout
	position lanelayout.Position
	point    uint64     // of a quasi-random type
	points   *qmc.Sobol // built on first use
	// restarts counts the changes after which the lanes' states must be made again.
	restarts uint64

	singles recent[float32]
	doubles recent[float64]
	lambda  float64
	poisson *dist.Poisson[uint32] // the last one used
}

func (s *sequence) init(t Type, options []Option) error {
	if t == XORWOW-1 || t == Sobol32-1 { // CURAND_RNG_PSEUDO_DEFAULT and CURAND_RNG_QUASI_DEFAULT
		t++
	}
	if typeNames[t] == "" {
		return fail(ErrType, "%v is none of this package", t)
	}
	if s.self, s.typ = s, t; t == MTGP32 {
		s.sets = defaultSets()
	}
	for _, option := range options {
		if option == nil {
			return fail(ErrOutOfRange, "an option is nil")
		}
		if err := option(s); err != nil {
			return err
		}
	}
	return s.restart(settings{ordering: Default, dims: 1})
}

func (s *sequence) checkOpen() error {
	if s.isLoose {
		s.self, s.isLoose, s.position = s, false, s.position.Clone()
	}
	if s.self != s {
		return fmt.Errorf("curand: the generator is %w, is a copy, or did not come from a constructor", ErrClosed)
	}
	return nil
}

// require checks that the generator is open, and of the kind that has a setting.
func (s *sequence) require(quasi bool, setting string) error {
	if err := s.checkOpen(); err != nil || s.typ.isQuasi() == quasi {
		return err
	}
	return fail(ErrType, "%v has no %s", s.typ, setting)
}

// layoutFor also checks the settings.
func (s *sequence) layoutFor(c settings) (lanelayout.Layout, error) {
	l := lanelayout.Layout{Engine: lanelayout.Engine(s.typ.String()), Seed: c.seed, Reseeded: c.ordering == Seeded, Threads: s.threads}
	counts := map[Type][2]int{XORWOW: {4096, 4096}, MRG32k3a: {81920, 4096}, Philox: {65536, 65536}, MTGP32: {192, 64}, MT19937: {8192, 8192}}[s.typ]
	switch quasi := s.typ.isQuasi(); {
	case c.ordering == Legacy && !quasi:
		l.Lanes = counts[1]
	case c.ordering == Default, c.ordering == Best && !quasi, c.ordering == Seeded && s.typ == XORWOW, c.ordering == QuasiDefault && quasi:
		l.Lanes = counts[0]
	default:
		return l, fail(ErrOutOfRange, "%v has no ordering %d", s.typ, c.ordering)
	}
	if c.dims < 1 || c.dims > s.maxDims() {
		return l, fail(ErrOutOfRange, "dimensions = %d, want 1 to %d", c.dims, s.maxDims())
	}
	if s.typ == MRG32k3a {
		if err := new(prng.MRG32k3a).Seed(c.seed, 0); err != nil {
			return l, fail(ErrOutOfRange, "%v", err)
		}
	}
	if s.typ == MTGP32 {
		l.Sets = s.mtgpSets()[:l.Lanes]
	}
	return l, nil
}

// restart moves to the offset of new settings, unless they are wrong.
func (s *sequence) restart(c settings) error {
	layout, err := s.layoutFor(c)
	if err != nil {
		return err
	}
	if c.dims != s.dims {
		s.points = nil
	}
	s.settings, s.layout, s.point = c, layout, c.offset
	if s.restarts++; !s.typ.isQuasi() {
		s.position = layout.Start(c.offset)
	}
	return nil
}

// SetSeed starts the output of a seed, at the offset that was last set. The default
// is 0. Unlike cuRAND's, it forgets how many values have been generated.
func (s *sequence) SetSeed(seed uint64) error {
	if err := s.require(false, "seed"); err != nil {
		return err
	}
	c := s.settings
	c.seed = seed
	return s.restart(c)
}

// SetOffset moves to an offset, which counts 32-bit values or Sobol points.
func (s *sequence) SetOffset(offset uint64) error {
	if err := s.checkOpen(); err != nil {
		return err
	}
	c := s.settings
	c.offset = offset
	return s.restart(c)
}

// SetOrdering starts the output of another ordering, as SetSeed does that of a seed. Setting
// the present one, or any for Sobol points, changes nothing.
func (s *sequence) SetOrdering(ordering Ordering) error {
	if err := s.checkOpen(); err != nil || ordering == s.ordering {
		return err
	}
	c := s.settings
	c.ordering = ordering
	return s.keepingPoint(c)
}

// SetDimensions sets the coordinates of a Sobol point, and stays at the same point. A
// call gives dimension 0 of all its points, then dimension 1, and so on.
func (s *sequence) SetDimensions(dims int) error {
	if err := s.require(true, "dimensions"); err != nil {
		return err
	}
	c := s.settings
	c.dims = dims
	return s.keepingPoint(c)
}

func (s *sequence) keepingPoint(c settings) error {
	defer func(point uint64) { s.point = point }(s.point)
	return s.restart(c)
}
