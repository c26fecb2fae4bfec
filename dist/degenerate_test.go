package dist_test

import (
	"slices"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
)

func TestZerosAmongAlphaGiveExactZeros(t *testing.T) {
	for _, alpha := range [][]float64{{0, 2, 0, 3}, {0.01, 0, 0.02, 0}, {0, 0, 1e-300, 0}} {
		xs := make([]float64, 4*1001)
		if err := parand.FillVectors(parand.New(1), xs, must(dist.NewDirichlet[float64](alpha))); err != nil {
			t.Fatal(err)
		}
		for i, x := range xs {
			if (x == 0) != (alpha[i%4] == 0) {
				t.Fatalf("alpha = %v: share %d is %g", alpha, i%4, x)
			}
		}
	}
}

func checkMask[T dist.Number](t *testing.T, one T) {
	t.Helper()
	const n = 1003
	flips, fixed, varying := make([]uint8, n), make([]T, n), make([]T, n)
	for _, err := range []error{
		parand.Fill(parand.New(1), flips, must(dist.NewBernoulli[uint8](0.3))),
		parand.Fill(parand.New(1), fixed, must(dist.NewBernoulli[T](0.3))),
		parand.FillBernoulli(parand.New(1), varying, slices.Repeat([]float64{0.3}, n)),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	g := parand.New(1)
	for i, flip := range flips {
		if want, drawn := T(flip)*one, dist.DrawBernoulli[T](g, 0.3); fixed[i] != want || varying[i] != want || drawn != want {
			t.Fatalf("%T %d: got %v, %v and %v, want %v", one, i, fixed[i], varying[i], drawn, want)
		}
	}
}

func TestBernoulliMasksAreTheFlipsAsFloats(t *testing.T) {
	checkMask(t, float32(1))
	checkMask(t, float64(1))
	checkMask(t, dist.Float16(0x3c00))
	checkMask(t, dist.BFloat16(0x3f80))
}
