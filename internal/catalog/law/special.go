package law

import "math"

// expRemainder returns e^t − 1 − t.
func expRemainder(t float64) float64 {
	if math.Abs(t) > 0.05 {
		return math.Expm1(t) - t
	}
	return t * t * (1.0/2 + t*(1.0/6+t*(1.0/24+t*(1.0/120+t*(1.0/720+t*(1.0/5040+t*(1.0/40320+t/362880)))))))
}

// logAdd returns log(e^x + e^y).
func logAdd(x, y float64) float64 { return max(x, y) + math.Log1p(math.Exp(-math.Abs(x-y))) }

// logPoisson returns log(mean^x·e^−mean / x!) for a real x. The caller gives excess = x − mean,
// which rounding would lose. It is the saddle-point form, in which nothing cancels
// (Loader, "Fast and accurate computation of binomial probabilities", 2000).
func logPoisson(x, mean, excess float64) float64 {
	switch {
	case x < 0:
		return -infinity
	case x == 0:
		return -mean
	case x < 16:
		logFactorial, _ := math.Lgamma(x + 1)
		return x*math.Log(mean) - mean - logFactorial
	}
	var logShare float64
	if math.Abs(excess) < x/2 {
		logShare = math.Log1p(-excess / x)
	} else {
		logShare = math.Log(mean / x)
	}
	r := 1 / (x * x)
	stirling := (1.0/12 - r*(1.0/360-r*(1.0/1260-r*(1.0/1680-r/1188)))) / x
	return -x*expRemainder(logShare) - stirling - math.Log(2*math.Pi*x)/2
}

// logSplit returns log(p^x·q^y·(x+y)! / (x!·y!)), where p + q = 1 and excess = x − (x+y)·p.
func logSplit(x, y, p, q, excess float64) float64 {
	n := x + y
	return logPoisson(x, n*p, excess) + logPoisson(y, n*q, -excess) - logPoisson(n, n, 0)
}

// runningSums returns the sums of the masses before each index and from it on, compensated as by Kahan.
func runningSums(masses []float64) (before, from []float64) {
	n := len(masses)
	before, from = make([]float64, n+1), make([]float64, n+1)
	var lostBefore, lostFrom float64
	for i := range n {
		term := masses[i] + lostBefore
		before[i+1] = before[i] + term
		lostBefore = term - (before[i+1] - before[i])

		j := n - 1 - i
		term = masses[j] + lostFrom
		from[j] = from[j+1] + term
		lostFrom = term - (from[j] - from[j+1])
	}
	return before, from
}
