package dist

import (
	"fmt"

	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// polynomials is a quantile function in pieces, from package inversion.
//
//parand:sampler tuned
type polynomials struct {
	limits
	index  cumulativeTable
	pieces []inversion.Piece
}

func newPolynomials(l limits, t inversion.Table) polynomials {
	return polynomials{l, newCumulativeTable(0, t.Words, t.Occupied), t.Pieces}
}

func tabulate(l limits, curves []inversion.Curve) (polynomials, error) {
	table, err := inversion.Build(nil, curves...)
	if err != nil {
		return polynomials{}, err
	}
	return newPolynomials(l, table), nil
}

func (s *polynomials) sample(w uint64) float64 { return s.clamp(s.pieces[s.index.sample(w)].At(w)) }

func (s *polynomials) sampleEach(dst []float64, words []uint32) {
	rows := as[uint64](dst)
	s.index.fill(rows, words)
	for i := simd.Pieces(dst, words, &s.pieces[0].Start, s.least, s.most); i < len(dst); i++ {
		dst[i] = s.clamp(s.pieces[rows[i]].At(word64(words, i)))
	}
}

//parand:sampler tuned
type polynomials32 struct{ wide polynomials }

func (s *polynomials32) sample(w uint64) float32 { return float32(s.wide.sample(w)) } //nolint:unused // genkernels translates it

// A tabulated is a distribution D whose sampler is a table of polynomials.
type tabulated[T Float, D any] struct {
	inverted[T, D, polynomials, *polynomials]
}

func (d *tabulated[T, D]) traits() info {
	if sizeOf[T]() == 4 {
		return info{Sampler: &polynomials32{d.sampler}, HasTable: true}
	}
	return info{Sampler: &d.sampler, HasTable: true}
}

// A tableInverse is the inverse of a distribution that has no formula for its quantile.
type tableInverse[T Float] struct {
	tabulated[T, *tableInverse[T]]
	deferred
}

// byTable is embedded in such a distribution.
type byTable[T Float] = lazy[T, tableInverse[T], *tableInverse[T]]

// newTableInverse asks for the curves on first use, unless the limits leave one value.
func newTableInverse[T Float](of fmt.Stringer, l limits, curves func() []inversion.Curve) *tableInverse[T] {
	d := new(tableInverse[T])
	d.build = func() (err error) {
		law := []inversion.Curve{inversion.Point(l.least, 1)}
		if l.least < l.most {
			law = curves()
		}
		d.sampler, err = tabulate(l, law)
		return finishInverse(d, of, err)
	}
	return d
}
