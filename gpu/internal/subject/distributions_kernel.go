package subject

import (
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/sample"
)

// Continuous draws with parameters of the thread's own.
//
//parand:kernel
func Continuous(t *kernel.Thread, rows []Row) {
	r, e, x := &rows[t.Index], &t.Rand, float64(t.Index%300)
	s := float64((x + 1) / 64)
	put(r, dist.DrawExponential(e, x+1))
	put(r, dist.DrawCauchy(e, 1, x))
	put(r, dist.DrawLaplace(e, 1, x))
	put(r, dist.DrawLogistic(e, 1, x))
	put(r, dist.DrawGumbel(e, 1, x))
	put(r, dist.DrawWeibull(e, s, 3))
	put(r, dist.DrawPareto(e, s, 3))
	put(r, dist.DrawLomax(e, s, 3))
	put(r, dist.DrawPower(e, s))
	put(r, dist.DrawTriangular(e, -1, x, 300))
	put(r, dist.DrawTruncatedNormal(e, 20, 8, x, x+s))
	put(r, dist.DrawGamma(e, s, 3))
	put(r, dist.DrawBeta(e, s, 0.5))
	put(r, dist.DrawStudentT(e, s))
	put(r, dist.DrawF(e, s, 5))
	put(r, dist.DrawNoncentralChiSquare(e, s, x))
	put(r, dist.DrawNoncentralF(e, 3, s, x))
	put(r, dist.DrawWald(e, 2, s))
	put(r, dist.DrawVonMises(e, x, s))
	put(r, dist.DrawChiSquare(e, s))
	put(r, dist.DrawRayleigh(e, s))
	put(r, dist.DrawExponential(e, float32(s)))
	put(r, dist.DrawGamma(e, float32(s), 3))
	put(r, dist.DrawBeta(e, float32(s), 3))
}

// Counts is Continuous for integers.
//
//parand:kernel
func Counts(t *kernel.Thread, rows []Row) {
	r, e, x := &rows[t.Index], &t.Rand, float64(t.Index%300)
	s, p, n := float64((x+1)/64), float64((x+1)/512), int64(1)<<(t.Index%60)
	put(r, dist.DrawZeta[int64](e, s+1))
	put(r, dist.DrawBernoulli[int64](e, p))
	put(r, dist.DrawBinomial[int64](e, n, p))
	put(r, dist.DrawGeometric[int64](e, p/(float64(x*x*x)+1)))
	put(r, dist.DrawNegativeBinomial[int64](e, s, p))
	put(r, dist.DrawHypergeometric[int64](e, n, 2*n, n))
	put(r, dist.DrawLogSeries[int64](e, p))
}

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
