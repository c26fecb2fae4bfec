package main

import (
	"errors"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
)

// arrays has the inputs that the peers know by the same names, and room for outputs.
type arrays struct {
	g                                *parand.Generator
	means, chances, twenties, floats *gpu.Buffer[float32]
	thousands, counts                *gpu.Buffer[int32]
	flags                            *gpu.Buffer[uint8]
}

func filled[T dist.Number](b *bench, d dist.Distribution[T]) *gpu.Buffer[T] {
	buffer := report.Must(gpu.Alloc[T](b.device, lawValues))
	report.Check(gpu.Fill(parand.New(2), buffer, d))
	return buffer
}

func job(name string, run func(a *arrays) error, offers ...string) row {
	return row{name, offers, func(b *bench) (queue, free func() error) {
		unit, thousand := report.Must(dist.NewUniform[float32](0, 1)), report.Must(dist.NewIntClosed[int32](1000, 1000))
		a := &arrays{
			g: parand.New(1), means: filled(b, report.Must(dist.NewUniform[float32](1, 101))), chances: filled(b, unit),
			twenties: filled(b, report.Must(dist.NewNormal[float32](20, 0))), floats: filled(b, unit),
			thousands: filled(b, thousand), counts: filled(b, thousand), flags: filled(b, dist.NewBits[uint8]()),
		}
		return func() error { return run(a) }, func() error {
			return errors.Join(a.means.Close(), a.chances.Close(), a.twenties.Close(), a.floats.Close(), a.thousands.Close(), a.counts.Close(), a.flags.Close())
		}
	}}
}

// jobRows has what is no fill with fixed parameters.
var jobRows = []row{
	job("f32 `FillNormal`", func(a *arrays) error { return gpu.FillNormal(a.g, a.floats, a.means, a.chances) },
		"torch.addcmul(means, out.normal_(), chances, out=out)", "torch.normal(means, chances, out=out)", "cupy.random.normal(means, chances, None, dtype)"),
	job("f32 `FillGamma`, shapes of 20", func(a *arrays) error { return gpu.FillGamma(a.g, a.floats, a.twenties, a.means.Slice(0, 1)) },
		"torch._standard_gamma(twenties)", "jax.random.gamma(key, twenties, size, dtype)", "cupy.random.standard_gamma(twenties, None, dtype)"),
	job("i32 `FillPoisson`, means to 100", func(a *arrays) error { return gpu.FillPoisson(a.g, a.counts, a.means) },
		"torch.poisson(means)", "jax.random.poisson(key, means, size, dtype)", "cupy.random.poisson(means, None, dtype)"),
	job("i32 `FillBinomial`, n=1000", func(a *arrays) error { return gpu.FillBinomial(a.g, a.counts, a.thousands, a.chances) },
		"torch.binomial(thousands, chances)", "jax.random.binomial(key, thousands, chances, size, 'float32')", "cupy.random.binomial(thousands, chances, None, dtype)"),
	job("u8 `FillBernoulli`", func(a *arrays) error { return gpu.FillBernoulli(a.g, a.flags, a.chances) },
		"torch.Tensor.bernoulli_(out, chances)", "jax.random.bernoulli(key, chances)"),
	job("i32 `Choose`, all", func(a *arrays) error { return gpu.Choose(a.g, a.counts, lawValues) },
		"torch.randperm(n, dtype=dtype)", "jax.random.permutation(key, n)", "cupy.random.permutation(n)"),
	job("f32 `Shuffle`", func(a *arrays) error { return gpu.Shuffle(a.g, a.floats) },
		"torch.index_select(means, 0, torch.randperm(n, dtype=torch.int32))", "jax.random.permutation(key, means)", "cupy.random.permutation(means)"),
	job("f32 `ChooseWeighted` 1,000, for each weight", func(a *arrays) error { return gpu.ChooseWeighted(a.g, a.counts.Slice(0, 1000), a.means) },
		"torch.topk(out.exponential_().div_(means), 1000, largest=False)", "jax.random.choice(key, n, (1000,), False, means)"),
}
