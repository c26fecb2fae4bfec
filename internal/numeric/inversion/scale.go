package inversion

import "math"

// A sum is compensated, by Kahan's method.
type sum struct{ value, lost float64 }

func (s *sum) add(x float64) {
	next := s.value + (x - s.lost)
	s.value, s.lost = next, (next-s.value)-(x-s.lost)
}

func sumOf(xs []float64) float64 {
	var s sum
	for _, x := range xs {
		s.add(x)
	}
	return s.value
}

// A scale has the mass on both sides of each part of a law, so that both tails keep their precision.
type scale struct {
	masses, before, after []float64
	total                 float64
}

func newScale(masses []float64) scale {
	s := scale{masses: masses, before: make([]float64, len(masses)), after: make([]float64, len(masses))}
	var up, down sum
	for i, mass := range masses {
		j := len(masses) - 1 - i
		s.before[i], s.after[j] = up.value, down.value
		up.add(mass)
		down.add(masses[j])
	}
	s.total = up.value
	return s
}

func (s *scale) inWords(mass float64) float64 { return float64(mass / s.total * 0x1p64) }

// A place is a point of the law, given by its nearer tail, in words.
type place struct {
	tail    float64
	isUpper bool
}

// place returns the point that has the given mass of part i below it.
func (s *scale) place(i int, mass float64) place {
	mass = min(max(mass, 0), s.masses[i])
	lower, upper := s.before[i]+mass, s.after[i]+(s.masses[i]-mass)
	return place{s.inWords(min(lower, upper)), upper < lower}
}

// next returns the first word whose middle lies past p, modulo 2^64, and how far past.
func (p place) next() (word uint64, distance float64) {
	inTail := math.RoundToEven(p.tail)
	if p.isUpper {
		return -uint64(inTail), p.tail - inTail + 0.5
	}
	return uint64(inTail), inTail - p.tail + 0.5
}

// isEnd reports that no word lies past p.
func (p place) isEnd() bool { return p.isUpper && p.tail <= 0.5 }
