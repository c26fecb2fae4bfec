package dist

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// checkFactor wants each variance back, and each covariance within a share of its own scale or of the largest variance.
func checkFactor(t *testing.T, name string, cov []float64, ofOwn, ofLargest float64) {
	t.Helper()
	dims := int(math.Sqrt(float64(len(cov))))
	f, err := factorCovariance(cov, dims)
	if err != nil {
		t.Errorf("%s: %v", name, err)
		return
	}
	variance := func(i int) float64 { return max(cov[i*(dims+1)], 0) }
	var largest float64
	for i := range dims {
		largest = max(largest, variance(i))
	}
	for i, p := range f.order {
		for j, q := range f.order[:i+1] {
			var got float64
			for k := range min(j+1, f.rank) {
				got += f.factor[i][k] * f.factor[j][k]
			}
			want, tolerance := cov[p*dims+q], ofOwn*math.Sqrt(variance(p)*variance(q))+ofLargest*largest
			if p == q {
				want, tolerance = variance(p), 1e-10*variance(p)
			}
			if !(math.Abs(got-want) <= tolerance) {
				t.Errorf("%s: cov[%d][%d] comes out as %g, want %g", name, p, q, got, want)
				return
			}
		}
	}
}

func TestRoundedCovariancesAreTaken(t *testing.T) {
	const near, nearer = 0.99999999999, 0.999999999999999
	for _, cov := range [][]float64{
		{1, nearer, 1, nearer, 1, near, 1, near, 1},
		{1, 0, 0, -1e-17},
		{0, 1e-9, 1e-9, 1}, // the first is 1e-18, after 1 was added and taken away
		{1, 1e-17, -1e-17, 0},
	} {
		checkFactor(t, fmt.Sprint(cov), cov, 1e-9, 1e-9)
	}
	// Mending one block leaves the small variances of another alone.
	checkFactor(t, "mixed units", []float64{
		1e12, 0, 0, 0,
		0, -1e-5, 0, 0,
		0, 0, 4e-8, 1e-8,
		0, 0, 1e-8, 1e-8,
	}, 1e-12, 0)
}

func squaredExponential(xs, ys []float64, length float64) *mat.Dense {
	k := mat.NewDense(len(xs), len(ys), nil)
	k.Apply(func(i, j int, _ float64) float64 {
		z := (xs[i] - ys[j]) / length
		return math.Exp(-0.5 * z * z)
	}, k)
	return k
}

func evenPoints(n int) (xs []float64) {
	for i := range n {
		xs = append(xs, -5+10*float64(i)/float64(n-1))
	}
	return xs
}

func TestPosteriorsOfGaussianProcessesAreTaken(t *testing.T) {
	for _, length := range []float64{0.5, 1, 2} {
		for _, observations := range []int{5, 10, 20, 40} {
			for _, noise := range []float64{1e-2, 1e-4, 1e-6, 1e-8} {
				for _, points := range []int{50, 96} {
					seen, asked := evenPoints(observations), evenPoints(points)
					prior, across := squaredExponential(seen, seen, length), squaredExponential(seen, asked, length)
					for i := range seen {
						prior.Set(i, i, prior.At(i, i)+noise)
					}
					var solved, posterior mat.Dense
					if err := solved.Solve(prior, across); err != nil {
						t.Fatal(err)
					}
					posterior.Mul(across.T(), &solved)
					posterior.Sub(squaredExponential(asked, asked, length), &posterior)
					checkFactor(t, fmt.Sprint(length, observations, noise, points), posterior.RawMatrix().Data, 1e-4, 0)
				}
			}
		}
	}
}

func TestNoiseBesideTheLargestVarianceIsTaken(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		dims := 2 + r.IntN(12)
		root := mat.NewDense(dims, 1+r.IntN(dims), nil)
		root.Apply(func(i, _ int, _ float64) float64 { return r.NormFloat64() * math.Pow(0.1, float64(i)) }, root)
		var cov mat.Dense
		cov.Mul(root, root.T())
		largest := mat.Max(&cov)
		cov.Apply(func(_, _ int, x float64) float64 { return x + largest*0x1p-52*(2*r.Float64()-1) }, &cov)
		checkFactor(t, fmt.Sprint("trial ", trial), cov.RawMatrix().Data, 1e-4, 1e-7)
	}
}
