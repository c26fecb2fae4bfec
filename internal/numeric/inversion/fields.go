package inversion

import (
	"math"
	"slices"
)

const fieldsEach = 4 + degree + 1

// AppendFields appends the numbers of the pieces, in the order of their declaration. docs/values.md fixes this format.
func AppendFields(fields []uint64, pieces []Piece) []uint64 {
	for _, p := range pieces {
		fields = append(fields, p.Start, p.Shift, math.Float64bits(p.Base), math.Float64bits(p.Width))
		for _, term := range p.Terms {
			fields = append(fields, math.Float64bits(term))
		}
	}
	return fields
}

// FromFields undoes AppendFields. It reports whether the pieces cover all words, with values that never decrease.
func FromFields(fields []uint64) (t Table, isSound bool) {
	if len(fields) == 0 || len(fields)%fieldsEach != 0 || fields[0] != 0 {
		return t, false
	}
	for f := range slices.Chunk(fields, fieldsEach) {
		p := Piece{Start: f[0], Shift: f[1], Base: math.Float64frombits(f[2]), Width: math.Float64frombits(f[3])}
		for i := range p.Terms {
			p.Terms[i] = math.Float64frombits(f[4+i])
		}
		t.Pieces = append(t.Pieces, p)
	}
	greatest := -math.MaxFloat64
	for i, p := range t.Pieces {
		last := t.Pieces[(i+1)%len(t.Pieces)].Start - 1
		if last < p.Start || i+1 < len(t.Pieces) && last == math.MaxUint64 || !p.risesTo(last) || p.At(p.Start) < greatest {
			return Table{}, false
		}
		t.Words, greatest = append(t.Words, last-p.Start+1), p.At(last)
	}
	return t, true
}

func (p *Piece) risesTo(last uint64) bool {
	isLine := [degree - 1]float64(p.Terms[2:]) == [degree - 1]float64{} && p.Terms[1] >= 0
	span := last - p.Start
	return p.Shift < 64 && span<<p.Shift>>p.Shift == span && p.Width >= 0 && (isLine || p.risesUpTo(p.fraction(last))) && p.At(p.Start) <= p.At(last)
}
