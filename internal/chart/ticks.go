package chart

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
)

// Package plot's own ticks write 1e300 in full, and label every decade of a wide range.

func linearTicks(low, high float64) (ticks []plot.Tick) {
	step := math.Pow(10, math.Floor(math.Log10(high-low)))
	for _, factor := range []float64{0.5, 0.4, 0.5} {
		if (high-low)/step < 4 {
			step *= factor
		}
	}
	digits := min(max(6, int(math.Log10(max(-low, high)/step))+3), 17)
	for i := range 12 {
		if x := (math.Ceil(low/step) + float64(i)) * step; x <= high {
			ticks = append(ticks, plot.Tick{Value: x, Label: strconv.FormatFloat(x+0, 'g', digits, 64)})
		}
	}
	return ticks
}

func logTicks(low, high float64) (ticks []plot.Tick) {
	first, last := int(math.Ceil(math.Log10(low))), int(math.Floor(math.Log10(high)))
	if last <= first {
		return linearTicks(low, high)
	}
	for decade, every := first, (last-first)/9+1; decade <= last; decade++ {
		if decade%every == 0 {
			ticks = append(ticks, plot.Tick{Value: math.Pow10(decade), Label: strconv.FormatFloat(math.Pow10(decade), 'g', 4, 64)})
		}
	}
	return ticks
}
