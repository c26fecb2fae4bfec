package dist

import "math"

// Hypergeometric is the distribution of the good items among those drawn, without
// replacement, from good and bad ones.
//
// Method: the tables of [Poisson], from two words up to a variance of 2^19 and from four
// beyond. Each probability is right to a relative 1e-12, give or take 2^-64.
type Hypergeometric[T Integer] struct {
	counts[T, *Hypergeometric[T]]
	bySearch[T]
}

// NewHypergeometric returns the hypergeometric distribution for up to 2^63−1 items in all.
//
//parand:distribution hypergeometric good bad draws
//parand:summary good items among those drawn without replacement
//parand:python hypergeometric ngood:good nbad:bad nsample:draws
//parand:range 0 to draws
//parand:method tables, as for Poisson
//parand:words 2; 4 above a variance of 2^19
//parand:limits good + bad < 2^63; error as for Poisson
//parand:numpy `hypergeometric`
//parand:try n, 2*n, n
//parand:bench good=70 bad=50 draws=40
func NewHypergeometric[T Integer](good, bad int64, draws T) (*Hypergeometric[T], error) {
	if err := either(checkInteger[T]("hypergeometric"), checkHypergeometric(good, bad, draws)); err != nil {
		return nil, err
	}
	d := new(Hypergeometric[T])
	var c cells
	c.setHypergeometric(good, bad, int64(draws))
	d.build(c)
	d.inverse = newCountInverse[T](d, c.law)
	return finish(d, nil, "hypergeometric good=%v bad=%v draws=%v", good, bad, draws)
}

// DrawHypergeometric returns a hypergeometric value, and panics where [NewHypergeometric] returns
// an error. It uses the methods of [DrawBinomial], so its values differ from those of
// NewHypergeometric.
func DrawHypergeometric[T Integer, S Source](source S, good, bad int64, draws T) T {
	var d freeHypergeometric[T]
	check(either(checkInteger[T]("hypergeometric"), d.init(good, bad, draws)))
	return d.value(take(source, d.wordsToDraw()))
}

func checkHypergeometric[T Integer](good, bad int64, draws T) error {
	switch {
	case good < 0:
		return checkCount("hypergeometric", "good", good)
	case bad < 0 || bad > math.MaxInt64-good:
		return paramErrorGiven("hypergeometric", "bad", bad, "0 to %d", math.MaxInt64-good)
	case uint64(draws) > uint64(good+bad):
		return paramError("hypergeometric", "draws", draws, "0 to good + bad")
	}
	return nil
}

type freeHypergeometric[T Integer] struct{ good, bad, draws int64 }

func (d *freeHypergeometric[T]) init(good, bad int64, draws T) error {
	d.good, d.bad, d.draws = good, bad, int64(draws)
	return checkHypergeometric(good, bad, draws)
}

func (*freeHypergeometric[T]) wordsToDraw() int { return 4 }
func (d *freeHypergeometric[T]) value(a, b uint64) T {
	return T(hypergeometric(d.good, d.bad, d.draws, a, b))
}
