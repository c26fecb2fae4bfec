package histogram

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/parand-go/parand/internal/catalog"
)

// bins returns the keys at which about n bins start and the last one ends. It sets the axes of h.
func (s shape) bins(n int, axes Axes, h *Histogram) ([]uint64, error) {
	const farthest = 1e300 // so that widths and plots stay finite
	least, most := s.Keys()
	low, high := max(s.lower(s.rarest), s.KeyAtLeast(-farthest)), min(s.upper(s.rarest), s.KeyAtLeast(farthest))
	low = min(low, high)
	firstQuartile, lastQuartile := s.FloatOf(s.lower(0.25)), s.FloatOf(s.upper(0.25))
	spread := lastQuartile - firstQuartile
	if s.Kind != catalog.Float {
		spread = max(spread, float64(n)/20)
	}
	isHeavy := s.FloatOf(s.upper(max(s.rarest, 1e-4)))-lastQuartile > 30*spread && spread > 0
	if axes.Auto && (isHeavy || lastQuartile > 30*firstQuartile || s.Kind != catalog.Float && s.FloatOf(high) > 1e3*s.FloatOf(s.lower(0.1))) && s.FloatOf(low) > 0 {
		axes.LogX, axes.LogY = true, true
	}
	h.Axes = axes

	var keys []uint64
	if axes.LogX {
		if s.FloatOf(high) <= 1/farthest {
			return nil, errors.New("a logarithmic x axis needs positive values")
		}
		low = max(low, s.KeyAtLeast(1/farthest))
		if s.Kind == catalog.Float { // the lower tail would take most of the axis
			low = min(max(low, s.lower(max(s.rarest, s.tails(low).Below+1e-3))), high)
		}
		keys = s.logSteps(low, high, n)
	} else {
		if reach := 8 * spread; spread > 0 && (isHeavy || !axes.LogY) {
			if from := firstQuartile - reach; s.FloatOf(low) < from {
				low = s.KeyAtLeast(from)
			}
			if to := lastQuartile + reach; s.FloatOf(high) > to {
				high = s.KeyAtLeast(to)
			}
		}
		if keys = s.floatSteps(low, high, n); s.Kind != catalog.Float {
			keys = s.wholeSteps(low, high, n)
		}
	}
	if keys = s.usable(keys); len(keys) < 2 {
		keys = s.usable([]uint64{low, min(high, most-1) + 1})
	}
	if len(keys) < 2 && s.Kind == catalog.Float { // a single value, which rounding may have reached from above
		keys = s.usable([]uint64{low, min(high, most-2) + 2})
	}
	h.HasUpperTail = len(keys) > 0 && keys[len(keys)-1] > high || high < most
	h.HasLowerTail = len(keys) > 0 && keys[0] <= low || low > least
	return keys, nil
}

// niceStep returns the least of 1, 2 and 5 times a power of ten that is at least x.
func niceStep(x float64) (digit float64, exponent int) {
	exponent = int(math.Floor(math.Log10(x)))
	for _, digit := range []float64{1, 2, 5} {
		if decimal(digit, exponent) >= x {
			return digit, exponent
		}
	}
	return 1, exponent + 1
}

// decimal rounds only once, so that the result prints short.
func decimal(digits float64, exponent int) float64 {
	x, _ := strconv.ParseFloat(strconv.FormatFloat(digits, 'f', -1, 64)+"e"+strconv.Itoa(exponent), 64)
	return x
}

// nearest returns the key of the value nearest to x, and never that of a zero with the other before it.
func (s shape) nearest(x float64) uint64 {
	least, _ := s.Keys()
	key := s.KeyAtLeast(x)
	if s.Kind == catalog.Float && key > least && x-s.FloatOf(key-1) < s.FloatOf(key)-x {
		return s.KeyAtLeast(s.FloatOf(key - 1))
	}
	return key
}

func (s shape) floatSteps(low, high uint64, n int) (keys []uint64) {
	from, to := s.FloatOf(low), s.FloatOf(high)
	if to-from < 1e-300 {
		return nil
	}
	digit, exponent := niceStep((to - from) / float64(n))
	first := math.Floor(from / decimal(digit, exponent))
	for i := 0; i <= n+2 && (len(keys) == 0 || keys[len(keys)-1] <= high); i++ {
		keys = append(keys, s.nearest(decimal((first+float64(i))*digit, exponent)))
	}
	return keys
}

// wholeSteps works on keys, since a float64 cannot tell large integers apart.
func (s shape) wholeSteps(low, high uint64, n int) (keys []uint64) {
	_, most := s.Keys()
	step := uint64(max(1, min(decimal(niceStep((float64(high-low)+1)/float64(n))), 1e19)))
	past := new(big.Int).Mod(s.WholeOf(low), new(big.Int).SetUint64(step)).Uint64()
	if past <= low {
		keys = append(keys, low-past)
	}
	for key, gap := low, step-past; key <= high && gap <= most-key; gap = step {
		key += gap
		keys = append(keys, key)
	}
	return keys
}

func (s shape) logSteps(low, high uint64, n int) (keys []uint64) {
	from, to := math.Log10(s.FloatOf(low)), math.Log10(s.FloatOf(high))
	step := decimal(niceStep(max(to-from, 1e-9) / float64(n)))
	first := math.Floor(from / step)
	for i := 0; i <= n+2 && (len(keys) == 0 || slices.Max(keys) <= high); i++ {
		x := math.Pow(10, (first+float64(i))*step)
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', max(1, int(1.3-math.Log10(step))-1), 64), 64)
		keys = append(keys, s.nearest(x))
	}
	return keys
}
