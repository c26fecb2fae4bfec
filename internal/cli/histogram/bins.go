package histogram

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/parand-go/parand/internal/catalog/dtype"
)

// leastOnLogAxis keeps clear of the floats that have lost bits.
const leastOnLogAxis = 1e-307

// bins returns the keys at which about n bins start and the last one ends. It sets the axes of h.
func (s shape) bins(n int, axes Axes, h *Histogram) ([]uint64, error) {
	least, _ := s.Keys()
	last := max(min(s.upper(0), s.ceiling), s.floor)
	first := min(max(s.lower(0), s.floor), last)
	low, high := min(max(s.lower(s.rarest), first), last), max(min(s.upper(s.rarest), last), first)
	low = min(low, high)
	from, to, isFloat := s.FloatOf(low), s.FloatOf(high), s.Kind == dtype.Float
	firstQuartile, lastQuartile := s.FloatOf(s.lower(0.25)), s.FloatOf(s.upper(0.25))
	spread := lastQuartile - firstQuartile
	if !isFloat {
		spread = max(spread, float64(n)/20)
	}
	// A law that ends near its last values is shown whole, since it may rise again there.
	endsNear := isFloat && last < s.ceiling && s.FloatOf(last)-to < (to-from)/2 && s.hasKnownEnds
	isHeavy := s.FloatOf(s.upper(max(s.rarest, 1e-4)))-lastQuartile > 30*spread && spread > 0
	isPositive := from > 0 || isFloat && s.FloatOf(first) >= 0 && to > leastOnLogAxis // but for underflow
	spansDecades := isHeavy && firstQuartile-from < 30*spread || lastQuartile > 30*firstQuartile || !isFloat && to > 1e3*s.FloatOf(s.lower(0.1))
	if axes.Auto && isPositive && spansDecades && !endsNear {
		axes.LogX, axes.LogY = true, true
	}
	h.Axes = axes

	var keys []uint64
	if axes.LogX {
		if to <= leastOnLogAxis {
			return nil, errors.New("a logarithmic x axis needs positive values")
		}
		first = max(first, s.KeyAtLeast(leastOnLogAxis))
		if low = max(low, first); isFloat { // the lower tail would take most of the axis
			low = min(max(low, s.lower(max(s.rarest, s.tails(low).Below+1e-3))), high)
		}
		keys = s.logSteps(low, high, n)
	} else {
		if reach := 8 * spread; spread > 0 && !endsNear && (isHeavy || !axes.LogY) {
			if from < firstQuartile-reach {
				low = s.KeyAtLeast(firstQuartile - reach)
			}
			if to > lastQuartile+reach {
				high = s.KeyAtLeast(lastQuartile + reach)
			}
		}
		if isFloat {
			keys = s.floatSteps(low, high, n)
		} else {
			keys = s.wholeSteps(low, high, n)
		}
	}
	keys = s.within(keys, low, high, first, last, h)
	h.HasLowerTail, h.HasUpperTail = keys[0] > least, keys[len(keys)-1] > high
	return slices.DeleteFunc(keys, func(key uint64) bool { return key == least }), nil
}

// within makes bins cover the keys from low to high, and none beyond the law's first and last. A bin
// that reached past those would show too low a density.
func (s shape) within(keys []uint64, low, high, first, last uint64, h *Histogram) []uint64 {
	_, most := s.Keys()
	end := min(last, most-1) + 1
	if slices.Min(keys) > low {
		keys = append(keys, low)
	}
	if slices.Max(keys) <= high && last < most {
		keys = append(keys, high+1)
	}
	if s.Kind == dtype.Float && !h.LogX && s.FloatOf(first) > 0 && s.FloatOf(first) < 1e-6*s.FloatOf(high) {
		first = s.KeyAtLeast(0) // the law starts there, but with too little mass to compute
	}
	for i, key := range keys {
		if h.HasCoarseGrid { // start at a value that occurs, or bins of one width would hold unequal numbers of those
			below := s.tails(key).Below
			key = s.KeyWhere(func(next uint64) bool { return s.tails(next).Below > below }) - 1
		}
		if keys[i] = min(max(key, first), end); s.Kind == dtype.Float {
			keys[i] = s.KeyAtLeast(s.FloatOf(keys[i])) // so that both zeros share a bin
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	width := func(i int) float64 {
		if s.Kind == dtype.Float {
			return s.FloatOf(keys[i+1]) - s.FloatOf(keys[i])
		}
		return float64(keys[i+1] - keys[i])
	}
	const sliver = 0.2 // of its neighbour, which takes it in
	if n := len(keys); n > 2 && keys[n-1] == last+1 && width(n-2) < sliver*width(n-3) {
		keys = slices.Delete(keys, n-2, n-1)
	}
	if len(keys) > 2 && !h.LogX && s.FloatOf(keys[0]) == s.FloatOf(first) && width(0) < sliver*width(1) {
		keys = slices.Delete(keys, 1, 2)
	}
	return keys
}

// niceStep returns the least of 1, 2 and 5 times a power of ten that is at least x.
func niceStep(x float64) (digit float64, exponent int) {
	exponent = int(math.Floor(math.Log2(x) / math.Log2(10))) // Log10 is wrong for subnormal numbers on amd64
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
	if s.Kind == dtype.Float && key > least && x-s.FloatOf(key-1) < s.FloatOf(key)-x {
		return s.KeyAtLeast(s.FloatOf(key - 1))
	}
	return key
}

func (s shape) floatSteps(low, high uint64, n int) (keys []uint64) {
	from, to := s.FloatOf(low), s.FloatOf(high)
	if from == to {
		return []uint64{low}
	}
	if s.Size == 8 && high-low < 20*uint64(n) { // decimal steps would need more digits than a float64 has
		for key, step := low, (high-low)/uint64(n)+1; key <= high+step; key += step {
			keys = append(keys, key)
		}
		return keys
	}
	digit, exponent := niceStep(min(to/float64(n)-from/float64(n), 1e308))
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
	keys = append(keys, low-min(past, low))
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
