package inversion

import (
	"math"
	"slices"

	"github.com/parand-go/parand/pmath"
)

// Negligible is the logarithm of a share of the mass that cannot show, even in the last word's sixth digit.
const Negligible = -75

// A Bell is a density with one peak, which is known by its logarithm.
type Bell struct {
	LogDensity func(s float64) float64
	Value      func(s float64) Value
	// Centre is at or near the peak, and Width is about how far the density stays high.
	Centre, Width float64
	// Reach is how far down from the centre a faint but long tail may lie.
	Reach float64
}

// Curve doubles the distance from the centre until what lies beyond is negligible.
func (b Bell) Curve() Curve {
	edges, atCentre := []float64{b.Centre}, b.LogDensity(b.Centre)
	top, topMass := atCentre, atCentre+pmath.Log(b.Width)
	for _, side := range []float64{1, -1} {
		for distance, last := b.Width, atCentre; distance < 0x1p1010; distance += distance {
			s := math.FMA(side, distance, b.Centre)
			height := b.LogDensity(s)
			mass := height + pmath.Log(distance)
			edges, top, topMass = append(edges, s), max(top, height), max(topMass, mass)
			if mass < topMass+Negligible && height <= last-1 && (side > 0 || distance >= b.Reach) {
				break
			}
			last = height
		}
	}
	slices.Sort(edges)
	return Curve{Density: func(s float64) float64 { return pmath.Exp(b.LogDensity(s) - top) }, Value: b.Value, Edges: edges}
}

// Within returns the part of a curve from low to high.
func (c Curve) Within(low, high float64) Curve {
	c.Edges = slices.Clone(c.Edges)
	for i, s := range c.Edges {
		c.Edges[i] = min(max(s, low), high)
	}
	return c
}
