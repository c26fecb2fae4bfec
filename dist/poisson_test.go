package dist

import (
	"math"
	"testing"
)

func TestPoissonAgainstMpmath(t *testing.T) {
	for _, r := range reference().Poisson {
		got := must(NewPoisson[uint64](r.Lambda)).probability(r.K, 0)
		if !(math.Abs(got-r.P) <= 1e-12*r.P+0x1p-64) {
			t.Errorf("λ = %g: P(%d) = %.15g, want %.15g", r.Lambda, r.K, got, r.P)
		}
	}
}

// A rounded normal has no skew, and the textbook rejection method loses the
// variance and the low bits for huge λ. Bounds are 4.5 standard errors.
func TestPoissonMoments(t *testing.T) {
	const n = 1 << 23
	for _, lambda := range []float64{1000, 4001, 1e16, 1e18} {
		var mean, variance, skew, odd float64
		for _, k := range draw(must(NewPoisson[int64](lambda)), n) {
			z := float64(k-int64(lambda)) / math.Sqrt(lambda)
			mean, variance, skew, odd = mean+z, variance+z*z, skew+z*z*z-3*z, odd+float64(k&1)
		}
		for name, m := range map[string]struct{ sum, want, variance float64 }{
			"mean": {mean, 0, 1}, "variance": {variance, 1, 2}, "skewness": {skew, 1 / math.Sqrt(lambda), 6}, "odd share": {odd, 0.5, 0.25},
		} {
			if got := m.sum / n; math.Abs(got-m.want) > 4.5*math.Sqrt(m.variance/n) {
				t.Errorf("λ = %g: %s %.5f, want %.5f", lambda, name, got, m.want)
			}
		}
	}
}
