package dist

import (
	"fmt"
	"math"
	"slices"

	"github.com/parand-go/parand/internal/numeric/inversion"
)

// Piecewise is the distribution of a histogram: it picks a bin in proportion to its weight, and is uniform within the bin.
//
// Method: two words go through a table of the quantile function, as described for [Invertible].
//
// Range: each bin includes its lower edge and not its upper one. A float32 may round across an inner edge.
type Piecewise[T Float] struct{ tabulated[T, *Piecewise[T]] }

const maxBins = 1 << 20

// NewPiecewise returns the distribution for up to 2^20 bins. The edges increase, and are one more than the
// weights. A weight is the mass of its bin, and not its height. The weights are as [NewDiscrete] takes them.
// It keeps no reference to either list.
//
//parand:distribution piecewise edges weights
//parand:summary a histogram, uniform in each bin; a weight is a bin's mass
//parand:range the first edge to the last, which is excluded
//parand:method inversion by a table
//parand:words 2
//parand:limits up to 2^20 bins
//parand:also histogram rv_histogram
//parand:bench edges=0,1,2,5,10,100 weights=40,30,20,9,1
func NewPiecewise[T Float](edges, weights []float64) (*Piecewise[T], error) {
	if err := either(checkWeights("piecewise", weights), checkEdges[T](edges, len(weights))); err != nil {
		return nil, err
	}
	l := limits{leastFrom[T](edges[0]), -leastFrom[T](-math.Nextafter(edges[len(weights)], edges[0]))}
	if l.least > l.most {
		return nil, invalid("piecewise", "edges", " run from %v to %v, want room for a %T", edges[0], edges[len(weights)], T(0))
	}
	var bins []inversion.Curve
	toUnit := unitScale(slices.Max(weights))
	for i, weight := range weights {
		if weight > 0 {
			bins = append(bins, bin(edges[i], math.Nextafter(edges[i+1], edges[i]), float64(weight*toUnit)))
		}
	}
	d := new(Piecewise[T])
	var err error
	if d.sampler, err = tabulate(l, bins); err != nil {
		return nil, invalid("piecewise", "edges", " give a density that %v", err)
	}
	return finish(d, nil, "piecewise edges=%v weights=%v", listed(edges), listed(weights))
}

// bin measures its values from the end that is nearer to 0, where floats are closest.
func bin(first, last, mass float64) inversion.Curve {
	anchor, edges := first, []float64{0, 1}
	if last < -first {
		anchor, edges = last, []float64{-1, 0}
	}
	return inversion.Curve{
		Density: func(float64) float64 { return mass },
		Value: func(s float64) inversion.Value {
			return inversion.Value{Anchor: anchor, Offset: float64(s * (last - first))}
		},
		Edges: edges,
	}
}

func checkEdges[T Float](edges []float64, bins int) error {
	if bins > maxBins {
		return invalid("piecewise", "weights", " has %d entries, want at most %d", bins, maxBins)
	}
	if len(edges) != bins+1 {
		return invalid("piecewise", "edges", " has %d entries, want %d: one more than the weights", len(edges), bins+1)
	}
	for i, edge := range edges {
		if !(math.Abs(edge) <= finite[T]().most) {
			return errorAt("piecewise", "edges", i, edge, fmt.Sprintf("a finite %T", T(0)))
		}
		if i > 0 && !(edge > edges[i-1] && isFinite(edge-edges[i-1])) {
			return errorAt("piecewise", "edges", i, edge, fmt.Sprintf("a finite distance above the edge before it, %v", edges[i-1]))
		}
	}
	return nil
}
