package curand_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/parand-go/parand/curand"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/testing/extent"
)

// Halfway, each generator goes on from the other's saved state.
func TestDevicesEqualTheCPU(t *testing.T) {
	onEachDevice(t, func(t *testing.T, d *gpu.Device) {
		for _, typ := range extent.Pick([]curand.Type{curand.XORWOW, curand.Sobol32}, allTypes) {
			r, n := rand.New(rand.NewPCG(*seed, uint64(typ))), (*rounds+1)/2
			if typ == curand.MT19937 || typ == curand.MTGP32 {
				n = (n + 2) / 3
			}
			for range n {
				s, onCPU, g := randomSetUp(r, typ), newOurs(nil, typ), newOurs(d, typ)
				if typ == curand.MTGP32 {
					s.offset %= 1 << 27 // a jump in each lane is slow
				}
				check(t, errors.Join(s.apply(onCPU), s.apply(g), g.Prepare()))
				calls := randomCalls(r, s)
				calls = append(calls, call{"poisson", 70001 / s.dims * s.dims, 4e9, 0}, call{"uniform_f32", 6000003 / s.dims * s.dims, 0, 0})
				for number, c := range slices.Concat(calls, randomCalls(r, s)[:6]) {
					if number == len(calls)/2 {
						state := must(onCPU.MarshalBinary())
						check(t, errors.Join(onCPU.UnmarshalBinary(must(g.MarshalBinary())), g.UnmarshalBinary(state)))
					}
					got, want := must(g.generate(c)), must(onCPU.generate(c))
					for i := range c.N {
						if got.bits(i) != want.bits(i) {
							t.Fatalf("%+v, call %d, %+v: value %d is %x, want %x", s, number, c, i, got.bits(i), want.bits(i))
						}
					}
				}
				check(t, g.Close())
			}
		}
	})
}

func TestCallsContinueAlsoThroughSavedState(t *testing.T) {
	for _, typ := range pseudoTypes {
		t.Run(typ.String(), func(t *testing.T) {
			inParallel(t, typ)
			whole, cut := newOurs(nil, typ), newOurs(nil, typ)
			for _, output := range []string{"u32", "normal_f32", "uniform_f64", "lognormal_f64", "poisson"} {
				want, got := must(whole.generate(call{output, 200_009, 1, 2})).bytes, []byte{}
				for _, n := range []int{1, 0, 2, 3, 100_001, 1, 100_001} {
					got = append(got, must(cut.generate(call{output, n, 1, 2})).bytes...)
					if n == 3 && (typ != curand.MT19937 || output == "normal_f32") {
						state := must(cut.MarshalBinary())
						cut = newOurs(nil, typ)
						check(t, cut.UnmarshalBinary(state))
					}
				}
				if !bytes.Equal(got, want) {
					t.Fatalf("%s: the parts differ from the whole", output)
				}
			}
		})
	}
}

func TestLaunchesCutForAWatchdogContinue(t *testing.T) {
	extent.OnlyFull(t)
	onEachDevice(t, func(t *testing.T, d *gpu.Device) {
		hidden.In(d).LongestLaunch = 30_011
		for _, typ := range allTypes {
			whole, cut := newOurs(nil, typ), newOurs(d, typ)
			for _, output := range []string{"normal_f32", "uniform_f64", "lognormal_f64", "poisson"} {
				if c := (call{output, 100_001, 1, 2}); !bytes.Equal(must(cut.generate(c)).bytes, must(whole.generate(c)).bytes) {
					t.Errorf("%v, %s: the values differ from the CPU's", typ, output)
				}
			}
		}
	})
}

func TestAnotherKindOfCallDropsTheSpareNormal(t *testing.T) {
	odd, even := newOurs(nil, curand.XORWOW), newOurs(nil, curand.XORWOW)
	must(odd.generate(call{"normal_f32", 5, 0, 1}))
	must(even.generate(call{"normal_f32", 6, 0, 1}))
	if next := (call{"normal_f64", 10_000, 0, 1}); !bytes.Equal(must(odd.generate(next)).bytes, must(even.generate(next)).bytes) {
		t.Error("the values differ")
	}
}

