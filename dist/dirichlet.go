package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// Dirichlet is the distribution of shares x that add up to 1, with a density proportional
// to the product of x[i]^(alpha[i]−1).
//
// Method: values of [Gamma], divided by their sum. They are first scaled by way of
// logarithms, so that tiny shapes cannot make them all underflow.
//
// Range: each share is positive and at most 1, and their sum is 1 but for rounding. A shape of 0 gives a
// share of 0, as in NumPy, even if all are 0.
type Dirichlet[T Float] struct {
	vector[*Dirichlet[T]]
	sampler dirichlet[T]
}

// NewDirichlet returns the Dirichlet distribution with the shapes alpha. It keeps no reference to
// alpha.
//
//parand:distribution dirichlet alpha
//parand:summary shares that add up to 1
//parand:range shares that add up to 1
//parand:method gammas divided by their sum
//parand:words 4 a point
//parand:numpy `dirichlet`
//parand:gonum `Dirichlet`
//parand:bench alpha=2,2,2,2
func NewDirichlet[T Float](alpha []float64) (*Dirichlet[T], error) {
	if err := checkLength("dirichlet", "alpha", len(alpha)); err != nil {
		return nil, err
	}
	s, greatest := dirichlet[T]{cores: make([]gammaCore, len(alpha))}, 0.0
	for i, shape := range alpha {
		if isShape(shape) {
			s.cores[i], greatest = newGammaCore(shape), max(greatest, shape)
		} else if shape != 0 {
			return nil, errorAt("dirichlet", "alpha", i, shape, shapeOrZero)
		}
	}
	s.scale, s.allSmall = 1/max(greatest, 1), greatest < 1
	d := &Dirichlet[T]{sampler: s}
	d.dims = len(alpha)
	return finish(d, nil, "dirichlet alpha=%v", listed(alpha))
}

func (d *Dirichlet[T]) traits() info { return info{Sampler: &d.sampler} }

func (d *Dirichlet[T]) point(dst []T, a, b uint64) { d.sampler.point(dst, a, b) }

// MapPoints implements [Vector].
func (d *Dirichlet[T]) MapPoints(dst []T, words []uint32) {
	mapByRows(dst, words, d.dims, d.sampler.fill, d.point)
}

type dirichlet[T Float] struct {
	cores    []gammaCore // zero for a shape of 0
	scale    float64     // keeps a gamma within T
	allSmall bool        // so the least drop is not 0
}

func (g *gammaCore) isAbsent() bool { return g.d == 0 }

//simd:each
func (l *limits) share(part, sum float64) float64 { return l.clamp(part / sum) }

func (s *dirichlet[T]) point(dst []T, a, b uint64) {
	least, sum := 0.0, 0.0
	if s.allSmall {
		bits := expansion{a: a, b: b}
		least = math.MaxFloat64
		for j := range dst {
			if w := bits.next(); !s.cores[j].isAbsent() {
				least = approx.Clamp(s.cores[j].drop(w), 0, least)
			}
		}
	}
	bits := expansion{a: a, b: b}
	for j := range dst {
		core, w := s.cores[j], bits.next()
		var x float64
		if !core.isAbsent() {
			x = float64(core.raised(w) * s.scale)
		}
		if core.isSmall() {
			x = timesExp(x, least-core.drop(w))
		}
		dst[j] = T(x)
		sum += float64(dst[j])
	}
	unit := limits{positive[T]().least, 1}
	for j, part := range dst {
		if !s.cores[j].isAbsent() {
			dst[j] = T(unit.share(float64(part), sum))
		}
	}
}

func (s *dirichlet[T]) fill(dst []T, words []uint32, rows []simd.Row) {
	var least, sums simd.Row
	n, dims := len(words)/4, len(s.cores)
	raised := rows[dims][:n]
	for i := 0; s.allSmall && i < n; i++ {
		least[i] = math.MaxFloat64
	}
	if s.allSmall {
		byCoordinate(dims, n, words, func(j int, words []uint32) {
			if s.cores[j].isAbsent() {
				return
			}
			s.cores[j].dropEach(rows[j][:n], words)
			for i, drop := range rows[j][:n] {
				least[i] = math.Float64frombits(min(math.Float64bits(least[i]), math.Float64bits(drop))) // none is negative
			}
		})
	}
	byCoordinate(dims, n, words, func(j int, words []uint32) {
		core, drops := &s.cores[j], rows[j][:n]
		if core.isAbsent() {
			return
		}
		core.fillRaised(raised, words)
		for i, x := range raised {
			raised[i] = float64(x * s.scale)
		}
		if core.isSmall() {
			if !s.allSmall {
				core.dropEach(drops, words)
			}
			for i, drop := range drops {
				drops[i] = least[i] - drop
			}
			timesExpEach(raised, raised, drops)
		}
		for i, x := range raised {
			rows[j][i] = float64(T(x))
			sums[i] += float64(T(x))
		}
	})
	unit := limits{positive[T]().least, 1}
	for j := range dims {
		if s.cores[j].isAbsent() {
			clear(raised)
		} else {
			unit.shareEach(raised, rows[j][:], sums[:])
		}
		for i, x := range raised {
			dst[i*dims+j] = T(x)
		}
	}
}
