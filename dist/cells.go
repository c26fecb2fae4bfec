package dist

import (
	"math"
	"math/bits"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/pmath"
)

// cells is the law of counts that move together, and whose joint probability is a product
// of Poisson ones: one count for a Poisson, successes and failures for a binomial, and the
// four of a table with fixed margins for a hypergeometric.
//
// The first count has the least mean. It rises with the fourth, while the other two fall.
// A value is an offset from their whole parts, so nothing cancels however large they are.
type cells struct {
	whole    [4]int64
	fraction float64 // of the first count's mean
	variance float64 // but for a hypergeometric's factor of total/(total−1)
	count    int
	last     int64 // the greatest offset
	// The result is origin + direction·offset, modulo 2^64.
	origin, direction uint64
}

func (c *cells) setPoisson(lambda float64) {
	whole := int64(lambda)
	c.whole[0], c.fraction, c.variance = whole, lambda-float64(whole), lambda
	c.count, c.last, c.origin, c.direction = 1, math.MaxInt64, uint64(whole), 1
}

// setBinomial counts the failures if p is above ½.
func (c *cells) setBinomial(n int64, p float64) {
	lesser, exact := lesserOf(p), n&^(1<<11-1)
	if n < 1<<53 {
		exact = n
	}
	mean := float64(float64(exact) * lesser)
	whole := c.setMean(mean, math.FMA(float64(n-exact), lesser, math.FMA(float64(exact), lesser, -mean)))
	c.whole[1], c.count, c.last, c.variance = n-whole, 2, n-whole, float64(float64(n)*lesser*(1-lesser))
	if p > 0.5 {
		c.takeFrom(n)
	}
}

func (c *cells) setHypergeometric(good, bad, draws int64) {
	total := good + bad
	rare, fewer := min(good, bad), min(draws, total-draws)
	// The 128-bit remainder corrects a guess at the mean, rare·fewer/total.
	inverse := 1 / float64(max(total, 1))
	mean := float64(float64(rare) * float64(fewer) * inverse)
	guess := int64(mean)
	high, low := bits.Mul64(uint64(rare), uint64(fewer))
	overHigh, overLow := bits.Mul64(uint64(guess), uint64(total))
	low, borrow := bits.Sub64(low, overLow, 0)
	remainder := math.FMA(float64(int64(high-overHigh-borrow+low>>63)), 0x1p64, float64(int64(low)))
	k := c.setMean(float64(guess), float64(remainder*inverse))

	c.whole[1], c.whole[2], c.whole[3] = rare-k, fewer-k, total-rare-fewer+k
	c.count, c.last = 4, min(rare, fewer)-k
	c.variance = float64(mean * (float64(total-rare) * inverse) * (float64(total-fewer) * inverse))
	if fewer != draws {
		c.takeFrom(rare)
	}
	if rare != good {
		c.takeFrom(draws)
	}
}

// setMean takes the first count's as a sum, and returns its whole part.
func (c *cells) setMean(x, small float64) int64 {
	whole := int64(x)
	if c.fraction = x - float64(whole) + small; c.fraction < 0 || c.fraction >= 1 {
		carry := math.Floor(c.fraction)
		whole, c.fraction = whole+int64(carry), c.fraction-carry
	}
	c.whole[0], c.origin, c.direction = whole, uint64(whole), 1
	return whole
}

func (c *cells) takeFrom(n int64) { c.origin, c.direction = uint64(n)-c.origin, -c.direction }

func (c *cells) result(offset int64) uint64 { return c.origin + c.direction*uint64(offset) }

// isCertain reports whether no offset but 0 has a probability that 64 bits could show.
func (c *cells) isCertain() bool { return c.whole[0] == 0 && c.fraction < 0x1p-70 }

func signOfCell(i int) int64 { return int64(1 - (i+1)&2) }

func (c *cells) mean(i int) float64 {
	return math.FMA(float64(signOfCell(i)), c.fraction, float64(c.whole[i]))
}

// logWeight returns the sum over the counts k of ln(√(2πλ)·λ^k·e^−λ/k!). It has the
// saddle-point form of Loader ("Fast and accurate computation of binomial probabilities",
// 2000), but at k+½, where Stirling's series needs no second logarithm.
func (c *cells) logWeight(offset int64) (sum float64) {
	for i := range c.count {
		k, lambda := c.whole[i]+signOfCell(i)*offset, c.mean(i)
		y, excess := float64(k)+0.5, math.FMA(float64(signOfCell(i)), float64(offset)-c.fraction, 0.5)
		shared := 1 / (y * (y + lambda))
		if v := float64(excess * y * shared); math.Abs(v) < 0.17 {
			square := float64(v * v)
			sum = math.FMA(-v, math.FMA(y*square, approx.AtanhRest(square), excess), sum)
		} else {
			sum += math.FMA(-y, approx.Log(y/lambda, 0), excess)
		}
		if k < int64(len(stirlingAtHalves)) {
			sum += stirlingAtHalves[k]
		} else {
			inverse := float64(shared * (y + lambda))
			r := float64(inverse * inverse)
			series := math.FMA(r, math.FMA(r, math.FMA(r, math.FMA(r, 511.0/608256, -127.0/215040), 31.0/40320), -7.0/2880), 1.0/24)
			sum = math.FMA(inverse, series, sum)
		}
	}
	return sum
}

// stirlingAtHalves holds y·ln y − y + ln √(2π) − ln k! for y = k+½, from mpmath.
var stirlingAtHalves = [16]float64{
	0.07236494292470008, 0.027136195366919316, 0.016518182330115094, 0.011849453710405727,
	0.009232988349960452, 0.007561297733965538, 0.00640147105491602, 0.005549826206244116,
	0.004898020177724066, 0.004383139884907061, 0.003966160345673161, 0.0036215940766372886,
	0.0033320913959795895, 0.003085433580430681, 0.002872767150657649, 0.0026875202043956914,
}

// mode returns the offset of the most likely value.
func (c *cells) mode() int64 {
	if c.last > 0 && c.logWeight(1) > c.logWeight(0) {
		return 1
	}
	return 0
}

func (c *cells) law() countLaw {
	if c.isCertain() {
		return certain(int64(c.origin))
	}
	var logMeans [4]float64
	for i := range c.count {
		logMeans[i] = pmath.Log(c.mean(i))
	}
	one, other := int64(c.result(-c.whole[0])), int64(c.result(c.last))
	return countLaw{least: min(one, other), mode: int64(c.result(c.mode())), most: max(one, other), logMass: func(k int64, beyond float64) (sum float64) {
		direction := int64(c.direction)
		offset := direction * (k - int64(c.origin))
		for i := range c.count {
			sign, rest := signOfCell(i), float64(float64(signOfCell(i)*direction)*beyond)
			sum += logPoisson(float64(c.whole[i]+sign*offset)+rest, logMeans[i], math.FMA(float64(-sign), c.fraction, float64(sign*offset)+rest))
		}
		return sum
	}}
}
