package law

import (
	"math"
	"math/big"
)

// A cell is a Poisson count that moves with the value, or against it. The binomial and
// hypergeometric laws are those of such counts, given their totals.
type cell struct {
	mean      *big.Float
	direction float64
}

// cells returns the law of the first cell.
func cells(all ...cell) (Law, error) {
	origin := nearestWhole(all[0].mean)
	shift := sub(origin, all[0].mean)
	excess := rounded(shift)
	counts, means := make([]float64, len(all)), make([]float64, len(all))
	for i, c := range all {
		counts[i], means[i] = rounded(nearestWhole(add(c.mean, mul(shift, exact(c.direction))))), rounded(c.mean)
	}
	return series(origin, 0, func(d float64) (sum float64) {
		for i, c := range all {
			sum += logPoisson(counts[i]+c.direction*d, means[i], c.direction*(d+excess))
		}
		return sum
	})
}

func poisson(lambda float64) (Law, error) { return cells(cell{exact(lambda), 1}) }

// binomial has the probability weight/whole.
func binomial(n, weight, whole *big.Float) (Law, error) {
	return cells(cell{quo(mul(n, weight), whole), 1}, cell{quo(mul(n, sub(whole, weight)), whole), -1})
}

func hypergeometric(good, items, draws *big.Float) (Law, error) {
	if items.Sign() == 0 {
		return weighted([]float64{1}), nil
	}
	bad, left := sub(items, good), sub(items, draws)
	mean := func(kind, place *big.Float) *big.Float { return quo(mul(kind, place), items) }
	return cells(cell{mean(good, draws), 1}, cell{mean(bad, draws), -1}, cell{mean(good, left), -1}, cell{mean(bad, left), 1})
}

func negativeBinomial(n, p float64) (Law, error) {
	nq := mul(exact(n), gap(p, 1))
	origin, peak := exact(0), max(0, math.Floor((n-1)*(1-p)/p))
	// For a small n the first values matter and are not smooth, so the sum starts with them.
	if n > 30 {
		origin, peak = nearestWhole(quo(nq, exact(p))), 0
	}
	start, excess := rounded(origin), rounded(sub(mul(origin, exact(p)), nq))
	return series(origin, peak, func(d float64) float64 {
		switch k := start + d; {
		case k < 0:
			return -infinity
		case k == 0:
			return n * math.Log(p)
		default:
			return math.Log(n) - math.Log(n+k) + logSplit(k, n, 1-p, p, d*p+excess)
		}
	})
}

func logSeries(p float64) (Law, error) {
	return series(exact(1), 0, func(d float64) float64 {
		switch {
		case d < 0:
			return -infinity
		case d == 0:
			return 0
		}
		return d*math.Log(p) - math.Log1p(d)
	})
}
