package curand

import (
	"errors"

	"github.com/parand-go/parand/qmc"
)

// sobol returns the points. cuRAND's 32-bit sequence starts again after 2^32 of them, and
// so does a 64-bit one whose vectors from the 32nd on are all the same.
func (s *sequence) sobol() (_ *qmc.Sobol, err error) {
	if s.points != nil {
		return s.points, nil
	}
	vectors, constants := s.vectors, s.constants
	if vectors == nil {
		vectors, constants = directions(s.typ.bits(), s.dims, s.typ.isScrambled())
	}
	wideVectors, wideConstants, shift := make([][]uint64, s.dims), make([]uint64, s.dims), 64-s.typ.bits()
	for dim := range wideVectors {
		wideConstants[dim] = constants[dim]<<shift | 1<<shift>>1 // the middle of a cell
		for k := range 64 {
			wideVectors[dim] = append(wideVectors[dim], vectors[dim][min(k, s.typ.bits()-1)]<<shift)
		}
	}
	s.points, err = qmc.NewSobol64(s.dims, 0, qmc.WithDirections(wideVectors, wideConstants), qmc.WithThreads(s.threads))
	return s.points, err
}

// fillPoints has fill take n values from the current point on.
func (s *sequence) fillPoints(n int, fill func(*qmc.Sobol) error) error {
	if n%s.dims != 0 {
		return fail(ErrLengthNotMultiple, "%d values in %d dimensions", n, s.dims)
	}
	points, err := s.sobol()
	if err != nil {
		return err
	}
	unused := 64 - s.typ.bits()
	points.Seek(s.point << unused >> unused)
	if err := fill(points); errors.Is(err, qmc.ErrExhausted) {
		return fail(ErrOutOfRange, "%w", err)
	} else if err != nil {
		return err
	}
	s.point = points.Position()
	return nil
}
