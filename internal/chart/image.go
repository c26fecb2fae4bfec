package chart

import (
	"errors"
	"image/color"
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/histogram"
)

// ImageFormats are named as their extensions are.
var ImageFormats = []string{"png", "svg"}

var (
	seenColour  = color.RGBA{0x9e, 0xc5, 0xe8, 0xff}
	pointColour = color.RGBA{0x1f, 0x5f, 0x9f, 0xff}
	exactColour = color.RGBA{0xc0, 0x39, 0x2b, 0xff}
)

func newPlot(title, x, y string, axes histogram.Axes) *plot.Plot {
	plot.DefaultFont = font.Font{Typeface: "Liberation", Variant: "Sans"}
	p := plot.New()
	p.Title.Text, p.Title.Padding, p.X.Label.Text, p.Y.Label.Text = title, 8, x, y
	for axis, isLog := range map[*plot.Axis]bool{&p.X: axes.LogX, &p.Y: axes.LogY} {
		if axis.Tick.Marker = plot.TickerFunc(linearTicks); isLog {
			axis.Scale, axis.Tick.Marker = plot.LogScale{}, plot.TickerFunc(logTicks)
		}
	}
	return p
}

func write(w io.Writer, p *plot.Plot, width, height vg.Length, format string) error {
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		if axis.Min == axis.Max { // its own remedy would leave the range of a logarithm, or change nothing
			gap := math.Abs(axis.Min) / 2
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
	bars, origin := barsOf(h)
	least, most := heights(bars)
	if most == 0 {
		return errors.New("the values lie beyond the range of a plot")
	}
	x, y, floor, shift := "value", "density", 0.0, 0.0
	if origin != "" {
		x += " − " + origin
	}
	if h.Type.Kind != catalog.Float {
		if y = "probability of each value"; !h.LogX {
			shift = 0.5 // so that a bar stands over its value
		}
	}
	if h.LogY {
		floor = max(least/2, math.SmallestNonzeroFloat64)
	}
	var outline, exact plotter.XYs
	for _, b := range bars {
		for _, at := range []float64{b.from - shift, b.to - shift} {
			outline, exact = append(outline, plotter.XY{X: at, Y: max(b.seen, floor)}), append(exact, plotter.XY{X: at, Y: max(b.exact, floor)})
		}
	}
	area, err1 := plotter.NewPolygon(append(outline, plotter.XY{X: outline[len(outline)-1].X, Y: floor}, plotter.XY{X: outline[0].X, Y: floor}))
	line, err2 := plotter.NewLine(exact)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	area.Color, area.Width, line.Color, line.Width = seenColour, 0, exactColour, 1.2
	p := newPlot(title+"\n"+Summary(h), x, y, h.Axes)
	p.Add(area)
	p.Legend.Add("drawn", area)
	if p.Legend.Top = true; h.NoLaw == nil {
		p.Add(line)
		p.Legend.Add("exact law", line)
	}
	if !h.LogY {
		p.Y.Max *= 1.15 // room for the legend
	}
	return write(w, p, 8*vg.Inch, 4.5*vg.Inch, format)
}

// Image draws the points.
func (s *Scatter) Image(w io.Writer, format, title string) error {
	if len(s.points) == 0 {
		return errors.New("no point lies in the range of the axes")
	}
	var points plotter.XYs
	for _, p := range s.points {
		points = append(points, plotter.XY{X: p[0], Y: p[1]})
	}
	dots, err := plotter.NewScatter(points)
	if err != nil {
		return err
	}
	dots.GlyphStyle = draw.GlyphStyle{Color: pointColour, Shape: draw.CircleGlyph{}, Radius: vg.Length(min(max(50/math.Sqrt(float64(len(points))), 0.4), 3))}
	p := newPlot(title+"\n"+s.Summary(), "x1", "x2", s.Axes)
	p.Add(dots)
	return write(w, p, 6*vg.Inch, 6.2*vg.Inch, format)
}
