package main

import (
	"math"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
)

// A medium is a cube of cells. Lengths are in cells.
type medium struct {
	Side     int
	FreePath float64
	Absorbed float64 // the share of its energy that a particle leaves at a collision
}

// transport follows a particle with an energy of 1, which enters at the middle of the top and scatters evenly.
//
//parand:kernel
func transport(t *kernel.Thread, dose []kernel.FixedSum, m medium, directions *dist.Sphere[float64]) {
	const cutoff = 0.01
	middle := float64(m.Side) / 2
	place, direction := [3]float64{0, middle, middle}, [3]float64{1, 0, 0}
	for energy := 1.0; energy > 0; dist.DrawVector(&t.Rand, direction[:], directions) {
		length, cell := dist.DrawExponential(&t.Rand, 1/m.FreePath), 0
		for axis := range place {
			if place[axis] = math.FMA(length, direction[axis], place[axis]); place[axis] < 0 || place[axis] >= float64(m.Side) {
				return
			}
			cell = cell*m.Side + int(place[axis])
		}
		left := float64(energy * m.Absorbed)
		if energy < cutoff {
			left = energy
		}
		dose[cell].Add(left)
		energy -= left
	}
}