func TestOffsetsDropWordsAndSeedsReplay(t *testing.T) {
	for _, typ := range pseudoTypes {
		t.Run(typ.String(), func(t *testing.T) {
			inParallel(t, typ)
			const offset, n = 5111808 + 65536*3 + 77, 70_000 // in MT19937's second epoch
			g := newOurs(nil, typ)
			check(t, g.SetSeed(7))
			want := must(g.generate(call{Output: "u32", N: offset + n})).bytes[4*offset:]
			for _, restart := range []func() error{func() error { return g.SetOffset(offset) }, func() error { return g.SetSeed(7) }} {
				if check(t, restart()); !bytes.Equal(must(g.generate(call{Output: "u32", N: n})).bytes, want) {
					t.Fatal("the values differ")
				}
			}
		})
	}
}

func TestFarOffsetOfMTGP32(t *testing.T) {
	extent.OnlyFull(t)
	t.Parallel()
	const row, lane = 1 << 40, 5
	g, got := must(curand.New(curand.MTGP32, withROCRANDsSets())), make([]uint32, 1)
	check(t, errors.Join(g.SetOrdering(curand.Legacy), g.SetOffset((row*64+lane)*256+9), g.Uint32(got)))
	if want := must(engine.NewMTGP32(0, lane, row*256+9)); got[0] != want.Uint32() {
		t.Errorf("got %#x", got[0])
	}
}

func TestPoissonFitsTheLaw(t *testing.T) {
	for _, typ := range []curand.Type{curand.XORWOW, curand.MRG32k3a, curand.Philox, curand.MTGP32, curand.ScrambledSobol32} {
		g, counts := must(curand.New(typ)), make([]uint32, 2_000_000)
		for _, lambda := range []float64{0.3, 4, 1000, 4001, 1e6} {
			check(t, g.Poisson(counts, lambda))
			law, seen := distuv.Poisson{Lambda: lambda}, map[uint32]float64{}
			for _, k := range counts {
				seen[k]++
			}
			var chiSquare, cells float64
			restSeen, restExpected := float64(len(counts)), float64(len(counts))
			for k := uint32(max(0, lambda-7*math.Sqrt(lambda))); float64(k) < lambda+7*math.Sqrt(lambda)+9; k++ {
				if expected := law.Prob(float64(k)) * float64(len(counts)); expected > 50 {
					chiSquare, cells = chiSquare+(seen[k]-expected)*(seen[k]-expected)/expected, cells+1
					restSeen, restExpected = restSeen-seen[k], restExpected-expected
				}
			}
			if p := (distuv.ChiSquared{K: cells}).Survival(chiSquare + (restSeen-restExpected)*(restSeen-restExpected)/restExpected); !(p > 1e-4) {
				t.Errorf("%v, λ = %g: p = %g", typ, lambda, p)
			}
		}
	}
}

func TestOurScrambleIsWhatTheTablesSay(t *testing.T) {
	for typ, option := range map[curand.Type]curand.Option{
		curand.ScrambledSobol32: curand.WithScramble32(curand.DirectionVectors32(true), curand.ScrambleConstants32()),
		curand.ScrambledSobol64: curand.WithScramble64(curand.DirectionVectors64(true), curand.ScrambleConstants64()),
	} {
		const dims, points = 30, 1024
		own, supplied, c := newOurs(nil, typ), newOurs(nil, typ, option), call{Output: "uniform_f64", N: dims * points}
		check(t, errors.Join(own.SetDimensions(dims), supplied.SetDimensions(dims)))
		got, cells := must(own.generate(c)), map[int]bool{}
		for i := range c.N {
			cells[i/points*points+int(math.Ceil(c.float(got.bits(i))*points))] = true
		}
		if !bytes.Equal(got.bytes, must(supplied.generate(c)).bytes) || len(cells) != c.N || c.float(got.bits(0)) < 1e-6 {
			t.Errorf("%v: the points differ, are not balanced, or start at the origin", typ)
		}
	}
}

