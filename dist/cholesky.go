package dist

import (
	"fmt"
	"math"
)

// covarianceSlack allows for the rounding in a covariance that was computed.
const covarianceSlack = 1e-10

// cholesky returns a lower triangular L for which L·Lᵀ is cov with its rows and columns in the
// given order. Only the first rank columns count. It works on the correlations, so that a small
// variance is not taken for rounding, and always takes the greatest pivot (Higham, "Analysis of
// the Cholesky decomposition of a semi-definite matrix", 1990).
func cholesky(cov []float64, dims int) (factor [][]float64, order []int, rank int, err error) {
	sds, err := checkCovariance(cov, dims)
	if err != nil {
		return nil, nil, 0, err
	}
	left := make([]float64, dims) // of each variance
	for i := range dims {
		factor, order = append(factor, make([]float64, 0, dims)), append(order, i)
		if sds[i] > 0 {
			left[i] = 1
		}
	}
	unexplained := func(i, j int) (x float64) {
		if p, q := max(order[i], order[j]), min(order[i], order[j]); cov[p*dims+q] != 0 {
			x = cov[p*dims+q] / sds[p] / sds[q]
		}
		for k, entry := range factor[j][:rank] {
			x = math.FMA(-factor[i][k], entry, x)
		}
		return x
	}
	for noise := float64(float64(dims) * 0x1p-51); rank < dims; rank++ {
		pivot := rank
		for i := rank; i < dims; i++ {
			if left[i] > left[pivot] {
				pivot = i
			}
		}
		if !(left[pivot] > noise) {
			break
		}
		order[rank], order[pivot] = order[pivot], order[rank]
		factor[rank], factor[pivot] = factor[pivot], factor[rank]
		left[rank], left[pivot] = left[pivot], left[rank]
		root := math.Sqrt(left[rank])
		factor[rank] = append(factor[rank], root)
		for i := rank + 1; i < dims; i++ {
			entry := unexplained(i, rank) / root
			factor[i], left[i] = append(factor[i], entry), math.FMA(-entry, entry, left[i])
		}
	}
	for i := rank; i < dims; i++ {
		for j := rank; j <= i; j++ {
			if !(math.Abs(unexplained(i, j)) <= covarianceSlack) {
				return nil, nil, 0, fmt.Errorf("mvnormal: cov is not positive semi-definite: no law has row %d beside the others", order[i])
			}
		}
	}
	for i, row := range factor {
		for k := range row {
			row[k] = float64(row[k] * sds[order[i]])
		}
	}
	return factor, order, rank, nil
}

// checkCovariance returns the standard deviations.
func checkCovariance(cov []float64, dims int) (sds []float64, err error) {
	entryError := func(i, j int, allowed string) error {
		return paramError("mvnormal", fmt.Sprintf("cov[%d][%d]", i, j), cov[i*dims+j], allowed)
	}
	for at, x := range cov {
		if i, j := at/dims, at%dims; !isFinite(x) {
			return nil, entryError(i, j, "a finite number")
		} else if i == j && x < 0 {
			return nil, entryError(i, j, "a variance ≥ 0")
		} else if i == j {
			sds = append(sds, math.Sqrt(x))
		}
	}
	for i := range dims {
		for j := range i {
			if mirrored := cov[j*dims+i]; math.Abs(cov[i*dims+j]-mirrored) > covarianceSlack*sds[i]*sds[j] {
				return nil, entryError(i, j, fmt.Sprintf("%v, as in a symmetric matrix", mirrored))
			}
		}
	}
	return sds, nil
}
