package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/simd"
)

// Sphere is the uniform distribution on the points of length 1.
//
// Method: normals, divided by their length.
type Sphere[T Float] struct {
	vector[*Sphere[T]]
	sampler sphere[T]
}

// NewSphere returns the distribution on the sphere in dims dimensions: 2 gives a circle.
//
//parand:distribution sphere dims
//parand:summary points of length 1
//parand:range length 1
//parand:method normals divided by their length
//parand:words 4 a point
//parand:bench dims=3
func NewSphere[T Float](dims int) (*Sphere[T], error) {
	if dims < 1 || dims > maxListLength {
		return nil, paramErrorGiven("sphere", "dims", dims, "1 to %d", maxListLength)
	}
	d := new(Sphere[T])
	d.dims = dims
	return finish(d, nil, "sphere dims=%v", dims)
}

func (d *Sphere[T]) traits() info { return info{Sampler: &d.sampler} }

func (d *Sphere[T]) point(dst []T, a, b uint64) { d.sampler.point(dst, a, b) }

// MapPoints implements [Vector].
func (d *Sphere[T]) MapPoints(dst []T, words []uint32) {
	mapByRows(dst, words, d.dims, d.fill, d.point)
}

func (d *Sphere[T]) fill(dst []T, words []uint32, rows []simd.Row) {
	rows = rows[:d.dims]
	normalRows[T](rows, words)
	var lengths simd.Row
	n := len(words) / 4
	for j := range rows {
		for i, z := range rows[j][:n] {
			lengths[i] += float64(z * z)
		}
	}
	for i, square := range lengths[:n] {
		lengths[i] = math.Sqrt(square)
	}
	for j := range rows {
		for i, z := range rows[j][:n] {
			dst[i*len(rows)+j] = T(z / lengths[i])
		}
	}
}

type sphere[T Float] struct{}

func (*sphere[T]) point(dst []T, a, b uint64) {
	bits, square := expansion{a: a, b: b}, 0.0
	for j := range dst {
		dst[j] = T(standardNormal(bits.next()))
		square += float64(float64(dst[j]) * float64(dst[j]))
	}
	length := math.Sqrt(square) // no normal is 0
	for j, z := range dst {
		dst[j] = T(float64(z) / length)
	}
}
