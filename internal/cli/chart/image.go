package chart

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/parand-go/parand/internal/cli/histogram"
)

// ImageFormats are named as their extensions are.
var ImageFormats = []string{"png", "svg"}

var (
	seenColour  = color.RGBA{0x9e, 0xc5, 0xe8, 0xff}
	pointColour = color.RGBA{0x1f, 0x5f, 0x9f, 0xff}
	exactColour = color.RGBA{0xc0, 0x39, 0x2b, 0xff}
)

func newPlot(title string, x, y axis) *plot.Plot {
	plot.DefaultFont = font.Font{Typeface: "Liberation", Variant: "Sans"}
	p := plot.New()
	p.Title.Text, p.Title.Padding = title, 8
	p.X.Label.Text, p.Y.Label.Text, p.X.Tick.Marker, p.Y.Tick.Marker = x.name, y.name, x, y
	return p
}

func write(w io.Writer, p *plot.Plot, width, height vg.Length, format string) error {
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		if axis.Min == axis.Max { // its own remedy changes nothing far from 0
			gap := math.Abs(axis.Min) / 1e3
			axis.Min, axis.Max = axis.Min-gap, axis.Max+gap
		}
	}
	canvas, err := draw.NewFormattedCanvas(width, height, format)
	if err != nil {
		return err
	}
	const margin = 12
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	p.Draw(draw.Crop(whole, margin, -2*margin, margin, -margin))
	_, err = canvas.WriteTo(w)
	return err
}

// Image draws a histogram beside its law.
func Image(w io.Writer, format, title string, h *histogram.Histogram) error {
	shown := profileOf(h)
	floor, beyond := shown.floor, h.Points
	if shown.most <= floor {
		return errors.New("the values lie beyond the range of a plot")
	}
	var outline, exact plotter.XYs
	for _, b := range shown.bars {
		beyond -= b.Count
		for _, at := range []float64{b.from, b.to} {
			outline, exact = append(outline, plotter.XY{X: at, Y: max(b.seen, floor)}), append(exact, plotter.XY{X: at, Y: max(b.exact, floor)})
		}
	}
	if percent := 100 * float64(beyond) / float64(h.Points); percent >= 0.1 {
		shown.x.name += fmt.Sprintf("; %.1f%% lie beyond this axis", percent)
	}
	area, err1 := plotter.NewPolygon(append(outline, plotter.XY{X: outline[len(outline)-1].X, Y: floor}, plotter.XY{X: outline[0].X, Y: floor}))
	line, err2 := plotter.NewLine(exact)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	area.Color, area.Width, line.Color, line.Width = seenColour, 0, exactColour, 1.2
	p := newPlot(title+"\n"+Summary(h), shown.x, shown.y)
	p.Add(area)
	p.Legend.Add("drawn", area)
	if p.Legend.Top = true; h.NoLaw == nil {
		p.Add(line)
		p.Legend.Add("exact law", line)
	}
	p.Y.Max += 0.15 * (shown.most - floor)                                             // room for the legend
	if width := p.X.Max - p.X.Min; len(shown.bars) == 1 && shown.bars[0].hasOneValue { // or it would look like a uniform law
		p.X.Min, p.X.Max = p.X.Min-2*width, p.X.Max+2*width
	}
	return write(w, p, 8*vg.Inch, 4.5*vg.Inch, format)
}

// Image draws the points.
func (s *Scatter) Image(w io.Writer, format, title string) error {
	if len(s.points) == 0 {
		return errors.New("no point lies in the range of the axes")
	}
	var points plotter.XYs
	repeats, mostRepeats := map[plotter.XY]float64{}, 0.0
	for _, p := range s.points {
		point := plotter.XY{X: p[0], Y: p[1]}
		if repeats[point]++; repeats[point] == 1 {
			points = append(points, point)
		}
		mostRepeats = max(mostRepeats, repeats[point])
	}
	dots, err := plotter.NewScatter(points)
	if err != nil {
		return err
	}
	const leastRadius, mostRadius = 0.4, 12
	radius := min(max(50/math.Sqrt(float64(len(s.points))), leastRadius), 3, mostRadius/math.Sqrt(mostRepeats))
	dots.GlyphStyleFunc = func(i int) draw.GlyphStyle { // a dot's area shows how often the point comes
		return draw.GlyphStyle{Color: pointColour, Shape: draw.CircleGlyph{}, Radius: vg.Length(max(radius*math.Sqrt(repeats[points[i]]), leastRadius))}
	}
	p := newPlot(title+"\n"+s.Summary(), s.axes[0], s.axes[1])
	p.Add(dots)
	return write(w, p, 6*vg.Inch, 6.2*vg.Inch, format)
}
