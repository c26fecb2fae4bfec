package library

import (
	"fmt"

	"github.com/parand-go/parand/capi/internal/memory"
)

const (
	wantFloats   = "all f32 or all f64"
	wantIntegers = "integers in out, and f32 or f64"
)

// families has the number of parameters of each fill whose parameters vary, and the types that it takes.
var families = map[string]struct {
	parameters int
	types      string
}{
	"normal": {2, wantFloats}, "gamma": {2, wantFloats}, "binomial": {2, "one type of integer in out and n, and f32 or f64"},
	"poisson": {1, wantIntegers}, "bernoulli": {1, "f32 or f64 for p"},
}

func (g *Generator) run(o operation, arrays ...memory.Array) error {
	words, err := g.pseudo()
	if err != nil {
		return err
	}
	return o(words, arrays)
}

func (g *Generator) runNamed(name, wantedTypes string, arrays ...memory.Array) error {
	out := arrays[0]
	o := byType[out.Type].operations[signature{name, arrays[len(arrays)-1].Type}]
	if o != nil && arrays[len(arrays)/3].Type == out.Type {
		return g.run(o, arrays...)
	}
	var types []string
	for _, a := range arrays {
		types = append(types, a.Type.Name())
	}
	return fmt.Errorf("%s: the arrays have the types %v, want %s", name, types, wantedTypes)
}

// FillEach is parand_fill_each.
func (g *Generator) FillEach(name string, out memory.Array, parameters []memory.Array) error {
	family, isKnown := families[name]
	switch {
	case !isKnown:
		return fmt.Errorf("name = %q, want normal, gamma, binomial, poisson or bernoulli; only those take parameters for each element", name)
	case len(parameters) != family.parameters:
		return fmt.Errorf("%s takes %d arrays of parameters, but got %d", name, family.parameters, len(parameters))
	}
	return g.runNamed(name, family.types, append([]memory.Array{out}, parameters...)...)
}

// Shuffle is parand_shuffle.
func (g *Generator) Shuffle(values memory.Array) error { return g.runNamed("shuffle", "any", values) }

// Choose is parand_choose.
func (g *Generator) Choose(out memory.Array, n uint64) error {
	choose := byType[out.Type].choose
	if choose == nil {
		return fmt.Errorf("choose: out has type %s, want integers", out.Type.Name())
	}
	return g.run(choose(n), out)
}

// ChooseWeighted is parand_choose_weighted.
func (g *Generator) ChooseWeighted(out, weights memory.Array) error {
	return g.runNamed("choose_weighted", wantIntegers, out, weights)
}
