package approx

import "math"

// A wide is the number hi+lo, where lo is at most a few ulp of hi. It carries
// about twice the digits of a float64, so that a function rounds only once, at
// its end (Dekker, "A floating-point technique for extending the available
// precision", 1971). Nothing here may overflow.
type wide struct{ hi, lo float64 }

func exactSum(a, b float64) wide {
	sum := a + b
	bRounded := sum - a
	return wide{sum, (a - (sum - bRounded)) + (b - bRounded)}
}

// orderedSum is a shorter exactSum for |a| ≥ |b|, or an a of zero.
func orderedSum(a, b float64) wide {
	sum := a + b
	return wide{sum, b - (sum - a)}
}

func exactProduct(a, b float64) wide {
	product := float64(a * b)
	return wide{product, math.FMA(a, b, -product)}
}

func (a wide) rounded() float64 { return a.hi + a.lo }

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	sum := exactSum(a.hi, b.hi)
	lo := sum.lo + (a.lo + b.lo)
	// After cancellation lo is no longer small beside sum.hi.
	hi := sum.hi + lo
	return wide{hi, lo - (hi - sum.hi)}
}

func (a wide) sub(b wide) wide { return a.add(b.neg()) }

func (a wide) mul(b wide) wide {
	product := exactProduct(a.hi, b.hi)
	return wide{product.hi, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, product.lo))}
}

func (a wide) times(b float64) wide {
	product := exactProduct(a.hi, b)
	return wide{product.hi, math.FMA(a.lo, b, product.lo)}
}

func (a wide) div(b wide) wide {
	quotient := float64(a.hi / b.hi)
	remainder := math.FMA(-quotient, b.lo, math.FMA(-quotient, b.hi, a.hi)+a.lo)
	return wide{quotient, float64(remainder / b.hi)}
}

// mulAdd returns a·b+c. It keeps the extra digits only if |a·b| ≤ |c|/2, as in
// the last steps of Horner's rule, and is much shorter than mul and add.
func (a wide) mulAdd(b, c wide) wide {
	hi := math.FMA(a.hi, b.hi, c.hi)
	lost := math.FMA(a.hi, b.hi, c.hi-hi)
	return wide{hi, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, lost+c.lo))}
}

// plusProduct returns a+x·y for |x·y| ≤ |a|/2, or an a of zero.
func (a wide) plusProduct(x, y float64) wide {
	hi := math.FMA(x, y, a.hi)
	return wide{hi, math.FMA(x, y, a.hi-hi) + a.lo}
}

// sqrt needs a > 0.
func (a wide) sqrt() wide {
	root := math.Sqrt(a.hi)
	return wide{root, float64((math.FMA(-root, root, a.hi) + a.lo) / (root + root))}
}
