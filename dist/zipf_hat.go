package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/pmath"
)

// zipfFirstCellRank is the first rank after the head. Ranks 1 and 2 would cause
// most rejections, so they get their exact areas instead.
const zipfFirstCellRank = 3

// A zipfHat is the curve (1 + x/base)^-s over cells [j, j+1), where cell j
// stands for rank j+3. The curve is convex, so a cell's area is at least the
// height at its centre, which is the rank's weight.
//
// Measuring x from the first cell, through log1p and expm1, keeps its relative
// error small for s near 1 and for a q that dwarfs n.
type zipfHat struct {
	// A uniform in [1, 2) gives rank 1 below firstEnd and rank 2 below headEnd.
	firstEnd, headEnd     float64
	scale                 float64 // from the rest of that interval to (1 + x/base)^exponent − 1
	s                     float64
	exponent, invExponent float64 // 1−s, of the curve's integral
	base                  float64 // q + 2.5
	cells                 float64
	squeeze               float64
}

// newZipfHat goes on past rank n if it is endless, which takes an s above 1.
func newZipfHat(n int64, s, q float64, endless bool) zipfHat {
	h := zipfHat{firstEnd: 2, headEnd: 2, s: s, exponent: 1 - s, base: q + 2.5, cells: float64(max(n-2, 0))}
	if h.exponent == 0 {
		h.exponent = 0x1p-100 // gives the limit at s = 1 to the last bit
	}
	h.invExponent = 1 / h.exponent
	first := pmath.Exp(float64(-s * pmath.Log1p(-1.5/h.base)))
	if n == 1 || first > 0x1p500 {
		return zipfHat{firstEnd: 2, headEnd: 2} // only rank 1 can occur
	}
	head := first + pmath.Exp(float64(-s*pmath.Log1p(-0.5/h.base)))
	end := -1.0
	if !endless {
		end = h.areaTo(h.cells)
	}
	total := math.FMA(end*h.invExponent, h.base, head)
	h.firstEnd, h.headEnd = 1+first/total, 1+head/total
	if h.headEnd < 2 {
		h.scale = end / (2 - h.headEnd)
	}
	// The rejected part of rank k's cell is its first s(s+1)/24/(k+q)², by the
	// error of the midpoint rule; 3% more covers the higher terms.
	h.squeeze = float64(s * (s + 1) * (1.03 / 24))
	return h
}

// areaTo returns the area from the first cell to x, times exponent/base.
func (h *zipfHat) areaTo(x float64) float64 {
	return pmath.Expm1(float64(h.exponent * pmath.Log1p(x/h.base)))
}

func (h *zipfHat) forVectors() simd.ZipfHat {
	return simd.ZipfHat{
		FirstEnd: h.firstEnd, HeadEnd: h.headEnd, Scale: h.scale, InvExponent: h.invExponent,
		Base: h.base, Cells: h.cells, Squeeze: h.squeeze,
	}
}

// invert returns the rank that the top 52 bits of w pick in the head, or else 0
// and the point that they pick under the hat.
func (h *zipfHat) invert(w uint64) (rank uint64, x float64) {
	u := math.Float64frombits(w>>12 | 1023<<52)
	if u < h.firstEnd {
		return 1, 0
	}
	if u < h.headEnd {
		return 2, 0
	}
	logarithm := approx.Log1p(float64((u - h.headEnd) * h.scale))
	return 0, float64(approx.Expm1(float64(logarithm*h.invExponent)) * h.base)
}

// accepts reports whether the area from x to the end of its cell is within the
// rank's weight.
func (h *zipfHat) accepts(x float64) bool {
	if x >= h.cells {
		return false // only by rounding
	}
	cell := math.Floor(x)
	centre := cell + 0.5 + h.base
	if (x-cell)*centre*centre >= h.squeeze {
		return true
	}
	return (h.integral(0.5, centre)-h.integral(x-cell-0.5, centre))*h.invExponent*centre <= 1
}

// integral is proportional to the area from a cell's centre to offset.
func (h *zipfHat) integral(offset, centre float64) float64 {
	return approx.Expm1(float64(h.exponent * approx.Log1p(offset/centre)))
}
