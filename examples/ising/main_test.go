package main

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mathext"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/testing/gputest"
)

func onsagersEnergy(temperature float64) float64 {
	b := 2 / temperature
	k := 2 * math.Sinh(b) / math.Pow(math.Cosh(b), 2)
	return -(1 + 2/math.Pi*(2*math.Pow(math.Tanh(b), 2)-1)*mathext.CompleteK(k*k)) / math.Tanh(b)
}

func TestAgreesWithOnsagerOnEveryDevice(t *testing.T) {
	l, sweeps := lattice{side: 64, temperature: 2}, 2500 // more launches than a queue has reports for
	want, err := simulate(gputest.CPU(t), l, sweeps)
	if err != nil {
		t.Fatal(err)
	}
	const tolerance = 0.003 // about four standard errors
	if m, e := perSite(l, want); math.Abs(m-onsager(2)) > tolerance || math.Abs(e-onsagersEnergy(2)) > tolerance {
		t.Errorf("magnetisation %g and energy %g, want %g and %g", m, e, onsager(2), onsagersEnergy(2))
	}
	gputest.Each(t, func(t *testing.T, device *gpu.Device) {
		if got, err := simulate(device, l, sweeps); err != nil || !slices.Equal(got, want) {
			t.Errorf("the readings differ from the CPU's; error %v", err)
		}
	})
}
