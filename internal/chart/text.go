// Package chart draws histograms and scatter plots, as text and as images.
package chart

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/histogram"
)

// A bar is a bin of finite width. Its heights are probabilities for each unit of x.
type bar struct {
	histogram.Bin
	from, to, seen, exact float64
}

// barsOf measures x from origin, which is 0 unless floats cannot tell the bins apart.
func barsOf(h *histogram.Histogram) (bars []bar, origin string) {
	least, most := h.Type.Keys()
	bins := slices.Clone(h.Bins)
	bins[0].Key = least
	position := h.Type.FloatOf
	if first, last := bins[min(1, len(bins)-1)].Key, bins[len(bins)-1].Key; h.Type.Kind != catalog.Float && !h.LogX &&
		math.Abs(position(first)) > 1e6*float64(last-first+1) {
		origin, position = h.Type.WholeOf(first).String(), func(key uint64) float64 { return float64(int64(key - first)) }
	}
	for i, bin := range bins {
		if i == 0 && h.HasLowerTail || i == len(bins)-1 && h.HasUpperTail {
			continue
		}
		b := bar{Bin: bin, from: position(bin.Key), to: position(most)}
		if i+1 < len(bins) {
			b.to = position(bins[i+1].Key)
		} else if h.Type.Kind != catalog.Float {
			b.to++
		}
		width := max(b.to-b.from, 1e-300)
		b.seen, b.exact = float64(bin.Count)/float64(h.Points)/width, bin.Expected/float64(h.Points)/width
		if h.NoLaw != nil {
			b.exact = 0
		}
		bars = append(bars, b)
	}
	return bars, origin
}

// heights returns the least positive height and the greatest.
func heights(bars []bar) (least, most float64) {
	least = math.Inf(1)
	for _, b := range bars {
		for _, height := range []float64{b.seen, b.exact} {
			if most = max(most, height); height > 0 && (b.Count > 0 || b.Expected > 0.01) {
				least = min(least, height)
			}
		}
	}
	return min(least, most), most
}

func valueOf(t catalog.Type, key uint64) string {
	if t.Kind != catalog.Float {
		return t.WholeOf(key).String()
	}
	return strconv.FormatFloat(t.FloatOf(key)+0, 'g', -1, max(32, 8*t.Size))
}

// Summary says how well the values fit.
func Summary(h *histogram.Histogram) string {
	count := fmt.Sprint(h.Points, " values")
	if h.Points == 1 {
		count = "1 value"
	}
	if h.NoLaw != nil {
		return fmt.Sprintf("%s; no exact law: %v", count, h.NoLaw)
	}
	method := fmt.Sprintf("chi-square over %d cells", h.Cells)
	if h.Cells == 1 {
		method = "the count outside the likeliest cell"
	}
	return fmt.Sprintf("%s; fit to the exact law: p = %.3g, by %s", count, h.PValue, method)
}

// Text returns a line for each bin, in at most so many columns if it can. labels may name whole values from 0.
func Text(h *histogram.Histogram, labels []string, columns int) string {
	bars, _ := barsOf(h)
	rows := [][3]string{{"from", "count", "exact"}}
	shown := []*bar{nil}
	for i, bin := range h.Bins {
		var own *bar
		name := valueOf(h.Type, bin.Key)
		switch at := slices.IndexFunc(bars, func(b bar) bool { return b.Key == bin.Key }); {
		case at >= 0 || i == 0 && !h.HasLowerTail:
			own = &bars[max(at, 0)]
			name = valueOf(h.Type, own.Key)
			if own.to-own.from == 1 && own.from >= 0 && own.from < float64(len(labels)) {
				name = strings.Join(strings.Fields(fmt.Sprintf("%.24s", labels[int(own.from)])), " ")
			}
		case bin.Count == 0 && bin.Expected < 0.05:
			continue
		case i == 0:
			name = "less"
		default:
			name += " on"
		}
		row := [3]string{name, fmt.Sprint(bin.Count), fmt.Sprintf("%.1f", bin.Expected)}
		if h.NoLaw != nil {
			row[2] = "?"
		}
		rows, shown = append(rows, row), append(shown, own)
	}
	var widths [3]int
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	room := max(10, columns-widths[0]-widths[1]-widths[2]-8)
	least, most := heights(bars)
	length := func(height float64) float64 {
		if h.LogY {
			return max(0, float64(room-1)*(math.Log(height)-math.Log(least)+1)/(math.Log(most)-math.Log(least)+1))
		}
		return float64(room-1) * (height / most)
	}
	var text strings.Builder
	for i, row := range rows {
		var drawn string
		if b := shown[i]; b != nil && most > 0 {
			drawn = drawBar(length(b.seen), length(b.exact))
		} else if i == 0 {
			drawn = map[bool]string{false: "density", true: "log density"}[h.LogY] + ", and the exact law's │"
		}
		fmt.Fprintln(&text, strings.TrimRight(fmt.Sprintf("%*s  %*s  %*s  %s", widths[0], row[0], widths[1], row[1], widths[2], row[2], drawn), " "))
	}
	return text.String()
}

// drawBar marks the place just after the exact length.
func drawBar(seen, exact float64) string {
	line := []rune(strings.Repeat("█", int(math.Round(seen))))
	if exact > 0 {
		mark := int(math.Round(exact))
		line = append(line, []rune(strings.Repeat(" ", max(0, mark+1-len(line))))...)
		line[mark] = '│'
	}
	return string(line)
}
