package curand_test

import (
	"math"
	"slices"
	"testing"

	"github.com/parand-go/parand/curand"
)

func TestCuRANDsDefaultTypes(t *testing.T) {
	for number, meant := range map[curand.Type]curand.Type{100: curand.XORWOW, 200: curand.Sobol32} {
		got, want := make([]uint32, 8), make([]uint32, 8)
		check(t, must(curand.New(number)).Uint32(got))
		if check(t, must(curand.New(meant)).Uint32(want)); !slices.Equal(got, want) {
			t.Errorf("type %d gives %v, want %v", number, got, want)
		}
	}
}

func TestNarrowLogNormalsAreRoundedOnce(t *testing.T) {
	const mu, sigma = 10, 0x1p-10
	for _, typ := range []curand.Type{curand.XORWOW, curand.MRG32k3a, curand.MTGP32, curand.Sobol32} {
		zs, xs := make([]float32, 1002), make([]float32, 1002)
		check(t, must(curand.New(typ)).Normal32(zs, 0, 1))
		check(t, must(curand.New(typ)).LogNormal32(xs, mu, sigma))
		for i, z := range zs {
			const spacing = 0x1p-9
			if want := math.Exp(mu + sigma*float64(z)); math.Abs(float64(xs[i])-want) > 0.52*spacing {
				t.Fatalf("%v: value %d is %v, want %v", typ, i, xs[i], want)
			}
		}
	}
}
