// Package sequences opens a catalog's Output on an engine or on Sobol points, which are picked by name.
package sequences

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/suggest"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/sequence/prng"
	"github.com/parand-go/parand/qmc"
	"github.com/parand-go/parand/sample"
)

// Engines returns the names of the pseudo-random engines, then the quasi-random ones.
func Engines() (names []string) {
	for _, spec := range prng.Specs {
		names = append(names, spec.Name)
	}
	return append(names, "sobol32", "sobol64")
}

// FullName spells out "philox".
func FullName(engine string) string {
	if engine == "philox" {
		return string(parand.Philox)
	}
	return engine
}

// Settings pick a pseudo-random or a quasi-random sequence.
type Settings struct {
	Engine       string
	Scramble     string // for Sobol; empty means owen
	Seed, Stream uint64
	Dims         int // values in a point: a multiple of a distribution's
	Threads      int
}

// FreshSeed returns a random seed that the engine takes.
func (s Settings) FreshSeed() uint64 {
	seed := rand.Uint64()
	if spec, ok := prng.Find(s.Engine); ok {
		seed, _ = spec.Fit(seed, 0)
	}
	return seed
}

// A Source draws a distribution from a pseudo-random or a quasi-random sequence. It fills whole
// points.
type Source interface {
	// Points returns how many the sequence has.
	Points() uint64
	Seek(point uint64)
	Fill(dst dtype.Values) error
	FillBuffer(dst catalog.Buffer) error
}

// IsPseudo reports whether the engine is one of the pseudo-random ones.
func (s Settings) IsPseudo() bool {
	_, ok := prng.Find(s.Engine)
	return ok
}

// Generator returns the sequence of a pseudo-random engine.
func (s Settings) Generator() (*parand.Generator, error) {
	if s.Scramble != "" {
		return nil, fmt.Errorf("only sobol32 and sobol64 take a scramble, not %s", s.Engine)
	}
	return parand.Engine(s.Engine).New(s.Seed, parand.WithStream(s.Stream), parand.WithThreads(s.Threads))
}

// Sobol returns the sequence of any other engine.
func (s Settings) Sobol() (*qmc.Sobol, error) {
	construct, ok := map[string]func(int, uint64, ...qmc.Option) (*qmc.Sobol, error){
		"sobol32": qmc.NewSobol32, "sobol64": qmc.NewSobol64,
	}[s.Engine]
	if !ok {
		return nil, fmt.Errorf("engine = %q%s", s.Engine, suggest.Hint(s.Engine, Engines()))
	}
	scramble, ok := map[string]qmc.Scramble{"none": qmc.None, "lms": qmc.LMS, "owen": qmc.Owen}[cmp.Or(s.Scramble, "owen")]
	if !ok {
		return nil, fmt.Errorf("scramble = %q, want none, lms or owen", s.Scramble)
	}
	return construct(s.Dims, s.Seed, qmc.WithScramble(scramble), qmc.WithStream(s.Stream), qmc.WithThreads(s.Threads))
}

// CheckQuantile refuses an output that Sobol points cannot give.
func (s Settings) CheckQuantile(output catalog.Output) error {
	if d, isDistribution := output.(catalog.Distribution); isDistribution && d.TakesSobol() {
		return nil
	}
	return fmt.Errorf("%s needs a quantile function, which only scalar distributions and mvnormal have; use a pseudo-random engine", s.Engine)
}

// Open returns the Source of an output on the sequence.
func (s Settings) Open(output catalog.Output) (Source, error) {
	spec, isPseudo := prng.Find(s.Engine)
	if !isPseudo {
		points, err := s.Sobol()
		if err := cmp.Or(err, s.CheckQuantile(output)); err != nil {
			return nil, err
		}
		return sobolSource{points, output.(catalog.Distribution)}, nil
	}
	g, err := s.Generator()
	if err != nil {
		return nil, err
	}
	if list, ok := output.(catalog.Permutation); ok {
		order, err := sample.NewPermutation(g, list.Len())
		return &permutationSource{list: list, order: order, dims: uint64(s.Dims)}, err
	}
	d := output.(catalog.Distribution)
	return pseudoSource{g, d, spec, uint64(s.Dims/d.Dims()) * uint64(d.Words())}, nil
}

type pseudoSource struct {
	g          *parand.Generator
	d          catalog.Distribution
	spec       *prng.Spec
	pointWords uint64
}

func (p pseudoSource) Points() uint64                      { return p.spec.StreamWords / p.pointWords }
func (p pseudoSource) Seek(point uint64)                   { p.g.Seek(point * p.pointWords) }
func (p pseudoSource) Fill(dst dtype.Values) error         { return p.d.Fill(p.g, dst) }
func (p pseudoSource) FillBuffer(dst catalog.Buffer) error { return p.d.FillBuffer(p.g, dst) }

type sobolSource struct {
	*qmc.Sobol
	d catalog.Distribution
}

func (s sobolSource) Points() uint64              { return hidden.In(s.Sobol).Points() }
func (s sobolSource) Fill(dst dtype.Values) error { return s.d.FillSobol(s.Sobol, dst, false) }
func (s sobolSource) FillBuffer(dst catalog.Buffer) error {
	return s.d.FillSobolBuffer(s.Sobol, dst, false)
}

type permutationSource struct {
	list       catalog.Permutation
	order      *sample.Permutation
	dims, next uint64
}

func (s *permutationSource) Points() uint64    { return s.list.Len() / s.dims }
func (s *permutationSource) Seek(point uint64) { s.next = point * s.dims }

func (s *permutationSource) take(n int) (start uint64) {
	start, s.next = s.next, s.next+uint64(n)
	return start
}

func (s *permutationSource) Fill(dst dtype.Values) error {
	return s.list.Fill(dst, s.order, s.take(dst.Len()))
}

func (s *permutationSource) FillBuffer(dst catalog.Buffer) error {
	return s.list.FillBuffer(dst, s.order, s.take(dst.Region().Length))
}
