package gpu_test

import (
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/sample"
)

func errorOf[T any](_ T, err error) error { return err }

// The bits of a count would read as a tiny float.
func TestHalvesAreNoIntegers(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		checkNoInteger[dist.Float16](t, device)
		checkNoInteger[dist.BFloat16](t, device)
	})
}

func checkNoInteger[T dist.Half](t *testing.T, device *gpu.Device) {
	t.Helper()
	g, out, p := parand.New(1), make([]T, 1), []float64{0.5}
	buffer, parameter := must(gpu.Alloc[T](device, 1)), must(gpu.Alloc[float64](device, 1))
	permutation := must(sample.NewPermutation(parand.New(1), 3))
	for i, err := range []error{
		errorOf(dist.NewInt[T](0, 3)), errorOf(dist.NewIntClosed[T](0, 3)),
		errorOf(dist.NewBinomial[T](3, 0.5)), errorOf(dist.NewDiscrete[T](p)), errorOf(dist.NewGeometric[T](0.5)),
		errorOf(dist.NewHypergeometric[T](3, 3, 2)), errorOf(dist.NewLogSeries[T](0.5)), errorOf(dist.NewMultinomial[T](3, p)),
		errorOf(dist.NewMultivariateHypergeometric[T]([]int64{3}, 2)), errorOf(dist.NewNegativeBinomial[T](3, 0.5)),
		errorOf(dist.NewPoisson[T](3)), errorOf(dist.NewZeta[T](30)), errorOf(dist.NewZipf[T](3, 1, 0)), errorOf(dist.NewZipfKeys[T](3, 1, 0, 7)),
		parand.FillPoisson(g, out, p), parand.FillBinomial(g, out, out, p),
		sample.FillPermutation(out, permutation, 0), sample.Choose(g, out, 3), sample.ChooseWeighted(g, out, p),
		gpu.FillPoisson(g, buffer, parameter), gpu.FillBinomial(g, buffer, buffer, parameter),
		gpu.FillPermutation(buffer, permutation, 0), gpu.Choose(g, buffer, 3), gpu.ChooseWeighted(g, buffer, parameter),
	} {
		if err == nil || !strings.Contains(err.Error(), "Float16 is a float, want an integer type") {
			t.Errorf("%T, call %d: error %v", T(0), i, err)
		}
	}
	if g.Position() != 0 {
		t.Errorf("the generator moved to %d", g.Position())
	}
}
