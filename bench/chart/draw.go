package main

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// The layout, in pixels.
const (
	width, top, rowHeight = 920, 84, 68
	axisLeft, axisRight   = 250, 890
	dotRadius             = 3.5
)

const winColour, lossColour = "#1f6fb2", "#c8401e"

// xOf places a ratio on a logarithmic axis from 0.01 to 100.
func xOf(ratio float64) float64 {
	share := (math.Log10(min(max(ratio, 0.01), 100)) + 2) / 4
	return axisLeft + share*(axisRight-axisLeft)
}

// draw gives each group a strip, with a dot for each result.
func draw(groups []group) string {
	var svg strings.Builder
	bottom := top + rowHeight*len(groups)
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="DejaVu Sans, Verdana, sans-serif" font-size="12" fill="#222">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="16" y="28" font-size="17" font-weight="bold">parand's speed as a multiple of the fastest peer's</text>
<text x="16" y="48" fill="#555">Each dot is one row of the tables. Dots left of 1× are losses. The lowest ratio of each group is named.</text>
`, width, bottom+10)
	for _, tick := range []float64{0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100} {
		colour := "#e4e4e4"
		if tick == 1 {
			colour = "#555"
		}
		fmt.Fprintf(&svg, "<path d=\"M%.1f %dV%d\" stroke=%q/>\n", xOf(tick), top, bottom, colour)
		fmt.Fprintf(&svg, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%g×</text>\n", xOf(tick), top-8, tick)
	}
	for i, g := range groups {
		drawGroup(&svg, g, top+rowHeight*i)
	}
	return svg.String() + "</svg>\n"
}

func drawGroup(svg *strings.Builder, g group, y int) {
	results := slices.SortedStableFunc(slices.Values(g.results), func(a, b result) int { return cmp.Compare(a.ratio, b.ratio) })
	losses := 0
	for i, r := range results {
		colour := winColour
		if r.ratio < 1 {
			colour = lossColour
			losses++
		}
		// Neighbours get different heights, so that they do not hide each other.
		offset := []int{0, -8, 8, -16, 16}[i%5]
		fmt.Fprintf(svg, "<circle cx=\"%.1f\" cy=\"%d\" r=\"%g\" fill=%q><title>%s: %g×</title></circle>\n",
			xOf(r.ratio), y+26+offset, dotRadius, colour, html.EscapeString(r.name), r.ratio)
	}
	fmt.Fprintf(svg, "<path d=\"M16 %dH%d\" stroke=\"#ccc\"/>\n", y, axisRight)
	fmt.Fprintf(svg, "<text x=\"16\" y=\"%d\" font-weight=\"bold\">%s</text>\n", y+18, html.EscapeString(g.title))
	fmt.Fprintf(svg, "<text x=\"16\" y=\"%d\" fill=\"#555\">slower in %d of %d rows</text>\n", y+36, losses, len(results))
	lowest := results[0]
	fmt.Fprintf(svg, "<text x=\"16\" y=\"%d\" fill=\"#555\">lowest: %s, %g×</text>\n", y+54, html.EscapeString(lowest.name), lowest.ratio)
}
