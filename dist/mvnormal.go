package dist

import (
	"fmt"
	"math"

	"github.com/parand-go/parand/internal/numeric/simd"
)

// MultivariateNormal is the normal distribution of points with a mean and a covariance.
//
// Method: standard normals times a Cholesky factor, summed in float64. Pivoting lets the
// covariance be singular.
type MultivariateNormal[T Float] struct {
	vector[*MultivariateNormal[T]]
	sampler multivariateNormal[T]
	given   correlation[T]
}

// NewMultivariateNormal returns the distribution for a mean and a covariance matrix, given row
// after row. It keeps no reference to either. The matrix must be symmetric and positive
// semi-definite, apart from rounding errors such as a computed posterior has. Each variance may be
// too small by any one of these amounts: dims·1e-10 times itself; 5e-7 times the largest variance,
// but at most 1e-4 times itself; or dims·2^-50 times the largest variance. The whole range must fit
// T.
//
//parand:distribution mvnormal mean cov
//parand:summary normal points; cov is the covariance, row after row
//parand:python multivariate_normal mean cov ~check_valid ~tol ~method
//parand:range points
//parand:method normals times a pivoted Cholesky factor
//parand:words 4 a point
//parand:limits cov is positive semi-definite, up to rounding errors relative to each variance or to the largest
//parand:numpy `multivariate_normal`
//parand:gonum `Normal`
//parand:bench mean=0,0 cov=2,1,1,2
func NewMultivariateNormal[T Float](mean, cov []float64) (*MultivariateNormal[T], error) {
	dims := len(mean)
	if err := checkLength("mvnormal", "mean", dims); err != nil {
		return nil, err
	}
	if int64(len(cov)) != int64(dims)*int64(dims) {
		return nil, invalid("mvnormal", "cov", " has %d entries, want %d rows of %[2]d, as mean has", len(cov), dims)
	}
	f, err := factorCovariance(cov, dims)
	if err != nil {
		return nil, err
	}
	s := multivariateNormal[T]{rank: f.rank}
	for i, coordinate := range f.order {
		row, reach := f.factor[i][:min(i+1, f.rank)], math.Abs(mean[coordinate])
		for _, x := range row {
			reach = math.FMA(math.Abs(x), normalEnd64+0.001, reach)
		}
		if !(reach <= finite[T]().most) {
			return nil, errorAt("mvnormal", "mean", coordinate, mean[coordinate], fmt.Sprintf("a number whose tails fit a %T", T(0)))
		}
		s.rows = append(s.rows, factorRow{mean[coordinate] + 0, coordinate, len(s.factors)})
		s.factors = append(append(s.factors, row...), make([]float64, -len(row)&(rowPadding-1))...)
	}
	d := &MultivariateNormal[T]{sampler: s, given: correlation[T]{s, swapsOf(f.order)}}
	d.dims = dims
	return finish(d, nil, "mvnormal mean=%v cov=%v", listed(mean), listed(cov))
}

func (d *MultivariateNormal[T]) traits() info {
	return info{Sampler: &d.sampler, Correlation: &d.given}
}

func (d *MultivariateNormal[T]) point(dst []T, a, b uint64) { d.sampler.point(dst, a, b) }

// MapPoints implements [Vector].
func (d *MultivariateNormal[T]) MapPoints(dst []T, words []uint32) {
	mapByRows(dst, words, d.dims, d.sampler.fill, d.point)
}

// Row i of the factor has min(i+1, rank) entries, padded with zeros to a multiple of rowPadding.
type multivariateNormal[T Float] struct {
	rows    []factorRow
	factors []float64
	rank    int
}

type factorRow struct {
	mean              float64 // not −0, which a padding zero would change
	coordinate, start int
}

func (s *multivariateNormal[T]) point(dst []T, a, b uint64) {
	bits := expansion{a: a, b: b}
	for j := range s.rank {
		dst[s.rows[j].coordinate] = T(standardNormal(bits.next()))
	}
	s.combine(dst)
}

// combine takes normal j in the place of row j. Working up from the last row leaves each
// there until no row needs it.
func (s *multivariateNormal[T]) combine(dst []T) {
	for i := len(s.rows) - 1; i >= 0; i-- {
		row := s.rows[i]
		sum := row.mean
		for j := range min(i+1, s.rank) {
			sum = math.FMA(s.factors[row.start+j], float64(dst[s.rows[j].coordinate]), sum)
		}
		dst[row.coordinate] = T(sum)
	}
}

func (s *multivariateNormal[T]) fill(dst []T, words []uint32, normals []simd.Row) {
	normalRows[T](normals[:s.rank], words)
	s.combineRows(dst, len(words)/4, normals)
}

// combineRows is combine for n points.
func (s *multivariateNormal[T]) combineRows(dst []T, n int, normals []simd.Row) {
	clear(normals[s.rank:][:rowPadding])
	var sums simd.Row
	for i, row := range s.rows {
		for p := range n {
			sums[p] = row.mean
		}
		length, done := min(i+1, s.rank), 0
		for j := 0; j < length; j += rowPadding {
			done = simd.AddProducts(&sums, n, (*[8]simd.Row)(normals[j:]), (*[8]float64)(s.factors[row.start+j:]))
		}
		for j := 0; done < n && j < length; j++ {
			for p := done; p < n; p++ {
				sums[p] = math.FMA(s.factors[row.start+j], normals[j][p], sums[p])
			}
		}
		for p, sum := range sums[:n] {
			dst[p*len(s.rows)+row.coordinate] = T(sum)
		}
	}
}
