package dist

import (
	"github.com/parand-go/parand/internal/approx"
	"github.com/parand-go/parand/internal/philox"
)

// Binomial is the distribution of the successes in n trials, each with probability p.
//
// Method: the tables of [Poisson], from two words up to a variance of 2^19 and from four
// beyond. Each probability is right to a relative 1e-12, give or take 2^-64.
type Binomial[T Integer] struct{ counts[T, *Binomial[T]] }

// NewBinomial returns the binomial distribution for n up to 2^63−1.
func NewBinomial[T Integer](n T, p float64) (*Binomial[T], error) {
	if err := checkBinomial(n, p); err != nil {
		return nil, err
	}
	d := new(Binomial[T])
	d.build(d, binomialCells(int64(n), p))
	d.Family = binomialFamily{^T(0) < 0}
	return d, nil
}

// DrawBinomial returns a value with the law of [NewBinomial], and panics with its error. It
// takes four words and needs no table, so its values differ.
//
// Method: a search below a mean of 16, where each probability is right to 1e-14 of that of
// any success. From there, rejection by a ratio of uniforms.
func DrawBinomial[T Integer, S Source](source S, n T, p float64) T {
	var d freeBinomial[T]
	check(d.init(n, p))
	return d.value(take(source, d.wordsToDraw()))
}

func checkBinomial[T Integer](n T, p float64) error {
	return either(checkCount("binomial", "n", n), checkProbability("binomial", p))
}

type freeBinomial[T Integer] struct {
	n int64
	p float64
}

func (d *freeBinomial[T]) init(n T, p float64) error {
	d.n, d.p = int64(n), p
	return checkBinomial(n, p)
}

func (*freeBinomial[T]) wordsToDraw() int      { return 4 }
func (d *freeBinomial[T]) value(a, b uint64) T { return T(binomial(d.n, d.p, a, b)) }

const binomialSearchLimit = 16

func binomial(n int64, p float64, a, b uint64) int64 {
	lesser := approx.Clamp(1-p, 0, p)
	if float64(n)*lesser >= binomialSearchLimit {
		c := binomialCells(n, p)
		return int64(c.draw(a, b))
	}
	k := searchBinomial(n, lesser, a, b)
	if p > 0.5 {
		return n - k
	}
	return k
}

// searchBinomial follows the upper tail down to a uniform, so that a tiny p keeps its
// precision. Where rounding takes it past the end, it starts again.
func searchBinomial(n int64, p float64, a, b uint64) int64 {
	logNone, odds := float64(float64(n)*approx.Log1p(-p)), p/(1-p)
	none := approx.Exp(logNone)
	some := 1 - none
	if none > 0.5 {
		some = -approx.Expm1(logNone)
	}
	w := a
	for attempt := uint32(0); ; attempt++ {
		k, term, above, u := int64(0), none, some, fraction(^w)
		for ; u < above && k < n && term > 0x1p-66; k++ {
			term = float64(term * (odds * float64(n-k) / float64(k+1)))
			above -= term
		}
		if u >= above {
			return k
		}
		w, _ = philox.Retry(a, b, attempt)
	}
}
