package selfcheck

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/conformance"
)

// The seeds are fixed, so a right machine always gets the same p-values, which are far above this.
const leastPValue = 1e-6

func philox(seed, stream uint64) sequences.Settings {
	return sequences.Settings{Engine: string(parand.Philox), Seed: seed, Stream: stream, Dims: 1}
}

// fits tests each sampler against a law from mpmath.
func (c Checker) fits() Result {
	r, least := Result{Check: "fit to the exact law", Where: "cpu"}, 1.0
	all, err := conformance.Instances()
	instances := conformance.BySampler(conformance.Widest(all))
	for i := 0; i < len(instances) && err == nil; i++ {
		var p float64
		if p, err = c.fit(instances[i], uint64(i)); err == nil && p < leastPValue {
			err = fmt.Errorf("p = %.2g", p)
		}
		if least = min(least, p); err != nil {
			err = fmt.Errorf("%.60s: %w", instances[i].Name(), err)
		}
	}
	r.Detail, r.Failure = fmt.Sprintf("%d tests, least p = %.2g", len(instances), least), err
	return r
}

func (c Checker) fit(in conformance.Instance, seed uint64) (pValue float64, err error) {
	values, err := c.take(philox(seed, 0), in.Distribution, 0, 1<<19, nil)
	if err != nil {
		return 0, err
	}
	counts, err := in.Count(values)
	if err != nil {
		return 0, err
	}
	return conformance.ChiSquare(counts, in.Probabilities), nil
}

// correlations compares neighbouring streams and seeds, and children of Split, also shifted by one value.
func (c Checker) correlations() Result {
	const n = 1 << 18
	r := Result{Check: "correlation between streams", Where: "cpu"}
	uniform, _ := dist.NewUniform(0.0, 1)
	var samples [][]float64
	var all []sequences.Settings
	for i := range uint64(4) {
		child := parand.New(1).Split(i)
		all = append(all, philox(1, i), philox(2+i, 0), philox(child.Seed(), child.Stream()))
	}
	for _, s := range all {
		values, err := c.take(s, catalog.Erase(uniform), 0, n+1, nil)
		if err != nil {
			r.Failure = err
			return r
		}
		samples = append(samples, dtype.View[float64](values))
	}
	var pValues []float64
	for i, x := range samples {
		for j, y := range samples {
			for lag := range 2 {
				if lag == 0 && j <= i {
					continue
				}
				rho := stat.Correlation(x[:n], y[lag:][:n], nil)
				p := math.Erfc(math.Abs(rho) * math.Sqrt(n/2))
				if pValues = append(pValues, p); p < leastPValue || math.IsNaN(p) {
					r.Failure = fmt.Errorf("seed %d stream %d and seed %d stream %d have a correlation of %.2g", all[i].Seed, all[i].Stream, all[j].Seed, all[j].Stream, rho)
					return r
				}
			}
		}
	}
	r.Detail = fmt.Sprintf("%d pairs, least p = %.2g", len(pValues), slices.Min(pValues))
	return r
}
