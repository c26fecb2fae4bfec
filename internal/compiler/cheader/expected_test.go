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
const threads, room, dims, sets, rounds = 300, 320, 40, 3, 5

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
	draw(t, must(dist.NewUniform(-1, float32(x))))
	draw(t, must(dist.NewUniform(-1, x)))
	draw(t, must(dist.NewInt(-5, int64(1)<<(i%60))))
	draw(t, must(dist.NewNormal(1, float32(x))))
	draw(t, must(dist.NewNormal(1, x)))
	draw(t, must(dist.NewLogNormal[float32](1, 0.5)))
	draw(t, must(dist.NewLogNormal(1, 0.5)))
	t.out = append(t.out, 0, bits(dist.DrawPoisson[int64](&t.Rand, x*x*x/64)))
	for _, s := range t.sobol {
		t.out = append(t.out, qmc.At(s, i, int(i%dims), must(dist.NewPoisson[uint64](x*x*x/64))))
	}
	t.out = append(t.out, 0, bits(dist.DrawZipf(&t.Rand, int64(1)<<(i%60), x/128, float64(i%3))), bits(dist.Draw(&t.Rand, zipf)))
	for range 4 {
		t.out = append(t.out, bits(dist.DrawPoisson[int64](&t.Rand, x)))
	}
	t.out = append(t.out, qmc.At(t.sobol[2], i<<40, int(i%dims), dist.NewBits[uint64]()))

	s, p, n := (x+1)/64, (x+1)/512, int64(1)<<(i%60)
	draw(t, must(dist.NewExponential[float32](float32(x)+1)))
	draw(t, must(dist.NewExponential(x+1)))
	draw(t, must(dist.NewCauchy[float32](1, float32(x))))
	draw(t, must(dist.NewCauchy(1, x)))
	draw(t, must(dist.NewLaplace[float32](1, float32(x))))
	draw(t, must(dist.NewLaplace(1, x)))
	draw(t, must(dist.NewLogistic[float32](1, float32(x))))
	draw(t, must(dist.NewLogistic(1, x)))
	draw(t, must(dist.NewGumbel[float32](1, float32(x))))
	draw(t, must(dist.NewGumbel(1, x)))
	draw(t, must(dist.NewWeibull[float32](float32(s), 3)))
	draw(t, must(dist.NewWeibull(s, 3)))
	draw(t, must(dist.NewPareto[float32](float32(s), 3)))
	draw(t, must(dist.NewPareto(s, 3)))
	draw(t, must(dist.NewLomax[float32](float32(s), 3)))
	draw(t, must(dist.NewLomax(s, 3)))
	draw(t, must(dist.NewPower[float32](float32(s))))
	draw(t, must(dist.NewPower(s)))
	draw(t, must(dist.NewTriangular[float32](-1, float32(x), 300)))
	draw(t, must(dist.NewTriangular(-1, x, 300)))
	only := func(values ...uint64) {
		for _, value := range values {
			t.out = append(t.out, 0, value)
		}
	}
	r, x32, s32 := &t.Rand, float32(x), float32(s)
	only(bits(dist.DrawTruncatedNormal(r, 20, 8, x32, x32+s32)), bits(dist.DrawTruncatedNormal(r, 20, 8, x, x+s)))
	only(bits(dist.DrawGamma(r, s32, 3)), bits(dist.DrawGamma(r, s, 3)))
	only(bits(dist.DrawBeta(r, s32, 0.5)), bits(dist.DrawBeta(r, s, 0.5)))
	only(bits(dist.DrawStudentT(r, s32)), bits(dist.DrawStudentT(r, s)))
	only(bits(dist.DrawF(r, s32, 5)), bits(dist.DrawF(r, s, 5)))
	only(bits(dist.DrawNoncentralChiSquare(r, s32, x32)), bits(dist.DrawNoncentralChiSquare(r, s, x)))
	only(bits(dist.DrawNoncentralF(r, 3, s32, x32)), bits(dist.DrawNoncentralF(r, 3, s, x)))
	only(bits(dist.DrawWald(r, 2, s32)), bits(dist.DrawWald(r, 2, s)))
	only(bits(dist.DrawVonMises(r, x32, s32)), bits(dist.DrawVonMises(r, x, s)))
	only(bits(dist.DrawZeta[int64](r, s+1)))
	only(bits(dist.DrawBernoulli[int64](r, p)))
	only(bits(dist.DrawBinomial[int64](r, n, p)))
	only(bits(dist.DrawGeometric[int64](r, p/(x*x*x+1))))
	only(bits(dist.DrawNegativeBinomial[int64](r, s, p)))
	only(bits(dist.DrawHypergeometric[int64](r, n, 2*n, n)))
	only(bits(dist.DrawLogSeries[int64](r, p)))
	only(bits(dist.Draw(r, must(dist.NewZipfKeys(n, 0.99, 0, i)))))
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
	lines := []string{"seed = 0 would give constant output, want any other", "zipf: s, want a finite number >= 0", "mtgp32: n, want 0 to 512"}
	return append(lines, strings.Fields(strings.Trim(fmt.Sprintf("%x", values), "[]"))...)
}
