// Package helper is what a kernel takes from another package.
package helper

// A Piece is a row of a table.
type Piece struct {
	Name   string
	Weight uint8
	Knots  []float32
}

// Pieces is a constant table with slices in it.
var Pieces = []Piece{{"a", 3, []float32{0.5, 1.5}}, 2: {Knots: []float32{2: -4}, Weight: 9}}

// Largest returns the largest of a slice that is not empty.
func Largest[T ~float32 | ~int16](values []T) T {
	largest := values[0]
	for _, v := range values {
		largest = max(largest, v)
	}
	return largest
}
