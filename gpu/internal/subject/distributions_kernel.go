package subject

import (
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/sample"
)

// Tabled has what cannot be built in a kernel, and one of each way to embed a sampler.
type Tabled struct {
	Binomials      [2]*dist.Binomial[int64]
	Hypergeometric *dist.Hypergeometric[int32]
	Discrete       *dist.Discrete[uint8]
	Keys           *dist.ZipfKeys[int64]
	Cauchy         *dist.Cauchy[float32]
	Beta           *dist.Beta[float64]
	Uniform16      *dist.Uniform16[dist.Float16]
	Normal16       *dist.Normal16[dist.BFloat16]
	Permutation    *sample.Permutation

	Normals     *dist.MultivariateNormal[float32]
	Dirichlet   *dist.Dirichlet[float64]
	Sphere      *dist.Sphere[float64]
	Multinomial *dist.Multinomial[int64]
	Urn         *dist.MultivariateHypergeometric[int64]
}

// DrawTabled draws from each. Its vectors have three values.
//
//parand:kernel
func DrawTabled(t *kernel.Thread, rows []Row, b *Tabled) {
	r, e := &rows[t.Index], &t.Rand
	put(r, dist.Draw(e, b.Binomials[t.Index%2]))
	put(r, dist.Draw(e, b.Hypergeometric))
	put(r, dist.Draw(e, b.Discrete))
	put(r, dist.Quantile(b.Discrete, e.Uint64()))
	put(r, dist.Draw(e, b.Keys))
	put(r, b.Keys.Key(int64(t.Index)+1))
	put(r, dist.Draw(e, b.Cauchy))
	put(r, dist.Draw(e, b.Beta))
	put(r, dist.Draw(e, b.Uniform16).Float32())
	put(r, dist.Draw(e, b.Normal16).Float32())
	put(r, b.Permutation.At(t.Index))
	put(r, b.Permutation.Index(t.Index))
	putPoint(r, e, b.Normals)
	putPoint(r, e, b.Dirichlet)
	putPoint(r, e, b.Sphere)
	putPoint(r, e, b.Multinomial)
	putPoint(r, e, b.Urn)
}

func putPoint[T dist.Number, D dist.DrawableVector[T, D]](r *Row, e *kernel.Rand, d D) {
	var point [3]T
	dist.DrawVector(e, point[:], d)
	for _, x := range point {
		put(r, x)
	}
}

// Inverted has one of each kind of table of quantiles, and the user's own laws.
type Inverted struct {
	Beta      *dist.Beta[float32]
	Student   *dist.StudentT[float64]
	Binomial  *dist.Binomial[int64]
	Keys      *dist.ZipfKeys[int64]
	Weights   *dist.TruncatedNormal16[dist.BFloat16]
	Mask      *dist.Bernoulli[dist.Float16]
	Density   *dist.Density[float64]
	Piecewise *dist.Piecewise[float32]
	Empirical [2]*dist.Empirical[float64]
	Normals   *dist.MultivariateNormal[float64]
}

// DrawInverted draws from each, and takes a quantile of each. Its vector has three values.
//
//parand:kernel
func DrawInverted(t *kernel.Thread, rows []Row, b *Inverted) {
	r, e := &rows[t.Index], &t.Rand
	u := e.Uint64()>>(t.Index%64) ^ -(t.Index / 64 % 2) // both tails
	put(r, dist.Quantile(b.Beta, u))
	put(r, dist.Quantile(b.Student, u))
	put(r, dist.Quantile(b.Binomial, u))
	put(r, dist.Quantile(b.Keys, u))
	put(r, dist.Quantile(b.Weights, u).Float32())
	put(r, dist.Quantile(b.Density, u))
	put(r, dist.Quantile(b.Empirical[t.Index%2], u))
	put(r, dist.Draw(e, b.Weights).Float32())
	put(r, dist.Draw(e, b.Mask).Float32())
	put(r, dist.DrawBernoulli[float32](e, 0.5))
	put(r, dist.Draw(e, b.Density))
	put(r, dist.Draw(e, b.Piecewise))
	put(r, dist.Draw(e, b.Empirical[t.Index%2]))
	put(r, dist.ToFloat16(e.Float32()*1e5).Float32())
	point := [3]float64{e.Float64(), e.Float64(), e.Float64()}
	b.Normals.Correlate(point[:])
	for _, x := range point {
		put(r, x)
	}
}
