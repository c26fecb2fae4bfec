package curand_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/sequence/prng"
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

func withROCRANDsSets() curand.Option {
	sets := make([]engine.MTGP32Set, 192)
	for i := range sets {
		sets[i] = engine.MTGP32Set(must(prng.BuiltinMTGPSet(uint64(i))))
	}
	return curand.WithMTGP32Sets(sets)
}

// The first release saved this, by default, for seed 7 and offset 1000.
func TestStateOnROCRANDsSetsContinues(t *testing.T) {
	old, fresh := saved.Marshal("curand/mtgp32", 101, 7, 1000, 1, 0, 3, 232, 0, 0, 256, 3, 1<<64-256), must(curand.New(curand.MTGP32))
	g, same := must(curand.New(curand.MTGP32)), must(curand.New(curand.MTGP32, withROCRANDsSets()))
	got, want := make([]uint32, 60_000), make([]uint32, 60_000)
	check(t, errors.Join(g.UnmarshalBinary(old), g.Uint32(got[:7]), same.SetSeed(7), same.SetOffset(1000), same.Uint32(want)))
	var again curand.Generator
	if check(t, errors.Join(again.UnmarshalBinary(must(g.MarshalBinary())), again.Uint32(got[7:]))); !slices.Equal(got, want) {
		t.Error("the old state does not continue on its own sets")
	}
	if check(t, errors.Join(g.UnmarshalBinary(must(fresh.MarshalBinary())), g.Uint32(got), fresh.Uint32(want))); !slices.Equal(got, want) {
		t.Error("a new state, loaded after an old one, does not have the default sets")
	}
}
