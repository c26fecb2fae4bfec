package dist

import (
	"fmt"
	"math"
)

// covarianceSlack allows for the rounding in a correlation that was computed.
const covarianceSlack = 1e-10

// A factoring is a lower triangular L for which L·Lᵀ is a matrix with its rows and columns in the
// given order. Only the first rank columns count.
type factoring struct {
	factor [][]float64
	order  []int
	rank   int
}

// factorCovariance gives each coordinate its variance. If rounding has made the matrix indefinite,
// it weakens the correlations, by the first of the allowances that is enough.
func factorCovariance(cov []float64, dims int) (f factoring, err error) {
	allowances, err := checkCovariance(cov, dims)
	if err != nil {
		return f, err
	}
	sds := make([]float64, dims)
	for _, allowance := range allowances {
		for i := range sds {
			variance := max(cov[i*dims+i], 0)
			sds[i] = math.Sqrt(min(variance+allowance.on(variance), math.MaxFloat64))
		}
		if f, err = cholesky(cov, sds); err == nil {
			break
		}
	}
	for i, row := range f.factor {
		sd := math.Sqrt(max(cov[f.order[i]*(dims+1)], 0))
		for k := range row {
			row[k] = float64(row[k] * sd)
		}
	}
	return f, err
}

// An allowance is how much rounding may have taken from a variance.
type allowance struct {
	share      float64 // of the variance itself
	cancelled  float64 // by a subtraction from larger variances, as in a posterior
	besideMost float64 // the rounding of the largest variance
}

// on keeps cancellation to a small share, so that a mistake among small variances is not taken for it.
func (a allowance) on(variance float64) float64 {
	return max(float64(a.share*variance), min(a.cancelled, float64(1e-4*variance)), a.besideMost)
}

// allowancesFor lists them from none to the greatest.
func allowancesFor(dims, largestVariance float64) []allowance {
	share, cancelled := float64(dims*covarianceSlack), float64(5e-7*largestVariance)
	return []allowance{
		{}, {share: float64(1e-4 * share)}, {share: share}, {share: share, cancelled: cancelled},
		{share, cancelled, float64(dims * 0x1p-50 * largestVariance)},
	}
}

// cholesky factors the correlations that cov has with the given standard deviations, so that a small
// variance is not taken for rounding. It always takes the greatest pivot (Higham, "Analysis of
// the Cholesky decomposition of a semi-definite matrix", 1990).
func cholesky(cov, sds []float64) (factoring, error) {
	var factor [][]float64
	var order []int
	dims, rank := len(sds), 0
	left := make([]float64, dims) // of each variance
	for i := range dims {
		factor, order = append(factor, make([]float64, 0, dims)), append(order, i)
		if sds[i] > 0 {
			left[i] = 1
		}
	}
	unexplained := func(i, j int) (x float64) {
		if p, q := max(order[i], order[j]), min(order[i], order[j]); p == q {
			return left[i]
		} else if cov[p*dims+q] != 0 {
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
				return factoring{}, invalid("mvnormal", "cov", " is not positive semi-definite: no law has row %d beside the others", order[i])
			}
		}
	}
	return factoring{factor, order, rank}, nil
}

func checkCovariance(cov []float64, dims int) ([]allowance, error) {
	entryError := func(i, j int, allowed string) error {
		return invalid("mvnormal", "cov", "[%d][%d] = %v, want %s", i, j, cov[i*dims+j], allowed)
	}
	var largest float64
	for at, x := range cov {
		if i, j := at/dims, at%dims; !isFinite(x) {
			return nil, entryError(i, j, "a finite number")
		} else if i == j {
			largest = max(largest, x)
		}
	}
	allowances := allowancesFor(float64(dims), largest)
	greatest, roots := allowances[len(allowances)-1], make([]float64, dims)
	for i := range dims {
		variance := cov[i*dims+i]
		if variance < -greatest.besideMost {
			return nil, entryError(i, i, "a variance ≥ 0")
		}
		roots[i] = math.Sqrt(greatest.on(variance))
		for j := range i {
			if mirrored := cov[j*dims+i]; math.Abs(cov[i*dims+j]-mirrored) > roots[i]*roots[j] {
				return nil, entryError(i, j, fmt.Sprintf("%v, as in a symmetric matrix", mirrored))
			}
		}
	}
	return allowances, nil
}
