package library

import (
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/capi/internal/handles"
	"github.com/parand-go/parand/capi/internal/memory"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/qmc"
)

// A Recipe holds all that a distribution is built from, so that the child of a fork can build it again.
type Recipe struct {
	Call  string
	Type  dtype.Type
	Lists []List
}

// A List is a copy of a parameter. Go aligns its bytes for any type that divides their number.
type List struct {
	Name  string
	Type  dtype.Type
	Bytes []byte
}

func init() { gob.Register(Recipe{}) }

// Add copies a list.
func (r *Recipe) Add(name string, values memory.Array) error {
	const longest = 1 << 28
	switch {
	case values.OnCUDA:
		return fmt.Errorf("%s is in CUDA's memory, want it on the host", name)
	case values.Length > longest:
		return fmt.Errorf("%s has %d entries, want at most %d", name, values.Length, longest)
	}
	t := values.Type
	values.Length, values.Type = values.Length*t.Size, dtype.Of[byte]()
	r.Lists = append(r.Lists, List{name, t, slices.Clone(memory.Slice[byte](values))})
	return nil
}

// A Distribution is a parand_distribution.
type Distribution struct {
	catalog.Distribution
	recipe Recipe
}

// Build returns the distribution.
func (r Recipe) Build() (*Distribution, error) {
	call := strings.Fields(r.Call)
	switch {
	case len(call) == 0:
		return nil, errors.New("call is empty, want the name of a distribution and its parameters")
	case strings.Contains(r.Call, "=@"):
		return nil, fmt.Errorf("%s: the library reads no files; give the numbers as a list", call[0])
	}
	lists := make([]catalog.List, len(r.Lists))
	for i, l := range r.Lists {
		lists[i] = catalog.List{Name: l.Name, Values: l.Type.At(unsafe.Pointer(unsafe.SliceData(l.Bytes)), len(l.Bytes)/l.Type.Size)}
	}
	d, err := catalog.Build(call, r.Type.Name(), lists...)
	return &Distribution{d, r}, err
}

// Thaw implements [handles.Frozen].
func (r Recipe) Thaw() (handles.Object, error) { return r.Build() }

// Freeze implements [handles.Object].
func (d *Distribution) Freeze() (handles.Frozen, error) { return d.recipe, nil }

// Close implements [handles.Object].
func (*Distribution) Close() error { return nil }

// Fill is parand_fill.
func (g *Generator) Fill(d *Distribution, out memory.Array) error {
	if out.Type != d.recipe.Type {
		return fmt.Errorf("out has type %s, want the distribution's %s", out.Type.Name(), d.recipe.Type.Name())
	}
	words, _ := g.sequence.(*parand.Generator)
	points, _ := g.sequence.(*qmc.Sobol)
	switch {
	case points != nil && !d.TakesSobol():
		return fmt.Errorf("%v has no quantile function, which Sobol points need; use a pseudo-random engine", d.Distribution)
	case !out.OnCUDA && points != nil:
		return d.FillSobol(points, out.Values(), false)
	case !out.OnCUDA:
		return d.Fill(words, out.Values())
	}
	return out.Visit(func(v *memory.Visitor) error {
		buffer, err := byType[out.Type].buffer(v, out)
		switch {
		case err != nil:
			return err
		case points != nil:
			return d.FillSobolBuffer(points, buffer, false)
		}
		return d.FillBuffer(words, buffer)
	})
}
