package dist

import (
	"fmt"
	"slices"
	"sync"

	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// A Vector turns uniformly random words into points of several values. Programs may implement it
// for use on the CPU.
//
// The vectors of this package take four words for each point and derive more bits from them, so
// that a point's place in the stream does not depend on its length.
type Vector[T Number] interface {
	// Dims returns how many values a point has, and Words how many words make one.
	// Each is at least 1, and always the same.
	Dims() int
	Words() int

	// MapPoints sets point i, which is dst[i*Dims():(i+1)*Dims()], under the rules of a
	// [Distribution]'s Map.
	MapPoints(dst []T, words []uint32)
}

// DrawableVector is satisfied by each [Vector] D of this package whose values are T.
type DrawableVector[T Number, D any] interface {
	Vector[T]
	distinfo.Holder
	is(D)
	point(dst []T, a, b uint64)
}

// DrawVector sets dst to the point of d for the next four words of source. It panics unless dst has
// length d.Dims().
func DrawVector[T Number, S Source, D DrawableVector[T, D]](source S, dst []T, d D) {
	if d.Words() == 0 {
		panic(errNotBuilt)
	}
	if len(dst) != d.Dims() {
		panic(fmt.Errorf("dist: the slice has length %d, want the point's %d", len(dst), d.Dims()))
	}
	a, b := take(source, 4)
	d.point(dst, a, b)
}

// vector is the part that the vectors D of this package share. Their samplers have a method
// point in place of sample.
type vector[D any] struct {
	builtin[D]
	dims int
}

// Dims returns how many values a point has.
func (v *vector[D]) Dims() int { return v.dims }

func (*vector[D]) wordsToDraw() int { return 4 }

// An expansion gives 64 bits for each coordinate of a point.
type expansion struct {
	a, b, spare uint64
	taken       uint32
}

func (e *expansion) next() (w uint64) {
	if w = e.spare; e.taken&1 == 0 {
		w, e.spare = philox.Retry(e.a, e.b, e.taken>>1)
	}
	e.taken++
	return w
}

// byCoordinate calls fill with the words of an expansion, for each coordinate of n points.
func byCoordinate(dims, n int, words []uint32, fill func(coordinate int, words []uint32)) {
	pooled := expansions.Get().(*[2]wordBatch)
	defer expansions.Put(pooled)
	for j := range dims {
		if j&1 == 0 {
			retries(&pooled[0], &pooled[1], words, n, uint32(j>>1))
		}
		fill(j, pooled[j&1][:2*n])
	}
}

var (
	expansions = sync.Pool{New: func() any { return new([2]wordBatch) }}
	rowSets    = sync.Pool{New: func() any { return new([]simd.Row) }}
)

// mapByRows gives fill a group of points at a time, and one the rest.
func mapByRows[T Number](dst []T, words []uint32, dims int, fill func(dst []T, words []uint32, rows []simd.Row), one func(dst []T, a, b uint64)) {
	done := byRows(len(dst)/dims, dims, func(at, n int, rows []simd.Row) { fill(dst[at*dims:(at+n)*dims], words[4*at:4*(at+n)], rows) })
	mapEachPoint(dst[done*dims:], words[4*done:], dims, one)
}

// byRows covers the leading points in groups, and returns their number. A group gets a row of scratch for each
// coordinate and rowPadding more. Too few or too long points are not worth that.
func byRows(points, dims int, fill func(at, n int, rows []simd.Row)) (done int) {
	const longest = 1 << 14
	if points < minBatch || dims > longest {
		return 0
	}
	pooled := rowSets.Get().(*[]simd.Row)
	defer rowSets.Put(pooled)
	*pooled = slices.Grow((*pooled)[:0], dims+rowPadding)[:dims+rowPadding]
	for points-done >= minBatch {
		n := min(points-done, len(simd.Row{}))
		fill(done, n, *pooled)
		done += n
	}
	return done
}

const rowPadding = 8

func mapEachPoint[T Number](dst []T, words []uint32, dims int, one func(dst []T, a, b uint64)) {
	for i := range len(dst) / dims {
		a, b := word128(words, i)
		one(dst[i*dims:(i+1)*dims], a, b)
	}
}

// normalRows sets each row to standard normals as T holds them.
func normalRows[T Float](rows []simd.Row, words []uint32) {
	n := len(words) / 4
	byCoordinate(len(rows), n, words, func(j int, words []uint32) {
		standardNormals(rows[j][:n], words)
		for i := 0; sizeOf[T]() == 4 && i < n; i++ {
			rows[j][i] = float64(T(rows[j][i]))
		}
	})
}
