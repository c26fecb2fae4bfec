package catalog

import (
	"errors"
	"math"
	"math/big"

	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/law"
)

// A Call is an Output, with the arguments that it was built from.
type Call struct {
	Output
	arguments *arguments
}

// Name returns the name of the call's Entry.
func (c Call) Name() string { return c.arguments.distribution }

// Number returns a numeric parameter, as it was read for the call's type.
func (c Call) Number(name string) float64 { return parameters{c.arguments, c.Type()}.Number(name) }

// Labels returns the labels of the values 0, 1, …, if a file supplied any.
func (c Call) Labels() []string {
	if c.Name() != "discrete" {
		return nil
	}
	return c.arguments.tables["weights"].Labels
}

// Law returns the exact law of the values, or of one coordinate of a vector's.
func (c Call) Law(coordinate int) (law.Law, error) {
	a, t := *c.arguments, c.Type()
	switch {
	case c.Name() == "bits":
		low, high := t.Range()
		high.Add(high, big.NewInt(1))
		a.distribution, a.values = "int", map[string]string{"low": low.String(), "high": high.String()}
	case c.Name() == "zipf" && a.values["key"] != "none":
		return law.Law{}, errors.New("a key scatters the ranks; leave it out to see their law")
	case c.Name() == "uniform" && c.Number("low") != c.Number("high"):
		return c.gridLaw(), nil
	case c.Name() == "bernoulli" && t.Kind == dtype.Float:
		p := float[float64](&a, "p")
		return law.OfValues([]float64{0, 1}, []float64{1 - p, p}), nil
	case c.Name() == "empirical":
		return c.empiricalLaw(), nil
	}
	exact, err := law.Of(a.distribution, parameters{&a, t}, coordinate)
	if err == nil && c.Name() == "truncnormal" && t.Size == 2 {
		exact = c.keptWithinBounds(exact)
	}
	return exact, err
}

// keptWithinBounds gives the outermost floats within the bounds all that would round past them.
func (c Call) keptWithinBounds(exact law.Law) law.Law {
	p, t := parameters{c.arguments, c.Type()}, c.Type()
	first, last := t.KeyAtLeast(p.Number("low")), t.KeyAtLeast(p.Number("high"))
	if t.FloatOf(last) > p.Number("high") {
		last--
	}
	return law.Law{Real: func(x float64) law.Tails {
		switch {
		case x <= t.FloatOf(first):
			return law.Tails{Rest: 1}
		case x > t.FloatOf(last):
			return law.Tails{Below: 1}
		}
		return exact.Real(x)
	}}
}

func (c Call) empiricalLaw() law.Law {
	a, t := c.arguments, c.Type()
	switch t.Kind {
	case dtype.Signed:
		return law.OfValues(numbers[int64](a, "values"), a.weightsOrNil())
	case dtype.Unsigned:
		return law.OfValues(numbers[uint64](a, "values"), a.weightsOrNil())
	}
	var held []float64
	for _, x := range a.floats("values") {
		held = append(held, t.Nearest(x))
	}
	return law.OfValues(held, a.weightsOrNil())
}

// gridLaw is that of a uniform, whose values are the multiples of the widest gap between its floats.
func (c Call) gridLaw() law.Law {
	p, t := parameters{c.arguments, c.Type()}, c.Type()
	low, high, ends := p.Number("low"), p.Number("high"), c.arguments.values["ends"]
	furthest := max(math.Abs(low), math.Abs(high))
	beyond := t.KeyAtLeast(furthest)
	step := t.FloatOf(beyond) - t.FloatOf(beyond-1)
	first, end := math.Ceil(low/step), math.Ceil(high/step)
	if ends != "closed-open" {
		first = math.Floor(low/step) + 1
	}
	if ends == "open-closed" {
		end = math.Floor(high/step) + 1
	}
	return law.Law{Real: func(x float64) law.Tails {
		k := min(max(math.Ceil(x/step), first), end)
		return law.Tails{Below: (k - first) / (end - first), Rest: (end - k) / (end - first)}
	}}
}

// parameters are the arguments as a distribution of a type has read them.
type parameters struct {
	*arguments
	t dtype.Type
}

func (p parameters) Whole(name string) *big.Int    { return p.integer(name) }
func (p parameters) Numbers(name string) []float64 { return p.floats(name) }
func (p parameters) Wholes(name string) []int64    { return p.counts(name) }

func (p parameters) Number(name string) float64 {
	if p.t.Kind == dtype.Float && p.t.Size < 8 {
		return float64(float[float32](p.arguments, name))
	}
	return float[float64](p.arguments, name)
}
