package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/pmath"
)

// This file has the densities of the gamma and beta families, for their tables of quantiles. Each is a product of
// Poisson probabilities in the saddle-point form of Loader ("Fast and accurate computation of binomial
// probabilities", 2000), where nothing cancels however large the parameters are.

// logPoisson returns ln(mean^k·e^−mean / k!) for a real k ≥ 0. excess is k − mean, and logMean is used only where that cannot give the mean.
func logPoisson(k, logMean, excess float64) float64 {
	hasMean := excess < k*(15.0/16)
	switch {
	case k == 0:
		return excess
	case k < 32:
		if hasMean {
			logMean = pmath.Log(k - excess)
		}
		return math.FMA(k, logMean, excess-k) - pmath.Lgamma(k+1)
	}
	logK := pmath.Log(k)
	logRatio := logMean - logK
	if hasMean {
		logRatio = pmath.Log1p(-excess / k)
	}
	r := 1 / (k * k)
	stirling := math.FMA(r, math.FMA(r, math.FMA(r, -1.0/1680, 1.0/1260), -1.0/360), 1.0/12) / k
	return math.FMA(-k, expExcess(logRatio), math.FMA(-0.5, logK+logTwoPi, -stirling))
}

const logTwoPi = 1.8378770664093456

// expExcess returns e^z − 1 − z.
func expExcess(z float64) float64 {
	if math.Abs(z) > 0.5 {
		return pmath.Expm1(z) - z
	}
	sum := 1.0
	for n := 16.0; n > 2; n-- {
		sum = math.FMA(sum, z/n, 1)
	}
	return float64(0.5 * z * z * sum)
}

// around returns the value centre·e^s. It takes the centre's logarithm too, in case the centre is no normal float.
func around(centre, logCentre float64) func(s float64) inversion.Value {
	return func(s float64) inversion.Value {
		switch {
		case !(centre >= 0x1p-1022 && centre <= math.MaxFloat64):
			return inversion.Value{Offset: timesExp(1, s+logCentre)}
		case math.Abs(s) < 0.5:
			return inversion.Value{Anchor: centre, Offset: float64(centre * pmath.Expm1(s))}
		}
		return inversion.Value{Offset: timesExp(centre, s)}
	}
}

// A mixedShape is a + j, for a Poisson j with the mean mu. That makes a law noncentral.
type mixedShape struct{ a, mu float64 }

// bell returns the curve of a law whose coordinate is a logarithm, and is as narrow as that of a gamma with the given shape.
func (m mixedShape) bell(logDensity func(float64) float64, value func(float64) inversion.Value, shape float64) []inversion.Curve {
	b := inversion.Bell{LogDensity: logDensity, Value: value, Width: min(1, 1/math.Sqrt(shape))}
	if m.mu > 0 && m.mu < -inversion.Negligible { // the term for j = 0 may be faint, and yet long
		b.Reach = 1 / m.a
	}
	return []inversion.Curve{b.Curve()}
}

// gammaCurves takes s for the logarithm of a value over the mean.
func (m mixedShape) gammaCurves(scale float64) []inversion.Curve {
	mean := m.a + m.mu
	logMean := pmath.Log(mean)
	return m.bell(func(s float64) float64 {
		y := min(timesExp(mean, s), math.MaxFloat64)
		return m.logSum(y, 0, func(shape, offset float64) float64 {
			if math.Abs(s) > 1 {
				return shape - y
			}
			return math.FMA(-mean, pmath.Expm1(s), offset)
		}, func(shape, excess float64) float64 { return pmath.Log(shape) + logPoisson(shape, logMean+s, excess) })
	}, around(float64(mean*scale), logMean+pmath.Log(scale)), mean)
}

// oddsCurves is the law of x/(1−x) for a beta x with the second shape b. s is the logarithm of those odds over (a + mu)/b.
func (m mixedShape) oddsCurves(b float64, value func(s float64) inversion.Value) []inversion.Curve {
	mean := m.a + m.mu
	logCentre := pmath.Log(mean) - pmath.Log(b)
	return m.bell(func(s float64) float64 {
		logOdds := logCentre + s
		soft := pmath.Log1p(pmath.Exp(-math.Abs(logOdds)))
		logX, logRest := min(logOdds, 0)-soft, min(-logOdds, 0)-soft
		return m.logSum(timesExp(m.a+b, logX), pmath.Exp(logX), func(shape, offset float64) float64 {
			if math.Abs(s) > 1 {
				return timesExp(shape, logRest) - timesExp(b, logX)
			}
			return timesExp(math.FMA(-mean, pmath.Expm1(s), offset), logRest)
		}, func(shape, excess float64) float64 {
			logBoth := pmath.Log(shape + b)
			return pmath.Log(shape) - logBoth + logPoisson(shape, logBoth+logX, excess) + logPoisson(b, logBoth+logRest, -excess) - logPoisson(shape+b, logBoth, 0)
		})
	}, value, min(mean, b))
}

// logSum returns the logarithm of the mean, over j, of e^logTerm. From one j to the next, a term grows by
// (p + q·j)/(a + j). excess takes a + j and j − mu, and returns a + j − (p + q·j) without cancelling.
func (m mixedShape) logSum(p, q float64, excess, logTerm func(float64, float64) float64) float64 {
	if m.mu == 0 {
		return logTerm(m.a, excess(m.a, 0))
	}
	logMu := pmath.Log(m.mu)
	weighted := func(j, offset float64) float64 {
		return logPoisson(j, logMu, offset) + logTerm(m.a+j, excess(m.a+j, offset))
	}
	offset := m.peak(q, excess(m.a+m.mu, 0))
	j := max(m.mu+offset, 0)
	isNarrow := j < 1000
	if isNarrow {
		j = math.Floor(j)
		offset = j - m.mu
	}
	const faint, underflows = 0x1p-60, -1e4
	top, sum := weighted(j, offset), 1.0
	if !(top > underflows) {
		return math.Inf(-1)
	}
	if isNarrow {
		ratio := func(j float64) float64 { return float64(m.mu / (j + 1) * (math.FMA(q, j, p) / (m.a + j))) }
		for k, term := j, 1.0; term > sum*faint; k++ {
			term = float64(term * ratio(k))
			sum += term
		}
		for k, term := j-1, 1.0; k >= 0 && term > sum*faint; k-- {
			term /= ratio(k)
			sum += term
		}
		return top + pmath.Log(sum)
	}
	// The terms form a bell with a variance above j/2, which the trapezoid rule sums exactly at this stride.
	stride := float64(0.45 * math.Sqrt(j))
	for _, step := range []float64{stride, -stride} {
		for i, term := 1.0, 1.0; term > faint; i++ {
			term = pmath.Exp(weighted(math.FMA(i, step, j), math.FMA(i, step, offset)) - top)
			sum += term
		}
	}
	return top + pmath.Log(float64(sum*stride))
}

// peak returns j − mu for the greatest term, which solves offset² + b·offset + mu·excess = 0.
func (m mixedShape) peak(q, excess float64) float64 {
	b, root := math.FMA(m.mu, 2-q, m.a), float64(2*math.Sqrt(m.mu)*math.Sqrt(math.Abs(excess)))
	if excess < 0 {
		return float64(0.5 * root * (root / (b + pmath.Hypot(b, root))))
	}
	return float64(-0.5 * root * (root / math.FMA(math.Sqrt(max(b-root, 0)), math.Sqrt(b+root), b)))
}

// halved converts its result, since Go may turn the division into a product and fuse that.
func halved(x float64) float64 { return float64(x / 2) }
