package qmc_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/qmc"
)

// The largest variance comes last, and the covariance has rank 3.
var (
	means      = []float64{1, -2, 0, 5}
	covariance = []float64{1, 1, 0.5, 2, 1, 2, 0, 3, 0.5, 0, 4, 0.5, 2, 3, 0.5, 5}
)

// Pseudo-random points would be off by 1/256 of a standard deviation.
func TestVectorsHaveTheirMoments(t *testing.T) {
	const n, dims = 1 << 16, 4
	xs := make([]float64, n*dims)
	check(qmc.FillVectors(must(qmc.NewSobol32(dims, 1)), xs, must(dist.NewMultivariateNormal[float64](means, covariance))))
	for i := range dims {
		for j := range dims {
			var mean, product float64
			for point := range slices.Chunk(xs, dims) {
				mean += point[i] / n
				product += (point[i] - means[i]) * (point[j] - means[j]) / n
			}
			if math.Abs(mean-means[i]) > 1e-4 || math.Abs(product-covariance[i*dims+j]) > 1e-3 {
				t.Errorf("coordinates %d and %d: mean %g, covariance %g", i, j, mean, product)
			}
		}
	}
}

func TestVectorsAreCorrelatedNormals(t *testing.T) {
	const n, dims = 1003, 12
	d, got := must(dist.NewMultivariateNormal[float32](means, covariance)), make([]float32, n*dims)
	check(qmc.FillVectors(must(qmc.NewSobol64(dims, 1)), got, d))
	want := points(must(qmc.NewSobol64(dims, 1)), n, must(dist.NewNormal[float32](0, 1)))
	for point := range slices.Chunk(want, d.Dims()) {
		first := point[0]
		if d.Correlate(point); point[0] != 1+first {
			t.Fatalf("the first normal, %v, gives the first coordinate %v", first, point[0])
		}
	}
	if !slices.Equal(got, want) {
		t.Error("a fill differs from its points one at a time")
	}
	s := must(qmc.NewSobol32(6, 1))
	if err := qmc.FillVectors(s, got[:12], d); !strings.Contains(fmt.Sprint(err), "a multiple of the distribution's 4") || s.Position() != 0 {
		t.Errorf("6 dimensions give error %v at position %d", err, s.Position())
	}
}
