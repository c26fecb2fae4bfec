package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/pmath"
)

// StudentT is the distribution of a standard normal divided by the square root of an independent
// chi-square divided by its degrees of freedom.
//
// Method: the definition, with two words for the normal and two for the chi-square.
type StudentT[T Float] struct {
	compound[T, *StudentT[T], student, *student]
}

// NewStudentT returns Student's t distribution with df degrees of freedom. For +Inf that is the standard normal.
//
//parand:distribution t df
//parand:summary Student's t
//parand:python standard_t df
//parand:range any
//parand:method a normal and a gamma
//parand:words 4
//parand:numpy `standard_t`
//parand:gonum `StudentsT`
//parand:also student
//parand:try s
//parand:bench df=5
func NewStudentT[T Float](df T) (*StudentT[T], error) {
	d := new(StudentT[T])
	err := d.init(df)
	d.inverse = newTableInverse[T](d, d.sampler.limits, func() []inversion.Curve { return studentCurves(min(float64(df), maxShape)) })
	return finish(d, err, "t df=%v", df)
}

// DrawStudentT draws one value of the distribution that [NewStudentT] returns.
// It panics if a parameter is bad.
func DrawStudentT[T Float, S Source](source S, df T) T {
	var d StudentT[T]
	check(d.init(df))
	return T(d.sampler.sample(take(source, 4)))
}

func (d *StudentT[T]) init(df T) error {
	shape := float64(0.5 * min(float64(df), maxShape)) // the greatest already gives the normal itself
	d.sampler = student{finite[T](), newGammaCore(shape), shape}
	if !isShape(float64(df)) && !(float64(df) > math.MaxFloat64) {
		return paramError("t", "df", df, shapeRange+", or +Inf")
	}
	return nil
}

// studentCurves takes the value √df·sinh s, whose density is cosh(s)^−df.
func studentCurves(df float64) []inversion.Curve {
	root := math.Sqrt(df)
	return []inversion.Curve{inversion.Bell{
		LogDensity: func(s float64) float64 {
			if math.Abs(s) > 20 {
				return float64(-df * (math.Abs(s) - math.Ln2))
			}
			half := pmath.Sinh(halved(s))
			return float64(-df * pmath.Log1p(float64(2*half*half)))
		},
		Value: func(s float64) inversion.Value {
			if math.Abs(s) > 20 {
				return inversion.Value{Offset: math.Copysign(timesExp(halved(root), math.Abs(s)), s)}
			}
			return inversion.Value{Offset: float64(root * pmath.Sinh(s))}
		},
		Width: min(1, 1/root),
	}.Curve()}
}

//parand:sampler unfused
type student struct {
	limits
	core  gammaCore
	shape float64
}

func (s *student) sample(a, b uint64) float64 { return s.finish(s.core.raised(b), a, b) }

//simd:each
func (s *student) finish(raised float64, a, b uint64) float64 {
	t := float64(standardNormal(a) * math.Sqrt(s.shape/raised))
	if s.core.isSmall() {
		t = timesExp(t, float64(0.5*s.core.drop(b)))
	}
	return s.clamp(t)
}

func (s *student) sampleEach(dst []float64, words []uint32) {
	var a, b wordBatch
	split(&a, &b, words, len(dst))
	s.core.fillRaised(dst, b[:])
	s.finishEach(dst, dst, words)
}
