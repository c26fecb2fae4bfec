// Package chart draws histograms and scatter plots, as text and as images.
package chart

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/cli/histogram"
)

func valueOf(t dtype.Type, key uint64) string {
	if t.Kind != dtype.Float {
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
	p := profileOf(h)
	bars := p.bars
	rows := [][3]string{{"from", "count", "exact"}}
	shown := []*bar{nil}
	for i, bin := range h.Bins {
		var own *bar
		name := valueOf(h.Type, bin.Key)
		switch at := slices.IndexFunc(bars, func(b bar) bool { return b.Key == bin.Key }); {
		case at >= 0 || i == 0 && !h.HasLowerTail:
			own = &bars[max(at, 0)]
			name = valueOf(h.Type, own.Key)
			if index := h.Type.FloatOf(own.Key); own.hasOneValue && index >= 0 && index < float64(len(labels)) {
				name = strings.Join(strings.Fields(fmt.Sprintf("%.24s", labels[int(index)])), " ")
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
	length := func(height float64) float64 { return max(0, float64(room-1)*((height-p.floor)/(p.most-p.floor))) }
	var text strings.Builder
	for i, row := range rows {
		var drawn string
		if b := shown[i]; b != nil && p.most > p.floor {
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
