package chart

import (
	"math"
	"math/big"
	"slices"

	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/cli/histogram"
)

// A bar is a bin that is no tail, in the coordinates of the axes. Its heights are probabilities
// for each unit of x, or their logarithms.
type bar struct {
	histogram.Bin
	from, to, seen, exact float64
	hasOneValue           bool
}

// A profile is the bars of a histogram, of which there is at least one.
type profile struct {
	x, y axis
	bars []bar
	// The heights that are drawn. Most is not above floor if the bars are empty.
	floor, most float64
}

func exactValue(t dtype.Type, key uint64) *big.Rat {
	if t.Kind == dtype.Float {
		return exactly(t.FloatOf(key))
	}
	return new(big.Rat).SetInt(t.WholeOf(key))
}

// edgesOf returns where each bin starts and the last ends. On a linear axis that is halfway between
// two values, so that a bar stands over its own.
func edgesOf(h *histogram.Histogram, bins []histogram.Bin) (edges []*big.Rat) {
	least, most := h.Type.Keys()
	for _, bin := range bins {
		edge := exactValue(h.Type, bin.Key)
		if !h.LogX && bin.Key == least {
			edge.Sub(edge, big.NewRat(1, 2))
		} else if !h.LogX && !h.HasCoarseGrid {
			edge = halfway(edge, exactValue(h.Type, bin.Key-1))
		}
		edges = append(edges, edge)
	}
	if !h.HasUpperTail {
		beyond := big.NewRat(1, 2)
		if h.LogX {
			beyond.SetInt64(1)
		}
		edges = append(edges, beyond.Add(beyond, exactValue(h.Type, most)))
	}
	return edges
}

func profileOf(h *histogram.Histogram) profile {
	bins := slices.Clone(h.Bins)
	if bins[0].Key, _ = h.Type.Keys(); h.HasLowerTail {
		bins = bins[1:]
	}
	edges, isWhole := edgesOf(h, bins), h.Type.Kind != dtype.Float
	if len(edges) == 2 && !isWhole && h.Type.FloatOf(bins[0].Key) == h.Type.FloatOf(bins[1].Key-1) && !h.LogX {
		only, half := exactValue(h.Type, bins[0].Key), big.NewRat(1, 2) // a single value has no density
		edges, isWhole = []*big.Rat{new(big.Rat).Sub(only, half), new(big.Rat).Add(only, half)}, true
	}
	p := profile{x: newAxis("value", edges[0], edges[len(edges)-1], h.LogX, isWhole), y: axis{name: "density", isLog: h.LogY}}
	if isWhole {
		p.y.name = "probability of each value"
	}
	for i, bin := range bins[:len(edges)-1] {
		width := p.x.length(edges[i], edges[i+1])
		height := func(count float64) float64 {
			if h.LogY {
				return log10(count/float64(h.Points)) - log10(width)
			}
			return min(count/float64(h.Points)/width, 1e307)
		}
		if h.NoLaw != nil {
			bin.Expected = 0
		}
		p.bars = append(p.bars, bar{bin, p.x.at(edges[i]), p.x.at(edges[i+1]), height(float64(bin.Count)), height(bin.Expected), isWhole && width == 1})
	}
	p.fitHeights()
	return p
}

func (p *profile) fitHeights() {
	least := math.Inf(1)
	p.most = math.Inf(-1)
	for _, b := range p.bars {
		for _, height := range []float64{b.seen, b.exact} {
			if p.most = max(p.most, height); !math.IsInf(height, -1) && (b.Count > 0 || b.Expected > 0.01) {
				least = min(least, height)
			}
		}
	}
	if p.y.isLog {
		p.floor = least - 0.4 // so that the lowest bar shows
	}
}
