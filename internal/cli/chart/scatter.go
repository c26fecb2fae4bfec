package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/cli/histogram"
)

// A Scatter is the first two coordinates of some points.
type Scatter struct {
	axes   [2]axis
	points [][2]float64
	// Left counts the points that are not drawn: the far ones of a heavy tail, and those that a logarithmic axis lacks.
	Left int
}

// NewScatter takes points of dims values each.
func NewScatter(values dtype.Values, dims int, axes histogram.Axes) *Scatter {
	var keys [][2]uint64
	for i := 0; i < values.Len(); i += dims {
		keys = append(keys, [2]uint64{values.Key(i), values.Key(i + 1)})
	}
	s := &Scatter{Left: len(keys)}
	isLog := [2]bool{axes.LogX, axes.LogY}
	for i := range 2 {
		low, high := math.SmallestNonzeroFloat64, math.Inf(1)
		if sorted := sortedColumn(keys, i); !isLog[i] && len(sorted) > 0 {
			low = -high
			if first, last := values.FloatOf(sorted[len(sorted)/20]), values.FloatOf(sorted[len(sorted)*19/20]); last > first {
				low, high = first-3*(last-first), last+3*(last-first)
			}
		}
		keys = slices.DeleteFunc(keys, func(p [2]uint64) bool { return values.FloatOf(p[i]) < low || values.FloatOf(p[i]) > high })
	}
	if s.Left -= len(keys); len(keys) == 0 {
		return s
	}
	s.points = make([][2]float64, len(keys))
	for i, name := range []string{"x1", "x2"} {
		sorted := sortedColumn(keys, i)
		s.axes[i] = newAxis(name, exactValue(values.Type, sorted[0]), exactValue(values.Type, sorted[len(sorted)-1]), isLog[i], values.Kind != dtype.Float)
		for j, p := range keys {
			s.points[j][i] = s.axes[i].at(exactValue(values.Type, p[i]))
		}
	}
	return s
}

func sortedColumn[T cmp.Ordered](points [][2]T, i int) (column []T) {
	for _, p := range points {
		column = append(column, p[i])
	}
	slices.Sort(column)
	return column
}

// Summary says what is drawn.
func (s *Scatter) Summary() string {
	if s.Left > 0 {
		return fmt.Sprintf("%d points, and %d more beyond the axes", len(s.points), s.Left)
	}
	return fmt.Sprintf("%d points", len(s.points))
}

// Text draws the points as Braille dots, which are about as wide as they are high.
func (s *Scatter) Text(columns int) string {
	if len(s.points) == 0 {
		return ""
	}
	width := min(max(columns-14, 20), 60) / 2 * 2
	dots, cells := 2*width, make([]rune, width*width/2)
	var ends [2][2]float64
	for axis := range ends {
		sorted := sortedColumn(s.points, axis)
		ends[axis] = [2]float64{sorted[0], sorted[len(sorted)-1]}
	}
	dot := func(p [2]float64, axis int) int {
		x, low, high := p[axis], ends[axis][0], ends[axis][1]
		return min(int((x-low)/max(high-low, 1e-300)*float64(dots)), dots-1)
	}
	for _, p := range s.points {
		x, y := dot(p, 0), dots-1-dot(p, 1)
		cells[y/4*width+x/2] |= [2][4]rune{{1, 2, 4, 64}, {8, 16, 32, 128}}[x%2][y%4]
	}
	var text strings.Builder
	for row := range width / 2 {
		label := map[int]string{0: s.axes[1].label(ends[1][1]), width / 4: "x2", width/2 - 1: s.axes[1].label(ends[1][0])}[row]
		fmt.Fprintf(&text, "%12s │", label)
		for _, cell := range cells[row*width:][:width] {
			text.WriteRune('\u2800' + cell)
		}
		text.WriteByte('\n')
	}
	fmt.Fprintf(&text, "%13s└%s\n%14s%-*s%s%*s\n", "", strings.Repeat("─", width), "", width/2-1, s.axes[0].label(ends[0][0]), "x1", width/2-1, s.axes[0].label(ends[0][1]))
	if s.axes[0].name != "x1" || s.axes[1].name != "x2" {
		fmt.Fprintf(&text, "the axes show %s and %s\n", s.axes[0].name, s.axes[1].name)
	}
	return text.String()
}
