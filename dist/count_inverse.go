package dist

import (
	"fmt"
	"math"
	"slices"

	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/pmath"
)

// A countLaw is a law on the integers from least to most, which has one peak.
type countLaw struct {
	// logMass is the logarithm of a multiple of the probability of k + beyond, and is smooth between the integers.
	logMass           func(k int64, beyond float64) float64
	least, mode, most int64
	// rest is the mass past most, as a multiple of most's own.
	rest float64
}

func certain(k int64) countLaw {
	return countLaw{logMass: func(int64, float64) float64 { return 0 }, least: k, mode: k, most: k}
}

// Up to listedCounts values each get an entry. A law with more gets headCounts entries, and is smooth past those.
const listedCounts, headCounts = 1 << 15, 1 << 12

// reach returns how far from the mode, up to a limit, any mass can show.
func (l *countLaw) reach(side, limit int64, top float64) int64 {
	for distance := int64(1); distance > 0 && distance < limit; distance += distance {
		if l.logMass(l.mode+side*distance, 0)+pmath.Log(float64(distance)) < top+inversion.Negligible {
			return distance
		}
	}
	return limit
}

func (l *countLaw) quantile(most uint64) (countQuantile, error) {
	top := l.logMass(l.mode, 0)
	first, last := l.mode-l.reach(-1, l.mode-l.least, top), l.mode+l.reach(1, l.most-l.mode, top)
	mass := func(k int64, beyond float64) float64 { return pmath.Exp(l.logMass(k, beyond) - top) }
	atoms := make([]float64, min(last-first, listedCounts)+1)
	var curves []inversion.Curve
	if last-first > listedCounts {
		atoms = atoms[:headCounts]
		curves = append(curves, smoothed(mass, first+headCounts, last))
		if last == l.most {
			curves = append(curves, inversion.Point(0x1p63, float64(l.rest*mass(last, 0))))
		}
	}
	for i := range atoms {
		atoms[i] = mass(first+int64(i), 0)
	}
	t, err := inversion.Build(atoms, curves...)
	if err != nil {
		return countQuantile{}, err
	}
	return countQuantile{newCumulativeTable(uint64(first), t.Words, t.Occupied), t.Pieces, uint64(first) + uint64(len(atoms)), min(most, uint64(last))}, nil
}

// smoothed returns a density whose integral from j to j+1 is the mass of first+j. The second difference
// corrects the midpoint rule. What it leaves is below 1e-13, since the mass changes over hundreds of values.
func smoothed(mass func(k int64, beyond float64) float64, first, last int64) inversion.Curve {
	end := float64(last-first) + 1
	edges := []float64{0, end}
	for x := float64(headCounts); x < end; x += x {
		edges = append(edges, x)
	}
	for i := 1.0; i < 16; i++ {
		edges = append(edges, float64(end*i/16))
	}
	slices.Sort(edges)
	return inversion.Curve{Edges: edges, Density: func(x float64) float64 {
		middle := mass(first, x-0.5)
		return max(math.FMA(mass(first, x-1.5)-middle+(mass(first, x+0.5)-middle), -1.0/24, middle), 0)
	}}
}

// A countQuantile searches for an entry. From smooth on, entries are pieces that give the distance from that value.
//
//parand:sampler unfused
type countQuantile struct {
	index        cumulativeTable
	pieces       []inversion.Piece
	smooth, most uint64
}

func (s *countQuantile) sample(w uint64) uint64 { return s.finish(s.index.sample(w), w) }

func (s *countQuantile) sampleEach(dst []uint64, words []uint32) {
	s.index.fill(dst, words)
	for i, k := range dst {
		if k >= min(s.smooth, s.most) {
			dst[i] = s.finish(k, word64(words, i))
		}
	}
}

func (s *countQuantile) finish(k, w uint64) uint64 {
	if k >= s.smooth {
		distance := s.pieces[k-s.smooth].At(w)
		if distance >= 0x1p63 {
			return s.most
		}
		k = s.smooth + uint64(int64(distance))
	}
	return min(k, s.most)
}

// A countInverse is the monotone form of a distribution of integers.
type countInverse[T Integer] struct {
	builtin[*countInverse[T]]
	deferred
	sampler countQuantile
}

// bySearch is embedded in such a distribution.
type bySearch[T Integer] = lazy[T, countInverse[T], *countInverse[T]]

func newCountInverse[T Integer](of fmt.Stringer, law func() countLaw) *countInverse[T] {
	d := new(countInverse[T])
	d.build = func() (err error) {
		l := law()
		d.sampler, err = l.quantile(largest[T]())
		return finishInverse(d, of, err)
	}
	return d
}

func (d *countInverse[T]) traits() info {
	if s := &d.sampler; s.index.sample(math.MaxUint64) <= min(s.most, s.smooth-1) {
		return info{Sampler: s, Faster: &s.index, HasTable: true}
	}
	return info{Sampler: &d.sampler, HasTable: true}
}

func (*countInverse[T]) wordsToDraw() int      { return 2 }
func (d *countInverse[T]) quantile(u uint64) T { return T(d.sampler.sample(u)) }

func (d *countInverse[T]) Map(dst []T, words []uint32) {
	for i := mapIntegers(dst, words, 2, d.sampler.sampleEach); i < len(dst); i++ {
		dst[i] = d.quantile(word64(words, i))
	}
}
