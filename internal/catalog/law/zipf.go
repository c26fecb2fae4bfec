package law

import (
	"math"
	"math/big"
)

// zipf returns the law with P(k) ∝ (k+q)^-s for k from 1 to n, which may be infinite.
func zipf(n *big.Float, s, q float64) Law {
	first := add(exact(1), exact(q))
	end := add(first, n)
	return Law{Whole: func(k *big.Int) Tails {
		x := clamped(add(exactInt(k), exact(q)), first, end)
		return shares(powerSum(s, first, first, x), powerSum(s, first, x, end))
	}}
}

// powerSum adds up (x/unit)^-s for x = from, from+1, …, short of end.
func powerSum(s float64, unit, from, end *big.Float) (sum float64) {
	count, start, logStart := rounded(sub(end, from)), rounded(from), logRatio(from, unit)
	taken := 0.0
	for ; taken < count && start+taken < 8*(s+6); taken++ { // while the terms fall too fast for the formula
		term := math.Exp(-s * (logStart + math.Log1p(taken/start)))
		if sum += term; term <= 1e-20*sum {
			return sum
		}
	}
	if taken == count {
		return sum
	}

	// Euler and Maclaurin's formula, with three Bernoulli numbers.
	from = add(from, exact(taken))
	logStart, span := logRatio(from, unit), infinity
	if !end.IsInf() {
		span = logRatio(end, from)
	}
	area := span
	if s != 1 {
		area = math.Expm1((1-s)*span) / (1 - s)
	}
	edge := func(x, logX float64) float64 {
		series := 1.0/12 - (s+1)/x*(s+2)/x*(1.0/720-(s+3)/x*(s+4)/x/30240)
		return math.Exp(-s*logX) * (0.5 + s/x*series)
	}
	return sum + rounded(unit)*math.Exp((1-s)*logStart)*area + edge(rounded(from), logStart) - edge(rounded(end), logStart+span)
}
