package dist

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPoissonQuantileStepsWhereMpmathDoes(t *testing.T) {
	for _, r := range reference().Steps {
		margin := 1e-11*min(r.P, 1-r.P) + 0x1p-52*r.P + 0x1p-63
		inverse := must(NewPoisson[int64](r.Lambda)).Inverse()
		for p, want := range map[float64]uint64{r.P - margin: r.K, r.P + margin: r.K + 1} {
			free, built := must(PoissonQuantile(p, r.Lambda)), valueOf(inverse, uint64(p*0x1p64))
			if uint64(free) != want || uint64(built) != want {
				t.Errorf("λ = %g, p = %v: got %d, and %d from Inverse, want %d", r.Lambda, p, free, built, want)
			}
		}
	}
}

// The table shares nothing with the expansion and the sums.
func TestPoissonQuantileEqualsTheTable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for lambda := 1e-4; lambda < tableLimit; lambda *= 1.25 {
		table := must(NewPoisson[int64](lambda)).Inverse()
		for i := range 2000 {
			p := math.Ldexp(1+r.Float64(), -2-r.IntN(1+i%2*35))
			if i%4 < 2 {
				p = 1 - p
			}
			if got, want := must(PoissonQuantile(p, lambda)), valueOf(table, uint64(p*0x1p64)); got != want {
				t.Fatalf("λ = %g, p = %v: got %d, want %d", lambda, p, got, want)
			}
		}
	}
}

func TestPoissonQuantileAtTheLimits(t *testing.T) {
	for _, lambda := range []float64{0, 5e-324, 1e-30, 0.5, 15, 90, 700, 1 << 19, 1e18} {
		least, most := float64(must(PoissonQuantile(0, lambda))), float64(must(PoissonQuantile(1, lambda)))
		if spread := 9.2*math.Sqrt(lambda) + 20; least < max(0, lambda-spread) || least > lambda || most < math.Floor(lambda) || most > lambda+spread {
			t.Errorf("λ = %g: from %g to %g", lambda, least, most)
		}
	}
	for _, bad := range [][2]float64{{-0.1, 1}, {1.1, 1}, {math.NaN(), 1}, {0.5, -1}, {0.5, 2e18}, {0.5, math.NaN()}} {
		if _, err := PoissonQuantile(bad[0], bad[1]); err == nil {
			t.Errorf("PoissonQuantile%v gave no error", bad)
		}
	}
}

// Close to a step, the quick methods must know that they cannot tell.
func TestPoissonQuantileNearEachStep(t *testing.T) {
	for lambda := 1e-3; lambda < 3e4; lambda *= 1.07 {
		var free freePoisson
		check(free.init(lambda))
		table := newPoissonCumulative(lambda)
		for _, last := range table.upper {
			tail := min(last, ^last)
			for shift := 6; shift <= 33 && tail>>shift > 1<<14; shift += 3 {
				for _, w := range []uint64{last - tail>>shift, last + tail>>shift} {
					if got, want := free.quantile(w), table.sample(w); uint64(got) != want {
						t.Fatalf("λ = %g, u = %#x: got %d, want %d", lambda, w, got, want)
					}
				}
			}
		}
	}
}
