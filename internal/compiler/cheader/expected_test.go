package cheader_test

import (
	"fmt"
	"math"
	"strings"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
)

// As in testdata/program.c.
const threads, room, dims, sets, rounds, kinds, results = 300, 640, 40, 3, 5, 8, 48

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func bits[T dist.Number](x T) uint64 {
	if T(1)/2 == 0 {
		return uint64(x)
	}
	return math.Float64bits(float64(x))
}

type skipper interface {
	dist.Source
	Skip(uint64)
}

type thread struct {
	*kernel.Thread
	sobol []*qmc.Sobol
	out   []uint64
}

func draw[T dist.Number, D dist.DrawableInverse[T, D]](t *thread, d D) {
	t.out = append(t.out, 0, bits(dist.Draw(&t.Rand, d)))
	for _, s := range t.sobol {
		t.out = append(t.out, bits(qmc.At(s, t.Index, int(t.Index%dims), d)))
	}
}

func (t *thread) only(value uint64) { t.out = append(t.out, 0, value) }

func (t *thread) run(zipf *dist.Zipf[int64]) {
	i, x := t.Index, float64(t.Index)
	for _, e := range []skipper{
		new(engine.NewPhilox(7, i, i%9)), new(engine.NewThreefry2x32(7, i, i%9)), new(engine.NewThreefry4x32(7, i, i%9)),
		new(engine.NewThreefry2x64(7, i, i%9)), new(engine.NewThreefry4x64(7, i, i%9)), new(engine.NewXORWOW(7, i, i%9)),
		new(must(engine.NewMRG32k3a(7, i, i%9))), new(must(engine.NewMRG31k3p(7, i, i%9))), new(engine.NewLFSR113(7, i, i%9)),
		new(must(engine.NewXorshift64Star(7, i, i%9))), new(engine.NewTiledXoshiro(7, i, i%9)),
	} {
		t.out = append(t.out, 0, uint64(e.Uint32()))
		e.Skip(i << 20)
		t.out = append(t.out, e.Uint64(), bits(dist.DrawNormal(e, 2.0, 3)))
	}
	t.out = append(t.out, 0, bits(dist.DrawPoisson[int64](&t.Rand, x*x*x/64)))
	for _, s := range t.sobol {
		t.out = append(t.out, qmc.At(s, i, int(i%dims), must(dist.NewPoisson[uint64](x*x*x/64))))
	}
	t.out = append(t.out, 0, bits(dist.DrawZipf(&t.Rand, int64(1)<<(i%60), x/128, float64(i%3))), bits(dist.Draw(&t.Rand, zipf)))
	for range 4 {
		t.out = append(t.out, bits(dist.DrawPoisson[int64](&t.Rand, x)))
	}
	t.out = append(t.out, qmc.At(t.sobol[2], i<<40, int(i%dims), dist.NewBits[uint64]()))
	t.drawDeclared()
}

// resultBits makes all NaNs alike, since their signs and payloads may differ.
func resultBits[T float32 | float64](values ...T) (out []uint64) {
	for _, x := range values {
		if math.IsNaN(float64(x)) {
			out = append(out, 1)
		} else {
			out = append(out, bits(x))
		}
	}
	return out
}

// argument returns an argument for the elementary functions, as testdata/program.c does.
func argument(kind int, i, random uint64) float64 {
	switch kind {
	case 0: // poles and ends of domains
		return (float64(i) - 150) / 2
	case 1: // the extreme powers of two, with infinity and zero
		return math.Float64frombits((i+1900)<<52 ^ random>>63<<63)
	case 2:
		return math.Float64frombits(random)
	case 3: // subnormals
		return math.Float64frombits(random >> 12)
	}
	return math.Ldexp(float64(int64(random)>>11), 3*(kind-4)-52) // up to 1, 8, 64 and 512
}

func elementaryValues() (values []uint64) {
	for i := range uint64(threads) {
		e := engine.NewPhilox(11, i, 0)
		for kind := range kinds {
			var x [3]float64
			for k := range x {
				x[k] = argument(kind, i, e.Uint64())
			}
			called := callElementary(x)
			values = append(append(values, called...), make([]uint64, results-len(called))...)
		}
	}
	return values
}

// expected returns the lines that testdata/program.c should print.
func expected() []string {
	zipf := must(dist.NewZipf[int64](1e10, 0.99, 0))
	sobol := []*qmc.Sobol{
		must(qmc.NewSobol32(dims, 0, qmc.WithScramble(qmc.None))), must(qmc.NewSobol32(dims, 5, qmc.WithStream(6))),
		must(qmc.NewSobol64(dims, 5, qmc.WithStream(6), qmc.WithScramble(qmc.LMS))),
	}
	values := make([]uint64, threads*room)
	must(0, kernel.Run(parand.New(42), kernel.Threads(threads), func(t *kernel.Thread) {
		(&thread{t, sobol, values[t.Index*room:][:0:room]}).run(zipf)
	}))
	for set := range uint64(sets) {
		e := must(engine.NewMTGP32(9, set, 0))
		poisson := func() uint64 { return bits(dist.DrawPoisson[int64](&e, 30)) }
		for range rounds {
			for _, next := range []func() uint64{
				func() uint64 { return uint64(e.Uint32()) },
				func() uint64 { return bits(e.Float12()) },
				func() uint64 { return bits(dist.Draw(&e, zipf)) },
				func() uint64 { return poisson()<<48 | poisson()<<32 | poisson()<<16 | poisson() },
			} {
				for range threads {
					values = append(values, next())
				}
			}
		}
	}
	values = append(values, elementaryValues()...)
	lines := []string{"seed = 0 would give constant output, want any other", "zipf: s, want a finite number >= 0", "mtgp32: n, want 0 to 512"}
	return append(lines, strings.Fields(strings.Trim(fmt.Sprintf("%x", values), "[]"))...)
}
