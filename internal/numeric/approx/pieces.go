package approx

import "math"

// pieceShift leaves the exponent and three more bits, so that a piece is an eighth of a binade.
const pieceShift = 49

// locatePiece returns the number of the piece that holds x, counted from the one
// that starts at low, and how far x is from the middle of its piece.
func locatePiece(x wide, low float64) (piece uint32, offset float64) {
	leading := math.Float64bits(x.hi) >> pieceShift
	middle := math.Float64frombits(leading<<pieceShift | 1<<(pieceShift-1))
	return uint32(leading - math.Float64bits(low)>>pieceShift), x.hi - middle + x.lo
}
