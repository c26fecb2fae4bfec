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