// These pin what cuRAND does not: the last bits of normals, Poisson, and our own tables.
func TestPinnedValues(t *testing.T) {
	for range simd.EachLevel() {
		var got strings.Builder
		for _, typ := range allTypes {
			got.WriteString(pinnedLine(typ, nil))
		}
		if want := string(must(os.ReadFile("testdata/pinned.txt"))); got.String() != want {
			t.Fatalf("with SIMD %v got\n%s", simd.Active(), got.String())
		} else if !extent.Full {
			break
		}
	}
}

// pinnedLine has a hash of some values, and the state after them. A state, if given, supplies the tables.
func pinnedLine(typ curand.Type, state []byte) string {
	g, hash := newOurs(nil, typ), sha256.New()
	if state != nil {
		must(0, errors.Join(g.UnmarshalBinary(state), g.SetSeed(0), g.SetOffset(0)))
	}
	for _, c := range []call{
		{"normal_f32", 5001, 1, 2}, {"normal_f64", 5001, 1, 2}, {"lognormal_f32", 5001, 1, 2}, {"lognormal_f64", 5001, 1, 2},
		{"poisson", 5001, 30, 0}, {"poisson", 5001, 1e9, 0},
	} {
		v := must(g.generate(c))
		for i := range c.N {
			hash.Write(fmt.Appendf(nil, "%x ", v.bits(i)))
		}
	}
	return fmt.Sprintf("%v %.8x %x\n", typ, hash.Sum(nil), must(g.MarshalBinary()))
}

// The first release had these sets by default. CHANGELOG.md says to repeat its runs from any state that it saved.
func TestPinnedValuesOnROCRANDsSets(t *testing.T) {
	want := string(must(os.ReadFile("testdata/mtgp32_rocrand.txt")))
	if got := pinnedLine(curand.MTGP32, must(hex.DecodeString(strings.Fields(want)[2]))); got != want {
		t.Errorf("got %s", got)
	}
}

func TestWrongCalls(t *testing.T) {
	xorwow, mrg, sobol := must(curand.New(curand.XORWOW)), must(curand.New(curand.MRG32k3a)), must(curand.New(curand.Sobol64))
	closed, twister, floats := must(curand.New(curand.Philox)), must(curand.New(curand.MTGP32)), make([]float32, 4)
	supplied := must(curand.New(curand.ScrambledSobol32, curand.WithScramble32(curand.DirectionVectors32(false)[:2], []uint32{1, 2})))
	check(t, errors.Join(closed.Close(), closed.Close(), sobol.SetDimensions(3), sobol.SetOffset(math.MaxUint64)))
	create := func(typ curand.Type, options ...curand.Option) error {
		_, err := curand.New(typ, options...)
		return err
	}
	state := must(xorwow.MarshalBinary())
	for kind, errs := range map[error][]error{
		curand.ErrType: {
			create(102), create(curand.Philox, curand.WithMTGP32Sets(nil)), create(curand.Sobol32, curand.WithScramble32(nil, nil)),
			xorwow.Uint64(nil), xorwow.SetDimensions(1), sobol.Uint32(nil), sobol.SetSeed(1), mrg.UnmarshalBinary(state),
		},
		curand.ErrOutOfRange: {
			create(curand.Philox, nil), create(curand.MTGP32, curand.WithMTGP32Sets(nil)), create(curand.MTGP32, curand.WithMTGP32Sets(make([]engine.MTGP32Set, 200))),
			create(curand.ScrambledSobol64, curand.WithScramble64(make([][64]uint64, 1), []uint64{0})),
			xorwow.SetOrdering(104), mrg.SetOrdering(curand.Seeded), sobol.SetOrdering(curand.Legacy), mrg.SetSeed(0xAAAAAAAA55555555),
			sobol.SetDimensions(0), sobol.SetDimensions(20001), supplied.SetDimensions(3), sobol.Uniform32(floats[:3]),
			xorwow.Normal32(floats, 0, -1), xorwow.Normal32(floats, 0, 5.2e37), xorwow.LogNormal64(nil, math.NaN(), 1),
			xorwow.Poisson(nil, -1), xorwow.Poisson(nil, 1e10), xorwow.PoissonOf(nil, nil),
			supplied.UnmarshalBinary(must(must(curand.New(curand.ScrambledSobol32)).MarshalBinary())),
		},
		curand.ErrLengthNotMultiple: {sobol.Uniform32(floats)},
		curand.ErrClosed:            {closed.Uniform32(floats), closed.SetSeed(1), closed.Prepare(), new(*xorwow).Uniform32(floats), new(curand.Generator).SetOffset(1)},
		saved.ErrDamaged: {
			xorwow.UnmarshalBinary(state[:len(state)-1]),
			xorwow.UnmarshalBinary(saved.Marshal("curand/xorwow", 101, 0, 0, 1, 0, 4096, 0, 0)),
			xorwow.UnmarshalBinary(saved.Marshal("curand/xorwow", 101, 0, 0, 1, 0, 0, 1, 3)),
			twister.UnmarshalBinary(saved.Marshal("curand/mtgp32", 101, 0, 0, 1, 0, 0, 0, 0, 7, 256)),
		},
	} {
		for i, err := range errs {
			if !errors.Is(err, kind) {
				t.Errorf("case %d: error %v, want %v", i, err, kind)
			}
		}
	}
	if !bytes.Equal(must(xorwow.MarshalBinary()), state) || slices.Max(floats) != 0 {
		t.Error("a wrong call changed something")
	}
}

