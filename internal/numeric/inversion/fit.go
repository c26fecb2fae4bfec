package inversion

import (
	"math"
	"math/bits"

	"github.com/parand-go/parand/pmath"
)

// A piece may be off by this much probability, and by this share of its tail.
const tolerance, tailTolerance = 2e-13, 1e-7

// A builder fills a table from its first word on.
type builder struct {
	Table
	scale    scale
	next     uint64 // the first word that nothing has
	isFull   bool
	greatest float64 // value so far
	room     int     // for more pieces
}

// wordsUpTo returns how many free words lie below a place. All of them are 0 and true.
func (b *builder) wordsUpTo(end place) (n uint64, has bool) {
	word, _ := end.next()
	return word - b.next, !b.isFull && (end.isEnd() || word > b.next)
}

// giveUpTo gives those words to the next entry of the table.
func (b *builder) giveUpTo(end place) {
	n, has := b.wordsUpTo(end)
	if !has {
		b.Words = append(b.Words, 0)
		return
	}
	b.Occupied, b.Words, b.next, b.isFull = len(b.Words), append(b.Words, n), b.next+n, end.isEnd()
}

// cover adds the pieces for a stretch of a panel, which is part i of the scale.
func (b *builder) cover(p *panel, i int, from, to float64) error {
	start, end := b.scale.place(i, p.massBelow(from)), b.scale.place(i, p.massBelow(to))
	n, has := b.wordsUpTo(end)
	if !has {
		return nil
	}
	middle := between(from, to, 0.5)
	piece, ok := b.fit(p, from, to, start, end, n)
	if !ok && middle > from && middle < to {
		if err := b.cover(p, i, from, middle); err != nil {
			return err
		}
		return b.cover(p, i, middle, to)
	}
	if b.room--; b.room < 0 {
		return errTooRough(piece.Base)
	}
	last := piece.Start + n - 1
	piece.confine(last, b.greatest, p.curve.valueAt(to).rounded())
	b.Pieces, b.greatest = append(b.Pieces, piece), piece.At(last)
	b.giveUpTo(end)
	return nil
}

// The even samples are the nodes of a polynomial, and the odd ones test it.
const samples = 2*degree + 1

var sampleFractions = func() (f [samples]float64) {
	for i := range f {
		f[i] = float64(0.5 * (1 - pmath.Cos(float64(float64(i)*(math.Pi/(samples-1))))))
	}
	return f
}()

// A graph has points of a quantile function, in the units of a piece.
type graph struct {
	t, y [samples]float64
	// A polynomial may miss by tolerance along t, or by slack along y.
	tolerance, slack float64
}

// fit returns a piece for n words, and whether it is good. If not, it is a straight line.
func (b *builder) fit(p *panel, from, to float64, start, end place, n uint64) (piece Piece, ok bool) {
	first, last := p.curve.valueAt(from), p.curve.valueAt(to)
	piece = Piece{Start: b.next, Shift: uint64(bits.LeadingZeros64((n - 1) | 1)), Base: first.rounded(), Width: max(last.minus(first), 0)}
	allowed := min(tolerance*0x1p64, float64(tailTolerance*max(min(start.tail, end.tail), 0.5)))
	below := p.massBelow(from)
	words := b.scale.inWords(p.massBelow(to) - below)
	if piece.Width == 0 || words <= allowed {
		return piece, true
	}

	perWord := math.Ldexp(1, int(piece.Shift)-64)
	word, lead := start.next()
	lead += float64(int64(b.next - word))
	// The slack is a quarter of a float, and the rounding errors of the offsets.
	slack := math.FMA(0x1p-55, math.Abs(piece.Base), math.FMA(0x1p-50, max(math.Abs(first.Offset), math.Abs(last.Offset)), math.SmallestNonzeroFloat64))
	g := graph{tolerance: float64(allowed * perWord), slack: slack / piece.Width}
	for i, fraction := range sampleFractions {
		s := between(from, to, fraction)
		g.t[i] = float64((b.scale.inWords(p.massBelow(s)-below) - lead) * perWord)
		g.y[i] = p.curve.valueAt(s).minus(Value{piece.Base, 0}) / piece.Width
	}

	slope := (g.y[samples-1] - g.y[0]) / (g.t[samples-1] - g.t[0])
	piece.Terms[0], piece.Terms[1] = min(max(math.FMA(-slope, g.t[0], g.y[0]), g.y[0]), g.y[samples-1]), max(slope, 0)
	if g.tolerance < 2.0/(1<<fractionBits) {
		return piece, false
	}
	if g.isMetBy(&piece) {
		return piece, true
	}
	curved := piece
	if curved.Terms = g.interpolate(); g.isMetBy(&curved) && curved.risesUpTo(curved.fraction(curved.Start+n-1)) {
		return curved, true
	}
	return piece, false
}

// interpolate finds Newton's divided differences, and multiplies them out.
func (g *graph) interpolate() (terms [degree + 1]float64) {
	for i := range terms {
		terms[i] = g.y[2*i]
	}
	for k := 1; k <= degree; k++ {
		for i := degree; i >= k; i-- {
			terms[i] = (terms[i] - terms[i-1]) / (g.t[2*i] - g.t[2*(i-k)])
		}
	}
	for k := degree - 1; k >= 0; k-- {
		for i := k; i < degree; i++ {
			terms[i] = math.FMA(-g.t[2*k], terms[i+1], terms[i])
		}
	}
	return terms
}

// isMetBy converts the tolerance to y by the lesser of the slopes beside each sample.
func (g *graph) isMetBy(p *Piece) bool {
	reach := func(i int) float64 {
		return float64((g.y[i+1] - g.y[i]) * (g.tolerance / max(g.t[i+1]-g.t[i], g.tolerance)))
	}
	for i := 1; i < samples-1; i++ {
		if !(math.Abs(p.polynomial(g.t[i])-g.y[i]) <= max(min(reach(i-1), reach(i)), 0)+g.slack) {
			return false
		}
	}
	return true
}
