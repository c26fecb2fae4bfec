package parand_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
)

// valueAt has a long Fill compute a value, which takes none of the paths of single draws.
func valueAt[T dist.Number](g *parand.Generator, d dist.Distribution[T]) T {
	fresh, values := must(g.Engine().New(g.Seed(), parand.WithStream(g.Stream()))), make([]T, 200)
	fresh.Seek(g.Position())
	check(parand.Fill(fresh, values, d))
	return values[0]
}

// checked returns a function that draws once, and compares value and position with Fill's.
func checked[T dist.Number](t *testing.T, g *parand.Generator, d dist.Distribution[T], draw func() T) func() {
	return func() {
		want, end := valueAt(g, d), g.Position()+uint64(d.Words())
		if got := draw(); got != want || g.Position() != end {
			t.Fatalf("%v up to position %d of %s: got %v at %d, want %v", d, end, g.Engine(), got, g.Position(), want)
		}
	}
}

func bothWays[T dist.Number](t *testing.T, g *parand.Generator, d dist.Distribution[T]) []func() {
	return []func(){checked(t, g, d, func() T { return parand.Draw(g, d) }), checked(t, g, d, parand.NewSampler(g, d).Next)}
}

// A negated is the same word in an interface as the pointer that it holds.
type negated struct{ *dist.Normal[float64] }

func (d negated) Map(dst []float64, words []uint32) {
	d.Normal.Map(dst, words)
	for i := range dst {
		dst[i] = -dst[i]
	}
}

func TestSingleDrawsEqualFillInAnyOrder(t *testing.T) {
	for _, engine := range []parand.Engine{parand.Philox, parand.TiledXoshiro} {
		g, r, normal := must(engine.New(7)), rand.New(rand.NewPCG(1, 2)), must(dist.NewNormal(0.0, 1.0))
		other := must(must(engine.New(8)).MarshalBinary())
		draws := slices.Concat(
			bothWays(t, g, normal), bothWays(t, g, negated{normal}), bothWays(t, g, must(dist.NewExponential[float32](1))),
			bothWays(t, g, must(dist.NewZipf[int64](1e6, 1.2, 0))), bothWays(t, g, must(dist.NewBeta(2.0, 3.0))),
			[]func(){
				checked(t, g, must(dist.NewUniform[float32](0, 1)), g.Float32), checked(t, g, must(dist.NewUniform(0.0, 1.0)), g.Float64),
				checked(t, g, must(dist.NewInt(0, 1000)), func() int { return g.IntN(1000) }),
				checked(t, g, must(dist.NewInt(0, math.MaxInt)), func() int { return g.IntN(math.MaxInt) }),
			})
		upsets := []func(){
			func() {}, func() { g.Seek(g.Position() - min(g.Position(), r.Uint64N(40))) }, func() { g.Seek(r.Uint64N(3000)) },
			func() { at := g.Position(); check(g.UnmarshalBinary(other)); g.Seek(at) }, func() { *g = *g.Split(1) },
		}
		for range 150 {
			turns, steady := make([]func(), 1+r.IntN(4)), r.IntN(3) > 0
			for i := range turns {
				turns[i] = draws[r.IntN(len(draws))]
			}
			for i := range 300 {
				if !steady {
					i = r.Int()
				}
				if turns[i%len(turns)](); r.IntN(200) == 0 {
					upsets[r.IntN(len(upsets))]()
				}
			}
		}
	}
}

// A tallied counts the values that it maps, and the calls.
type tallied struct {
	dist.Distribution[float64]
	values, calls int
}

func (d *tallied) Map(dst []float64, words []uint32) {
	d.values, d.calls = d.values+len(dst), d.calls+1
	d.Distribution.Map(dst, words)
}

func TestSamplersInTurnKeepTheirBatches(t *testing.T) {
	const draws = 20_000
	r := rand.New(rand.NewPCG(1, 2))
	for name, tt := range map[string]struct {
		between               func() uint64
		mostValues, mostCalls int
	}{
		"alone":            {func() uint64 { return 0 }, draws + 768, draws / 100},
		"in turn":          {func() uint64 { return 5 }, draws + 768, draws / 100},
		"now and then":     {func() uint64 { return 2 * r.Uint64N(2) }, 2 * draws, draws / 100},
		"far and wherever": {func() uint64 { return r.Uint64N(1000) }, draws, draws},
	} {
		g, d := parand.New(1), &tallied{Distribution: must(dist.NewNormal(0.0, 1.0))}
		s := parand.NewSampler(g, d)
		for range draws {
			s.Next()
			check(g.Skip(tt.between()))
		}
		if d.values > tt.mostValues || d.calls > tt.mostCalls {
			t.Errorf("%s: %d values in %d calls, want up to %d in %d", name, d.values, d.calls, tt.mostValues, tt.mostCalls)
		}
	}
}

// With -race this also shows that they share no memory.
func TestACopyDrawsByItself(t *testing.T) {
	g, normal := parand.New(1), must(dist.NewNormal(0.0, 1.0))
	drawAll := func(g *parand.Generator) (sum float64) {
		for range 5000 {
			sum += parand.Draw(g, normal) + g.Float64()
		}
		return sum
	}
	drawAll(g)
	twin, sums := *g, make(chan float64)
	go func() { sums <- drawAll(&twin) }()
	if own, other := drawAll(g), <-sums; own != other {
		t.Errorf("the copy sums to %v, want %v", other, own)
	}
}

func TestFusedUniformsEqualTheirWords(t *testing.T) {
	for _, position := range []uint64{0, 1, 126, 8190} {
		const n = 20_001
		g, words, singles, doubles := must(parand.TiledXoshiro.New(3)), make([]uint32, 3*n), make([]float32, n), make([]float64, n)
		g.Seek(position)
		check(parand.Fill(g, words, dist.NewBits[uint32]()))
		g.Seek(position)
		check(parand.Fill(g, doubles, must(dist.NewUniform(0.0, 1.0))))
		check(parand.Fill(g, singles, must(dist.NewUniform[float32](0, 1))))
		for i := range n {
			if doubles[i]*0x1p53 != float64(uint64(words[2*i+1])<<21|uint64(words[2*i]>>11)) || singles[i]*0x1p24 != float32(words[2*n+i]>>8) {
				t.Fatalf("value %d from position %d differs", i, position)
			}
		}
	}
}

func TestDrawFollowsAnOverwrittenDistribution(t *testing.T) {
	g, d := parand.New(1), must(dist.NewNormal(0.0, 1.0))
	draw := checked(t, g, d, func() float64 { return parand.Draw(g, d) })
	for _, mean := range []float64{100, -100} {
		for range 1000 {
			draw()
		}
		*d = *must(dist.NewNormal(mean, 1.0))
	}
	draw()
}
