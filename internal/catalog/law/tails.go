package law

import "math"

var (
	infinity  = math.Inf(1)
	noneBelow = Tails{0, 1}
	allBelow  = Tails{1, 0}
)

// shares scales two masses to add up to 1.
func shares(below, rest float64) Tails {
	below, rest = max(below, 0), max(rest, 0)
	return Tails{below / (below + rest), rest / (below + rest)}
}

// surviving returns the tails for P(X >= x) = e^-hazard.
func surviving(hazard float64) Tails { return Tails{-math.Expm1(-hazard), math.Exp(-hazard)} }

// symmetric returns the tails at z of a law that is even about 0, from its mass beyond |z| on one side.
func symmetric(z, beyond float64) Tails {
	if z < 0 {
		return Tails{beyond, 1 - beyond}
	}
	return Tails{1 - beyond, beyond}
}

func (t Tails) mirrored() Tails { return Tails{t.Rest, t.Below} }

// within returns a law from low to high, and asks tails only about what lies strictly between.
func within(low, high float64, tails func(x float64) Tails) Law {
	return Law{Real: func(x float64) Tails {
		switch {
		case math.IsNaN(x):
			return Tails{x, x}
		case x <= low:
			return noneBelow
		case x >= high:
			return allBelow
		}
		return tails(x)
	}}
}

func pointMass(at float64) Law { return within(at, at, nil) }
