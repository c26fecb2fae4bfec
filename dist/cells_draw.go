package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// This file draws a binomial or a hypergeometric without a table.

// searchLimit is the least mean that is drawn by rejection.
const searchLimit = 16

// lesserOf returns the lesser of p and 1−p.
func lesserOf(p float64) float64 { return approx.Clamp(1-p, 0, p) }

func isSearched(n int64, p float64) bool { return float64(n)*lesserOf(p) < searchLimit }

func binomial(n int64, p float64, a, b uint64) int64 {
	if isSearched(n, p) {
		return searchBinomial(n, p, a, b)
	}
	var c cells
	c.setBinomial(n, p)
	return int64(c.reject(a, b))
}

// tryBinomial is one attempt of a binomial that is not searched. It returns −1 for a rejection.
//
//simd:each
func tryBinomial(n int64, p float64, x, y uint64) int64 {
	var c cells
	c.setBinomial(n, p)
	if k, ok := c.try(newBell(c.variance), x, y); ok {
		return int64(k)
	}
	return -1
}

//simd:each
func searchBinomial(n int64, p float64, a, b uint64) int64 {
	lesser := lesserOf(p)
	none := 1.0
	if n > 128 {
		none = approx.Exp(float64(float64(n) * approx.Log1p(-lesser)))
	} else {
		for left, square := uint32(n), 1-lesser; left != 0; left, square = left>>1, float64(square*square) {
			none = float64(none * choose(-uint64(left&1), square, 1))
		}
	}
	k := search(none, float64(n), lesser, 1-lesser, 0, a, b)
	if p > 0.5 {
		return n - k
	}
	return k
}

//simd:each
func hypergeometric(good, bad, draws int64, a, b uint64) int64 {
	var c cells
	total := good + bad
	rare, fewer := min(good, bad), min(draws, total-draws)
	if float64(rare)*float64(fewer) > searchLimit*float64(total) {
		c.setHypergeometric(good, bad, draws)
		return int64(c.reject(a, b))
	}
	least, other, none := min(rare, fewer), max(rare, fewer), 1.0
	if least > 64 {
		c.setHypergeometric(good, bad, draws)
		none = c.chanceOfNone()
	} else {
		all, scale := 1.0, 1/float64(max(total, 1))
		for i := range least {
			none, all = float64(none*(float64(total-other-i)*scale)), float64(all*(float64(total-i)*scale))
		}
		none /= all
	}
	k := search(none, float64(least), float64(other), float64(total-other-least+1), 1, a, b)
	if fewer != draws {
		k = rare - k
	}
	if rare != good {
		k = draws - k
	}
	return k
}

// chanceOfNone takes a hypergeometric whose margins are above 64.
//
//simd:rare
func (c *cells) chanceOfNone() float64 {
	w := &c.whole
	margins := stirlingRest(w[0]+w[1]) + stirlingRest(w[0]+w[2]) + stirlingRest(w[1]+w[3]) + stirlingRest(w[2]+w[3])
	return approx.Exp(c.logWeight(-w[0])+margins-stirlingRest(w[0]+w[1]+w[2]+w[3])) / math.Sqrt(2*math.Pi*c.variance)
}

// stirlingRest returns what ln n! has beyond Stirling's formula.
func stirlingRest(n int64) float64 {
	inverse := 1 / float64(n)
	r := float64(inverse * inverse)
	return float64(inverse * math.FMA(r, math.FMA(r, 1.0/1260, -1.0/360), 1.0/12))
}

// search inverts the law with P(0) = none and P(k+1)/P(k) = (n−k)(up − step·k)/((k+1)(down + step·k)).
// It follows the upper tail down to a uniform, so that a tiny mean keeps its precision.
// Where rounding takes it past the end, it starts again.
func search(none, n, up, down, step float64, a, b uint64) int64 {
	const negligible = 0x1p-66
	some := 1 - none
	if some < 0x1p-10 { // that has cancelled
		some = 0
		for k, term := 0.0, none; term > negligible; k++ {
			term = float64(term * nextRatio(k, n, up, down, step))
			some += term
		}
	}
	w := a
	for attempt := uint32(0); ; attempt++ {
		k, term, above, u := 0.0, none, some, fraction(^w)
		for ; u < above && k < n && term > negligible; k++ {
			term = float64(term * nextRatio(k, n, up, down, step))
			above -= term
		}
		if u >= above {
			return int64(k)
		}
		w, _ = philox.Retry(a, b, attempt)
	}
}

func nextRatio(k, n, up, down, step float64) float64 {
	moved := float64(step * k)
	return float64(float64((n-k)*(up-moved)) / float64((k+1)*(down+moved)))
}

// A bell takes a uniform u in (−½, ½) to u·(2a/(½−|u|) + b) from the mean. The law's weight, times
// the slope of that, is below height, and where |u| ≤ bellMiddle it is above floor·height. The form is
// that of Hörmann ("The generation of binomial random variates", 1993), with constants that cover both laws.
type bell struct{ a, b, height, floor float64 }

const bellMiddle = 0.43

func newBell(variance float64) bell {
	b := math.FMA(2.53, math.Sqrt(variance), 1.15)
	return bell{math.FMA(0.0248, b, -0.0823), b, math.FMA(b, 1.118, 0.25), 0.92 - 4.4/b}
}

func (c *cells) reject(a, b uint64) uint64 {
	hat, x, y := newBell(c.variance), a, b
	for attempt := uint32(0); ; attempt++ {
		if k, ok := c.try(hat, x, y); ok {
			return k
		}
		x, y = philox.Retry(a, b, attempt)
	}
}

// try proposes with x and decides with y.
func (c *cells) try(hat bell, x, y uint64) (k uint64, ok bool) {
	u, v := fromMedian(x), fraction(y)
	steepness := 1 / nearerTail(x)
	stretch := float64(hat.a * steepness)
	at := math.Floor(float64(onSide(u, x)*(stretch+stretch+hat.b)) + (c.fraction + 0.5))
	if u <= bellMiddle && v <= hat.floor {
		return c.result(int64(at)), true
	}
	offset := int64(approx.Clamp(at, -0x1p52, 0x1p52))
	return c.result(offset), offset >= -c.whole[0] && offset <= c.last &&
		approx.Log(float64(v*hat.height/math.FMA(stretch, steepness, hat.b)), 0) <= c.logWeight(offset)
}
