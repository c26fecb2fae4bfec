package dist

import (
	"fmt"
	"math"

	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/numeric/inversion"
)

// Density is the distribution whose density is proportional to a function of your own.
//
// Method: two words go through a table of polynomials for the quantile function, as described for
// [Invertible]. The function is called only while that table is built.
//
// A function that calls package math may give another table on another machine. For the same values
// everywhere, use package pmath and convert each product with float64(), or build the table once and save it.
//
// Range: inside the interval.
type Density[T Float] struct {
	tabulated[T, *Density[T]]
	low, high float64
}

// NewDensity returns the distribution for a function on the interval from low to high, either of which may
// be infinite. The function need not be normalised. It may have jumps and gaps, and poles at the ends and at 0,
// where it is never called. It is refused if it is negative or NaN, has no positive and finite integral,
// or is too rough for an error of 1e-12. A NaN is let pass only far out in a tail that has already died away.
//
// The function is first tried at points 1/2600 of a finite interval apart. On an infinite one they are 2% of their distance from
// the finite end, or from 0, apart. A peak that fits between those may be missed, so give the narrowest interval that you know.
func NewDensity[T Float](density func(x float64) float64, low, high float64) (*Density[T], error) {
	if density == nil {
		return nil, invalid("density", "function", " is nil")
	}
	l, err := inside[T](low, high)
	if err != nil {
		return nil, err
	}
	curves, err := inversion.OfFunction(density, low, high)
	var table inversion.Table
	if err == nil {
		table, err = inversion.Build(nil, curves...)
	}
	if err != nil {
		return nil, invalid("density", "function", " on (%v, %v) %v", low, high, err)
	}
	d := new(Density[T])
	d.set(newPolynomials(l, table), low, high)
	return d, nil
}

func (d *Density[T]) set(sampler polynomials, low, high float64) {
	d.sampler, d.low, d.high = sampler, low, high
	_, _ = finish(d, nil, "density low=%v high=%v", low, high)
}

// inside returns the limits of the open interval.
func inside[T Float](low, high float64) (limits, error) {
	l := limits{leastFrom[T](math.Nextafter(low, high)), -leastFrom[T](-math.Nextafter(high, low))}
	if !(low < high && l.least <= l.most) {
		return l, invalid("density", "high", " = %v, want room for a %T above low = %v", high, T(0), low)
	}
	return l, nil
}

const densityName = "density"

// MarshalBinary returns the table, which loads as a Density of either type on any machine.
func (d *Density[T]) MarshalBinary() ([]byte, error) {
	if d.words == 0 {
		return nil, errNotBuilt
	}
	return saved.Marshal(densityName, inversion.AppendFields([]uint64{math.Float64bits(d.low), math.Float64bits(d.high)}, d.sampler.pieces)...), nil
}

// UnmarshalBinary loads what MarshalBinary returned, into a new(Density[T]). On an error d does not change.
func (d *Density[T]) UnmarshalBinary(data []byte) error {
	fields, err := saved.Fields(data, densityName)
	if err != nil {
		return fmt.Errorf("dist: %w", err)
	}
	table, isSound := inversion.FromFields(fields[min(2, len(fields)):])
	if !isSound {
		return fmt.Errorf("dist: %w", saved.ErrDamaged)
	}
	low, high := math.Float64frombits(fields[0]), math.Float64frombits(fields[1])
	l, err := inside[T](low, high)
	if err == nil {
		d.set(newPolynomials(l, table), low, high)
	}
	return err
}