func TestQueuesAndWrongBuffers(t *testing.T) {
	onEachDevice(t, func(t *testing.T, d *gpu.Device) {
		const n = 3_000_001
		g, buffer := must(curand.NewOnDevice(d, curand.XORWOW)), must(gpu.Alloc[float32](d, 6*n))
		queues := []*gpu.Queue{must(d.NewQueue()), must(d.NewQueue()), d.DefaultQueue()}
		for i := range 6 { // each call needs the state that another queue is still writing
			part := buffer.Slice(i*n, (i+1)*n)
			if i%2 == 0 {
				check(t, errors.Join(g.SetQueue(queues[i%3]), g.Normal32(part, 0, 1)))
			} else {
				check(t, errors.Join(g.SetQueue(nil), g.Normal32(part.On(queues[i%3]), 0, 1)))
			}
		}
		got, want := make([]float32, 6*n), make([]float32, 6*n)
		check(t, errors.Join(d.Wait(t.Context()), buffer.CopyTo(got), must(curand.New(curand.XORWOW)).Normal32(want, 0, 1)))
		if !slices.Equal(got, want) {
			t.Error("the values differ from the CPU's")
		}

		// The buffer's own queue must wait for the generator's.
		check(t, errors.Join(g.SetOffset(0), g.SetQueue(queues[0]), buffer.Zero(), g.Normal32(buffer, 0, 1), buffer.CopyTo(got)))
		if !slices.Equal(got, want) {
			t.Error("the values differ after SetQueue")
		}

		state := must(g.MarshalBinary())
		check(t, buffer.Close())
		if err := g.Uniform32(buffer); !errors.Is(err, curand.ErrClosed) || !errors.Is(g.Uniform32(nil), curand.ErrOutOfRange) || !bytes.Equal(must(g.MarshalBinary()), state) {
			t.Errorf("error %v for a closed buffer, and %v for none", err, g.Uniform32(nil))
		}
		check(t, errors.Join(g.Close(), g.Close()))
	})
}

func TestReleasedStatesLoad(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/pinned.txt")))), "\n")
	for i, typ := range allTypes {
		state, g := must(hex.DecodeString(strings.Fields(lines[i])[2])), must(curand.New(typ))
		if check(t, g.UnmarshalBinary(state)); !bytes.Equal(must(g.MarshalBinary()), state) {
			t.Errorf("%v loads as another state", typ)
		}
	}
}
