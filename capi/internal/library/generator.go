// Package library is libparand's API in Go's types. It picks the function of packages parand, qmc, sample or gpu for the types and memory of a call.
package library

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/capi/internal/handles"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/qmc"
)

// A sequence is a *parand.Generator or a *qmc.Sobol.
type sequence interface {
	Position() uint64
	Seek(position uint64)
	MarshalBinary() ([]byte, error)
	UnmarshalBinary(state []byte) error
}

// A Generator is a parand_generator. Call its methods inside [Generator.Do].
type Generator struct {
	sequence // nil once it is closed
	mu       sync.Mutex
	threads  int
}

// NewGenerator gives the settings that are zero their defaults.
func NewGenerator(s sequences.Settings) (_ *Generator, err error) {
	s.Engine = sequences.FullName(cmp.Or(s.Engine, "philox"))
	g := &Generator{threads: s.Threads}
	switch s.Dims = cmp.Or(s.Dims, 1); {
	case s.Scramble == "none" && s.Stream != 0:
		err = fmt.Errorf("stream = %d picks a scramble, so without one all streams are the same", s.Stream)
	case !s.IsPseudo():
		g.sequence, err = s.Sobol()
	case s.Dims != 1:
		err = fmt.Errorf("only sobol32 and sobol64 take dims, not %s", s.Engine)
	default:
		g.sequence, err = s.Generator()
	}
	return g, err
}

// Do gives a call the generator to itself. If the call fails or panics, the generator is where it was.
func (g *Generator) Do(call func(*Generator) error) (err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.sequence == nil {
		return handles.Bad("generator")
	}
	start, hasFailed := g.Position(), true
	defer func() {
		if hasFailed && g.Position() != start {
			g.Seek(start)
		}
	}()
	err = call(g)
	hasFailed = err != nil
	return err
}

func (g *Generator) pseudo() (*parand.Generator, error) {
	words, isPseudo := g.sequence.(*parand.Generator)
	if !isPseudo {
		return nil, errors.New("the generator has Sobol points, which only fill from a distribution with fixed parameters; use a pseudo-random engine")
	}
	return words, nil
}

// Split returns child number i.
func (g *Generator) Split(i uint64) (*Generator, error) {
	words, err := g.pseudo()
	if err != nil {
		return nil, err
	}
	return &Generator{sequence: words.Split(i), threads: g.threads}, nil
}

// Load takes the state of either kind of sequence.
func (g *Generator) Load(state []byte) error {
	name, _, err := saved.Unmarshal(state)
	var loaded sequence = parand.New(0, parand.WithThreads(g.threads))
	if err == nil && strings.HasPrefix(name, "sobol") {
		loaded, err = qmc.NewSobol32(1, 0, qmc.WithThreads(g.threads))
	}
	if err == nil {
		err = loaded.UnmarshalBinary(state)
	}
	if err == nil {
		g.sequence = loaded
	}
	return err
}

// Close implements [handles.Object].
func (g *Generator) Close() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.sequence = nil
	return nil
}

type frozenGenerator struct {
	State   []byte
	Threads int
}

func init() { gob.Register(frozenGenerator{}) }

// Freeze implements [handles.Object].
func (g *Generator) Freeze() (handles.Frozen, error) {
	frozen := frozenGenerator{Threads: g.threads}
	err := g.Do(func(g *Generator) (err error) {
		frozen.State, err = g.MarshalBinary()
		return err
	})
	return frozen, err
}

func (f frozenGenerator) Thaw() (handles.Object, error) {
	g := &Generator{threads: f.Threads}
	return g, g.Load(f.State)
}
