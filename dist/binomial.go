package dist

// Binomial is the distribution of the successes in n trials, each with probability p.
//
// Method: the tables of [Poisson], from two words up to a variance of 2^19 and from four
// beyond. Each probability is right to a relative 1e-12, give or take 2^-64.
type Binomial[T Integer] struct {
	counts[T, *Binomial[T]]
	bySearch[T]
}

// NewBinomial returns the binomial distribution for n up to 2^63−1.
//
//parand:distribution binomial n p
//parand:summary successes in n trials
//parand:range 0 to n
//parand:method tables, as for Poisson
//parand:words 2; 4 above a variance of 2^19
//parand:limits n < 2^63; error as for Poisson
//parand:numpy `binomial`
//parand:gonum `Binomial`
//parand:try n, p
//parand:bench n=1000 p=0.3; n=100 p=0.3
func NewBinomial[T Integer](n T, p float64) (*Binomial[T], error) {
	if err := either(checkInteger[T]("binomial"), checkBinomial(n, p)); err != nil {
		return nil, err
	}
	d := new(Binomial[T])
	var c cells
	c.setBinomial(int64(n), p)
	d.build(c)
	d.inverse = newCountInverse[T](d, c.law)
	return finish(d, nil, "binomial n=%v p=%v", n, p)
}

func (d *Binomial[T]) traits() info {
	h := d.counts.traits()
	h.Family = newBinomialFamily[T]()
	return h
}

// DrawBinomial returns a binomial value, and panics where [NewBinomial] returns an error. It takes
// four words and needs no table, so its values differ from those of NewBinomial.
//
// Method: a search below a mean of 16, where each probability is right to within 1e-13. For larger
// means, transformed rejection (Hörmann, "The generation of binomial random variates", 1993).
func DrawBinomial[T Integer, S Source](source S, n T, p float64) T {
	var d freeBinomial[T]
	check(either(checkInteger[T]("binomial"), d.init(n, p)))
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
