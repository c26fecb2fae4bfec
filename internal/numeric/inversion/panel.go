package inversion

import (
	"fmt"
	"math"
	"slices"

	"github.com/parand-go/parand/pmath"
)

// order is the degree of the series that fits the density on a panel.
const order = 16

// cosines holds cos(πi/order) for a whole turn.
var cosines = func() (c [2 * order]float64) {
	for i := range c {
		c[i] = pmath.Cos(float64(float64(i) * (math.Pi / order)))
	}
	return c
}()

// A panel is a stretch of a curve on which one Chebyshev series fits the density.
type panel struct {
	curve    *Curve
	from, to float64
	integral [order + 2]float64 // a series that is 0 at from
	mass     float64
	// doubt estimates the error of the mass, and blur how much of that comes from the spacing of floats.
	doubt, blur float64
}

func newPanel(c *Curve, from, to float64) (*panel, error) {
	p, width := &panel{curve: c, from: from, to: to}, to-from
	var ideal, actual, heights [order + 1]float64
	for i := range heights {
		ideal[i] = float64(0.5 * (1 - cosines[i]))
		s := p.at(ideal[i])
		density := c.Density(s)
		if !(density >= 0 && density <= math.MaxFloat64) {
			return nil, errValue(c.valueAt(s).rounded(), density)
		}
		actual[i], heights[i] = (s-from)/width, float64(density*width)
	}
	if slices.Max(heights[:]) == 0 {
		return p, nil
	}
	grain := max(float64(0x1p-52*max(-from, to)), math.SmallestNonzeroFloat64) / width
	if grain > 0x1p-46 && grain < 0x1p-8 {
		heights = moved(&heights, &actual, &ideal)
	}
	p.blur = float64((slices.Max(heights[:]) - slices.Min(heights[:])) * (4 * grain))
	p.integrate(&heights)
	return p, nil
}

func errValue(x, density float64) error {
	return fmt.Errorf("is %v at %v, want a finite number ≥ 0; a pole may lie only at 0 or at an end", density, x)
}

// at returns the coordinate at a fraction of the panel.
func (p *panel) at(fraction float64) float64 { return between(p.from, p.to, fraction) }

func between(from, to, fraction float64) float64 {
	if fraction == 1 {
		return to
	}
	return min(math.FMA(to-from, fraction, from), to)
}

// moved takes heights at nodes that were rounded to floats, and interpolates them at the ideal nodes, by the barycentric formula.
func moved(heights, actual, ideal *[order + 1]float64) (atIdeal [order + 1]float64) {
	var weights [order + 1]float64
	for i := range weights {
		product := 1.0
		for j := range weights {
			if j != i {
				product = float64(product * (actual[i] - actual[j]))
			}
		}
		weights[i] = 1 / product
	}
	for i := range atIdeal {
		offset, change, norm := (ideal[i]-actual[i])/weights[i], 0.0, 1.0
		for j := range weights {
			if j != i {
				share := float64(offset * weights[j] / (ideal[i] - actual[j]))
				change, norm = math.FMA(share, heights[j]-heights[i], change), norm+share
			}
		}
		atIdeal[i] = heights[i] + change/norm
	}
	return atIdeal
}

// integrate is the rule of Clenshaw and Curtis. The series is in y = 1 − 2·fraction.
func (p *panel) integrate(heights *[order + 1]float64) {
	var series [order + 3]float64
	for k := range order + 1 {
		total := float64(0.5 * math.FMA(heights[order], cosines[k*order%len(cosines)], heights[0]))
		for i := 1; i < order; i++ {
			total = math.FMA(heights[i], cosines[k*i%len(cosines)], total)
		}
		series[k] = float64(total * (2.0 / order))
	}
	series[order] = float64(series[order] / 2)
	for k := order + 1; k > 0; k-- {
		p.integral[k] = (series[k+1] - series[k-1]) / float64(4*k)
		p.integral[0] -= p.integral[k]
	}
	p.mass = max(p.massBelow(p.to), 0)
	p.doubt = math.Abs(series[order]) + math.Abs(series[order-1]) + math.Abs(series[order-2])
}

// massBelow sums the series by Clenshaw's recurrence.
func (p *panel) massBelow(s float64) float64 {
	if s == p.from {
		return 0
	}
	y := math.FMA(-2, (s-p.from)/(p.to-p.from), 1)
	var last, beforeLast float64
	for k := order + 1; k > 0; k-- {
		last, beforeLast = math.FMA(y+y, last, p.integral[k]-beforeLast), last
	}
	return math.FMA(y, last, p.integral[0]-beforeLast)
}

// isGood takes the mass of the law, and that of the nearer tail beyond the panel. A panel that
// dwarfs that tail would drown it in rounding errors.
func (p *panel) isGood(total, tail float64) bool {
	tail = math.FMA(0x1p-65, total, tail)
	allowed := min(math.FMA(1e-13, p.mass, float64(1e-16*total)), float64(3e-8*tail))
	return p.doubt <= allowed+min(p.blur, float64(1e-13*total)) && p.mass <= 1e6*tail
}

// refine halves panels until all are good. lead is the mass below the curves.
func refine(lead float64, curves []Curve) ([]*panel, error) {
	var panels []*panel
	var err error
	for i := range curves {
		if panels, err = appendPanels(panels, &curves[i], curves[i].Edges...); err != nil {
			return nil, err
		}
	}
	for most := len(panels) + MaxParts; ; {
		masses := []float64{lead}
		for _, p := range panels {
			masses = append(masses, p.mass)
		}
		s := newScale(masses)
		if err := checkTotal(s.total); err != nil {
			return nil, err
		}
		finer := make([]*panel, 0, len(panels))
		for i, p := range panels {
			switch middle := p.at(0.5); {
			case p.isGood(s.total, min(s.before[i+1], s.after[i+1])) || middle == p.from || middle == p.to:
				finer = append(finer, p)
			case len(finer)+len(panels)-i >= most:
				return nil, errTooRough(p.curve.valueAt(middle).rounded())
			default:
				if finer, err = appendPanels(finer, p.curve, p.from, middle, p.to); err != nil {
					return nil, err
				}
			}
		}
		if len(finer) == len(panels) {
			return panels, checkResolved(panels, s.total)
		}
		panels = finer
	}
}

func appendPanels(panels []*panel, c *Curve, edges ...float64) ([]*panel, error) {
	for i := 1; i < len(edges); i++ {
		if edges[i] > edges[i-1] {
			p, err := newPanel(c, edges[i-1], edges[i])
			if err != nil {
				return nil, err
			}
			panels = append(panels, p)
		}
	}
	return panels, nil
}

// checkResolved lets a jump lie anywhere between two floats, but refuses a pole or a peak that hides there.
func checkResolved(panels []*panel, total float64) error {
	for _, p := range panels {
		if p.doubt > 1e-10*total || p.curve.Doubt*p.mass > 5e-13*total {
			return fmt.Errorf("changes too fast near %v for a float64 to reach an error of 1e-12; move that point to 0", p.curve.valueAt(p.from).rounded())
		}
	}
	return nil
}
