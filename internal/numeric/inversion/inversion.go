// Package inversion turns a density into a table of polynomials for its quantile function.
//
// The method is that of PINV (Derflinger, Hörmann and Leydold, "Random variate generation by numerical
// inversion when only the density is known", 2010), with two changes. The density is first fitted by
// Chebyshev series, so that the many integrals cost no further calls. And the tolerance shrinks with
// the tail's probability, so that no tail is cut off.
//
// It uses only arithmetic that has one right answer. A density that does so too gives the same table on every machine.
package inversion

import (
	"errors"
	"fmt"
	"math"
)

// A Curve is a density over a coordinate s, which may differ from the value so that the density is smooth in it.
type Curve struct {
	// Density need not be normalised, but all curves of a law share one unit.
	Density func(s float64) float64
	// Value never decreases. If it is nil, the value is s.
	Value func(s float64) Value
	// Edges increase from the curve's start to its end. They are close enough that no peak hides between the samples of a panel.
	Edges []float64
	// Doubt is the relative error of a density that is itself a model.
	Doubt float64
}

// A Value is a sum, so that it can lie between floats.
type Value struct{ Anchor, Offset float64 }

func (v Value) rounded() float64 { return v.Anchor + v.Offset }

func (v Value) minus(other Value) float64 {
	return (v.Anchor - other.Anchor) + (v.Offset - other.Offset)
}

// valueAt saturates at the largest floats.
func (c *Curve) valueAt(s float64) Value {
	if c.Value == nil {
		return Value{s, 0}
	}
	v := c.Value(s)
	if x := v.rounded(); math.Abs(x) >= math.MaxFloat64 {
		return Value{math.Copysign(math.MaxFloat64, x), 0}
	}
	return v
}

// Point returns a curve whose whole mass has the value x.
func Point(x, mass float64) Curve {
	return Curve{Density: func(float64) float64 { return mass }, Value: func(float64) Value { return Value{x, 0} }, Edges: []float64{0, 1}}
}

// A Table shares out the 2^64 words, in order, among some atoms and then the pieces.
type Table struct {
	// Words has how many words each gets. If one gets all, its 2^64 has wrapped to 0.
	Words []uint64
	// Occupied is the index of one that gets any.
	Occupied int
	Pieces   []Piece
}

// MaxParts bounds how many panels and pieces refinement may add, and so its time and memory.
const MaxParts = 1 << 17

// Build returns the table of a law that has atoms of the given masses, and curves after those. Its
// errors read as the end of a sentence that starts with "the density".
func Build(atoms []float64, curves ...Curve) (Table, error) {
	panels, err := refine(sumOf(atoms), curves)
	if err != nil {
		return Table{}, err
	}
	masses := append(make([]float64, 0, len(atoms)+len(panels)), atoms...)
	for _, p := range panels {
		masses = append(masses, p.mass)
	}
	b := builder{scale: newScale(masses), greatest: -math.MaxFloat64, room: MaxParts + len(panels)}
	for i := range atoms {
		b.giveUpTo(b.scale.place(i, atoms[i]))
	}
	for i, p := range panels {
		if err := b.cover(p, len(atoms)+i, p.from, p.to); err != nil {
			return Table{}, err
		}
	}
	return b.Table, nil
}

func checkTotal(total float64) error {
	switch {
	case total == 0:
		return errors.New("is 0 wherever it was tried; narrow the interval to where it is positive")
	case !(total > 1e-250 && total <= math.MaxFloat64):
		return fmt.Errorf("has the integral %v; scale it to be nearer 1", total)
	}
	return nil
}

func errTooRough(x float64) error {
	return fmt.Errorf("is too rough near %v to reach an error of 1e-12 with %d polynomials", x, MaxParts)
}
