package inversion

import (
	"fmt"
	"math"
	"slices"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/pmath"
)

const (
	evenPanels = 256 // on a finite interval
	// A march ends this near to 0, or this far out. A power law stands in for the rest.
	nearest, furthest = 0x1p-900, 0x1p900
	// A power law is measured over two such ratios of distance.
	baseline = 64
)

// OfFunction returns curves for a density of which nothing is known. It is never called at 0 or at
// an end, where it may have a pole. Errors read as those of [Build].
func OfFunction(density func(float64) float64, low, high float64) ([]Curve, error) {
	if low < 0 && high > 0 {
		below, err := OfFunction(density, low, 0)
		if err != nil {
			return nil, err
		}
		above, err := OfFunction(density, 0, high)
		return append(below, above...), err
	}
	down, up := march{density: density, origin: low, side: 1}, march{density: density, origin: high, side: -1}
	var edges []float64
	switch {
	case math.IsInf(low, 0):
		down, up.distance = march{density: density, origin: high, side: -1, isOutward: true}, max(1, float64(-0x1p-20*high))
		down.distance = up.distance
	case math.IsInf(high, 0):
		up, down.distance = march{density: density, origin: low, side: 1, isOutward: true}, max(1, float64(0x1p-20*low))
		up.distance = down.distance
	default:
		down.distance = float64((high - low) / evenPanels)
		up.distance = down.distance
		for i := 1; i < evenPanels; i++ {
			edges = append(edges, between(low, high, float64(float64(i)/evenPanels)))
		}
	}
	for _, m := range []*march{&down, &up} {
		if err := m.run(); err != nil {
			return nil, err
		}
	}
	edges = slices.DeleteFunc(slices.Concat(edges, down.edges, up.edges), func(x float64) bool { return x <= low || x >= high })
	slices.Sort(edges)
	return []Curve{down.rest, {Density: density, Edges: edges}, up.rest}, nil
}

// A march approaches an end of the interval, by changing the distance from a finite origin geometrically.
type march struct {
	density                func(float64) float64
	origin, side, distance float64
	isOutward              bool // away from the origin, towards infinity

	edges []float64
	rest  Curve // beyond the edges
}

func (m *march) at(distance float64) float64 {
	return approx.Clamp(math.FMA(m.side, distance, m.origin), -math.MaxFloat64, math.MaxFloat64)
}

// massAt returns the mass for each factor of e in distance.
func (m *march) massAt(distance float64) float64 {
	x := m.at(distance)
	return float64(m.density(x) * math.Abs(x-m.origin))
}

// run goes on well past the last mass that it finds, since there may be another peak. Natural formulas such
// as x²·exp(−x) turn to NaN where the density has long been negligible, so that too ends it.
func (m *march) run() error {
	const fineSteps, patience = 128, 64
	limit := max(math.Abs(math.Nextafter(m.origin, math.Inf(int(m.side)))-m.origin), nearest)
	if m.isOutward {
		limit = max(furthest, m.distance)
	}
	var top float64
	var quiet int
	for step := 0; quiet < patience+max(fineSteps-step, 0) || top == 0; step++ {
		if (m.distance >= limit) == m.isOutward {
			m.distance = limit
		}
		x := m.at(m.distance)
		density := m.density(x)
		if density < 0 || !(density <= math.MaxFloat64) && quiet == 0 {
			return errValue(x, density)
		} else if !(density <= math.MaxFloat64) {
			return nil
		}
		mass := float64(density * m.distance)
		if m.edges, top, quiet = append(m.edges, x), max(top, mass), quiet+1; mass > top*0x1p-100 {
			quiet = 0
		}
		if m.distance == limit && quiet == 0 {
			return m.finish()
		} else if m.distance == limit {
			return nil
		}
		ratio := 2.0
		if step < fineSteps {
			ratio = 1.1875
		}
		if !m.isOutward {
			ratio = 1 / ratio
		}
		m.distance = float64(m.distance * ratio)
	}
	return nil
}

// finish extends the last stretch as a power law.
func (m *march) finish() error {
	back := float64(baseline)
	if m.isOutward {
		back = 1.0 / baseline
	}
	last, second, third := m.distance, float64(m.distance*back), float64(m.distance*back*back)
	mass, decay, earlierDecay := m.massAt(last), 1.0, 1.0
	if m.isOutward || third < math.Abs(m.edges[0]-m.origin) { // else the interval has too few floats to show a pole
		decay = pmath.Log(m.massAt(second)/mass) / pmath.Log(baseline)
		earlierDecay = pmath.Log(m.massAt(third)/m.massAt(second)) / pmath.Log(baseline)
	}
	switch {
	case !m.isOutward && !(decay < 0.999): // no pole, so the last float's worth is flat
		decay, earlierDecay = 1, 1
	case !(decay > 1e-6):
		return fmt.Errorf("has no finite integral towards %v", m.end())
	case !m.isOutward: // panels of a few floats cannot follow a pole
		m.edges = append(slices.DeleteFunc(m.edges, func(x float64) bool { return math.Abs(x-m.origin) < third }), m.at(third))
		mass, last = float64(mass*pmath.Pow(baseline*baseline, decay)), third
	}

	growth, onward := -1.0, -m.side
	if m.isOutward {
		growth, onward = 1, m.side
	}
	m.rest = Curve{
		Density: func(s float64) float64 { return float64(mass * pmath.Exp(float64(-decay*math.Abs(s)))) },
		Value: func(s float64) Value {
			return Value{m.origin, float64(m.side * approx.TimesExp(approx.ScaleOf(last), float64(growth*math.Abs(s))))}
		},
		Edges: []float64{0},
		Doubt: float64(math.Abs(earlierDecay/decay-1) / (baseline / 2)), // a smooth factor changes the later decay that much less
	}
	for s := 1.0; s*decay < -2*Negligible; s += s {
		m.rest.Edges = append(m.rest.Edges, float64(onward*s))
	}
	slices.Sort(m.rest.Edges)
	return nil
}

func (m *march) end() float64 {
	if m.isOutward {
		return math.Inf(int(m.side))
	}
	return m.origin
}
