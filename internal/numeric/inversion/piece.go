package inversion

import "math"

const (
	degree = 7
	// fractionBits is so few that a polynomial rises by more than its rounding error from one fraction to the next.
	fractionBits = 43
	// FractionMask keeps that many bits of a float64's significand.
	FractionMask = 1<<52 - 1<<(52-fractionBits)
)

// A Piece is the quantile function on a run of words. The vector routine knows its layout.
type Piece struct {
	Start, Shift uint64 // take a word to a fraction in [0, 1)
	Base, Width  float64
	Terms        [degree + 1]float64 // of a polynomial in that fraction, which counts widths from the base
}

// At returns the value for a word of the piece. It never decreases.
func (p *Piece) At(w uint64) float64 { return math.FMA(p.polynomial(p.fraction(w)), p.Width, p.Base) }

func (p *Piece) fraction(w uint64) float64 {
	return math.Float64frombits((w-p.Start)<<(p.Shift&63)>>12&FractionMask|1023<<52) - 1
}

func (p *Piece) polynomial(t float64) float64 {
	y := math.FMA(t, math.FMA(t, math.FMA(t, p.Terms[7], p.Terms[6]), p.Terms[5]), p.Terms[4])
	return math.FMA(t, math.FMA(t, math.FMA(t, math.FMA(t, y, p.Terms[3]), p.Terms[2]), p.Terms[1]), p.Terms[0])
}

// confine takes back what rounding has moved past either end, so that the next piece starts no lower than this one ends.
func (p *Piece) confine(last uint64, low, high float64) {
	if first := p.At(p.Start); first < low || first > high {
		p.Base, p.Terms[0] = max(low, min(first, high)), 0
	}
	for cut := 0x1p-50; p.At(last) > max(high, low); cut += cut {
		for k := 1; k <= degree; k++ {
			p.Terms[k] = math.FMA(-cut, p.Terms[k], p.Terms[k])
		}
	}
}

// risesUpTo reports that the slope outweighs the rounding of Horner's rule for all fractions up to end.
// The slope is at least its least coefficient in Bernstein's basis.
func (p *Piece) risesUpTo(end float64) bool {
	binomials := [degree]float64{1, 6, 15, 20, 15, 6, 1}
	var slope [degree]float64
	size, power := 0.0, 1.0
	for k := range slope {
		term := float64(p.Terms[k+1] * power)
		slope[k], size, power = float64(float64(k+1)*term/binomials[k]), size+math.Abs(term), float64(power*end)
	}
	for k := 1; k < degree; k++ {
		for j := degree - 1; j >= k; j-- {
			slope[j] += slope[j-1]
		}
	}
	for _, least := range slope {
		if !(least > size*0x1p-5) {
			return false
		}
	}
	return true
}
