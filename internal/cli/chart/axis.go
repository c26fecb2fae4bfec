package chart

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// An axis maps values to coordinates of a moderate size, which a float64 can tell apart and a tick can name.
// Package plot gets only linear axes, since it misplaces the title of a logarithmic one.
type axis struct {
	name           string // says what was subtracted and divided
	isLog, isWhole bool
	origin, unit   *big.Rat
}

func exactly(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }

func rounded(x *big.Rat) float64 {
	nearest, _ := x.Float64()
	return nearest
}

// log10 is right for subnormal numbers too, unlike math.Log10 on amd64.
func log10(x float64) float64 { return math.Log2(x) / math.Log2(10) }

func halfway(a, b *big.Rat) *big.Rat {
	sum := new(big.Rat).Add(a, b)
	return sum.Quo(sum, big.NewRat(2, 1))
}

// newAxis returns one for the values from low to high.
func newAxis(name string, low, high *big.Rat, isLog, isWhole bool) axis {
	a := axis{name, isLog, isWhole, new(big.Rat), big.NewRat(1, 1)}
	middle := halfway(low, high)
	reach := rounded(new(big.Rat).Sub(high, middle))
	if isLog || reach == 0 {
		return a
	}
	isFar := reach < 1e-3*math.Abs(rounded(middle))
	for digits := 1; isFar && (digits == 1 || a.origin.Cmp(low) < 0 || a.origin.Cmp(high) > 0); digits++ {
		origin := new(big.Float).SetPrec(128).SetRat(middle).Text('g', digits) // the shortest in the range
		a.origin.SetString(origin)
		a.name = strings.Replace(name+" − "+origin, "− -", "+ ", 1)
	}
	if decade := math.Floor(log10(reach)); math.Abs(decade) > 100 {
		if isFar {
			a.name = "(" + a.name + ")"
		}
		unit := fmt.Sprintf("1e%+.0f", decade)
		a.unit.SetString(unit)
		a.name += " / " + unit
	}
	return a
}

func (a axis) at(x *big.Rat) float64 {
	if a.isLog {
		return log10(rounded(x))
	}
	return a.length(a.origin, x)
}

// length is in units, even on a logarithmic axis.
func (a axis) length(from, to *big.Rat) float64 {
	length := new(big.Rat).Sub(to, from)
	return rounded(length.Quo(length, a.unit))
}

// label names a coordinate.
func (a axis) label(at float64) string {
	if a.isLog && math.Abs(at) > 300 && at == math.Round(at) { // a density may pass the range of a float64
		return fmt.Sprintf("1e%+.0f", at)
	} else if a.isLog {
		at = min(math.Pow(10, at), math.MaxFloat64)
	}
	return strconv.FormatFloat(at+0, 'g', 6, 64)
}

// Ticks implements [plot.Ticker]. Package plot's own would write 1e50 in full.
func (a axis) Ticks(low, high float64) (ticks []plot.Tick) {
	coordinates := roundNumbers(low, high, a.isWhole || a.isLog)
	if a.isLog && len(coordinates) < 2 {
		coordinates = roundNumbers(math.Pow(10, low), math.Pow(10, high), a.isWhole)
		for i, x := range coordinates {
			coordinates[i] = log10(x)
		}
	}
	for _, at := range coordinates {
		ticks = append(ticks, plot.Tick{Value: at, Label: a.label(at)})
	}
	return ticks
}

func roundNumbers(low, high float64, areWhole bool) (all []float64) {
	step := math.Pow(10, math.Floor(log10(high-low)))
	for _, factor := range []float64{0.5, 0.4, 0.5} {
		if (high-low)/step < 4 {
			step *= factor
		}
	}
	if areWhole {
		step = max(step, 1)
	}
	for i := range 12 {
		if x := (math.Ceil(low/step) + float64(i)) * step; x <= high {
			all = append(all, x)
		}
	}
	return all
}
