package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/histogram"
)

// A Scatter is the first two coordinates of some points.
type Scatter struct {
	histogram.Axes
	points [][2]float64
	// Left counts the points that are not drawn: the far ones of a heavy tail, and those that a logarithmic axis lacks.
	Left int
}

// NewScatter takes points of dims values each.
func NewScatter(values catalog.Values, dims int, axes histogram.Axes) *Scatter {
	s := &Scatter{Axes: axes}
	for i := 0; i < values.Len(); i += dims {
		s.points = append(s.points, [2]float64{values.FloatOf(values.Key(i)), values.FloatOf(values.Key(i + 1))})
	}
	all := len(s.points)
	for axis, isLog := range s.logs() {
		low, high := 1e-300, 1e300
		if sorted := s.sorted(axis); !isLog && len(sorted) > 0 {
			low = -high
			if first, last := sorted[len(sorted)/20], sorted[len(sorted)*19/20]; last > first {
				low, high = max(low, first-3*(last-first)), min(high, last+3*(last-first))
			}
		}
		s.points = slices.DeleteFunc(s.points, func(p [2]float64) bool { return p[axis] < low || p[axis] > high })
	}
	s.Left = all - len(s.points)
	return s
}

func (s *Scatter) logs() [2]bool { return [2]bool{s.LogX, s.LogY} }

func (s *Scatter) sorted(axis int) (coordinates []float64) {
	for _, p := range s.points {
		coordinates = append(coordinates, p[axis])
	}
	slices.Sort(coordinates)
	return coordinates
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
		sorted := s.sorted(axis)
		ends[axis] = [2]float64{sorted[0], sorted[len(sorted)-1]}
	}
	dot := func(p [2]float64, axis int) int {
		x, low, high := p[axis], ends[axis][0], ends[axis][1]
		if s.logs()[axis] {
			x, low, high = math.Log(x), math.Log(low), math.Log(high)
		}
		return min(int((x-low)/max(high-low, 1e-300)*float64(dots)), dots-1)
	}
	for _, p := range s.points {
		x, y := dot(p, 0), dots-1-dot(p, 1)
		cells[y/4*width+x/2] |= [2][4]rune{{1, 2, 4, 64}, {8, 16, 32, 128}}[x%2][y%4]
	}
	var text strings.Builder
	for row := range width / 2 {
		label := map[int]string{0: fmt.Sprintf("%.4g", ends[1][1]), width / 4: "x2", width/2 - 1: fmt.Sprintf("%.4g", ends[1][0])}[row]
		fmt.Fprintf(&text, "%11s │", label)
		for _, cell := range cells[row*width:][:width] {
			text.WriteRune('\u2800' + cell)
		}
		text.WriteByte('\n')
	}
	fmt.Fprintf(&text, "%12s└%s\n%13s%-*.4g%s%*.4g\n", "", strings.Repeat("─", width), "", width/2-1, ends[0][0], "x1", width/2-1, ends[0][1])
	return text.String()
}
