package law

import (
	"math"
	"math/big"
	"slices"
)

// weighted returns the law of an index into weights.
func weighted(weights []float64) Law {
	heaviest, masses := slices.Max(weights), make([]float64, len(weights))
	for i, weight := range weights {
		masses[i] = weight / heaviest // their sum could overflow
	}
	before, from := runningSums(masses)
	return Law{Whole: func(k *big.Int) Tails {
		i := int(min(max(rounded(exactInt(k)), 0), float64(len(before)-1)))
		return shares(before[i], from[i])
	}}
}

// Terms that have not died out after this many change slowly enough to be integrated.
const headLength = 1 << 15

// A side sums the terms 0, 1, 2, … of a series: first one by one, and then as an integral.
type side struct {
	logTerm      logDensity
	before, from []float64
	far          *integral // starts at headLength − 1/2; nil if nothing is left there
	farMass      float64
}

func newSide(logTerm logDensity) (_ *side, err error) {
	s := &side{logTerm: logTerm}
	var terms []float64
	for previous := infinity; len(terms) < headLength; {
		height := logTerm(float64(len(terms)))
		if height < negligible && height < previous && len(terms) > 0 || height == -infinity {
			break
		}
		terms, previous = append(terms, math.Exp(height)), height
	}
	s.before, s.from = runningSums(terms)
	if len(terms) == headLength {
		if s.far, err = integrate(func(u float64) float64 { return logTerm(u + (headLength - 0.5)) }, 0, infinity); err != nil {
			return nil, err
		}
		s.farMass = s.far.from[0] + s.correction(headLength)
	}
	return s, nil
}

// correction is Euler and Maclaurin's, from the integral beyond i − 1/2 to the sum from i on.
func (s *side) correction(i float64) float64 {
	return (math.Exp(s.logTerm(i)) - math.Exp(s.logTerm(i-1))) / 24
}

// split returns the sums of the terms before i and from it on.
func (s *side) split(i float64) (before, from float64) {
	if i < float64(len(s.before)) {
		return s.before[int(i)], s.from[int(i)] + s.farMass
	}
	if s.far != nil {
		if before, from = s.far.split(i - headLength); from > 0 {
			correction := s.correction(i)
			return s.from[0] + before + s.correction(headLength) - correction, from + correction
		}
	}
	return s.from[0] + s.farMass, 0
}

// series returns the law with P(origin + d) ∝ e^logTerm(d), which must be smooth in a real d,
// greatest near d = peak, and −Inf outside the support.
func series(origin *big.Float, peak float64, logTerm logDensity) (Law, error) {
	height := logTerm(peak)
	if math.IsNaN(height) || math.IsInf(height, 0) {
		return Law{}, errImprecise
	}
	up, err := newSide(func(i float64) float64 { return logTerm(i) - height })
	if err != nil {
		return Law{}, err
	}
	down, err := newSide(func(i float64) float64 { return logTerm(-1-i) - height })
	if err != nil {
		return Law{}, err
	}
	_, upMass := up.split(0)
	_, downMass := down.split(0)
	return Law{Whole: func(k *big.Int) Tails {
		d := rounded(sub(exactInt(k), origin))
		if d < 0 {
			near, far := down.split(-d)
			return shares(far, near+upMass)
		}
		near, far := up.split(d)
		return shares(downMass+near, far)
	}}, nil
}
