package dist

import (
	"math"
	"testing"

	"github.com/parand-go/parand/internal/numeric/simd"
)

// inputsBefore counts the 52-bit inputs that invert to a point before x.
func (h *zipfHat) inputsBefore(x float64) uint64 {
	return firstWhere(1<<52, func(u uint64) bool {
		rank, point := h.invert(u << 12)
		return rank == 0 && point >= x
	})
}

// acceptedFrom returns the least fraction of a cell that accepts takes.
func (h *zipfHat) acceptedFrom(cell float64) float64 {
	return float64(firstWhere(1<<52, func(f uint64) bool { return h.accepts(cell + float64(f)*0x1p-53) })) * 0x1p-53
}

// mass returns the probability that one trial gives a rank from first up to end,
// which are one rank or one block.
func (h *zipfHat) mass(first, end int64) float64 {
	switch first {
	case 1:
		return h.firstEnd - 1
	case 2:
		return h.headEnd - h.firstEnd
	}
	from, to := float64(first-zipfFirstCellRank), float64(end-zipfFirstCellRank)
	if end == first+1 {
		from += h.acceptedFrom(from)
	}
	return float64(h.inputsBefore(to)-h.inputsBefore(from)) * 0x1p-52
}

// acceptedShare sums the rejections in the cells that have nearly all of them.
func (h *zipfHat) acceptedShare() float64 {
	share := 1.0
	for cell := 0.0; cell < min(h.cells, 3000); cell++ {
		share -= float64(h.inputsBefore(cell+h.acceptedFrom(cell))-h.inputsBefore(cell)) * 0x1p-52
	}
	return share
}

func TestZipfAgainstMpmath(t *testing.T) {
	var accepted float64
	for _, r := range reference().Zipf {
		h, bound := newZipfHat(r.N, r.S, r.Q, false), 1e-14
		if r.From == 1 {
			accepted, bound = h.acceptedShare(), 1e-14+1e-9*r.P
		}
		if got := h.mass(r.From, r.To) / accepted; !(math.Abs(got-r.P) <= bound) {
			t.Errorf("n=%d s=%g q=%g: P(%d ≤ k < %d) = %.15g, want %.15g", r.N, r.S, r.Q, r.From, r.To, got, r.P)
		}
		if r.From == 1 && r.P > 0.01 {
			accepted = h.mass(1, 2) / r.P // this includes the rejections that the sum left out
		}
	}
}

func TestZipfSqueezeTakesNothingRejected(t *testing.T) {
	for s := 1e-3; s < 1e5; s *= 1.3 {
		for _, q := range []float64{0, 0.3, 2, 30, 1e3, 1e5} {
			h := newZipfHat(1<<20, s, q, false)
			squeeze := h.squeeze
			h.squeeze = math.Inf(1)
			for cell := 0.0; cell < min(h.cells, 1e4); cell = math.Ceil(1.5*cell + 1) {
				centre := cell + 0.5 + h.base
				// The full test itself is only good to the rounding of x.
				if exact := h.acceptedFrom(cell); exact > squeeze/(centre*centre)+1e-15*(cell+1) {
					t.Fatalf("s=%g q=%g: cell %g rejects up to %g, past the squeeze at %g", s, q, cell, exact, squeeze/(centre*centre))
				}
			}
		}
	}
}

// withinBlock relies on this.
func TestZipfFallsLittleAcrossAnyBlock(t *testing.T) {
	for s := 0.01; s < 1e19; s *= 1.9 {
		for _, q := range []float64{0, 1e3, 1e9, 1e15, 1 << 63} {
			h := newZipfHat(math.MaxInt64, s, q, false)
			if rank, x := h.invert(math.MaxUint64); rank == 0 && x >= 1<<zipfBlockBits {
				start, width := blockOf(x)
				if fall := s * float64(width) / (float64(start) + h.base); fall >= 1.0/(zipfSpareMask+1) || x > 1.001*h.cells {
					t.Errorf("s=%g q=%g: inversion ends at %g, where the curve falls by %g", s, q, x, fall)
				}
			}
		}
	}
}

// Real blocks are too flat to show a fault, so this one is steep, and the spare
// bits force the full test. It also ends early.
func TestZipfLawWithinBlock(t *testing.T) {
	const n, start, cells = 200_000, 16, 11
	s := zipfWide{newZipfHat(1<<30, 3, 0, false), start + cells - 1}
	var counts, weights [cells]float64
	var total float64
	for i := range weights {
		weights[i] = math.Pow(start+float64(i)+s.base, -3)
		total += weights[i]
	}
	words := draw(NewBits[uint64](), 2*n)
	for i := range n {
		counts[s.withinBlock(start, 16, words[2*i], words[2*i+1])-start]++
	}
	for i, count := range counts {
		if want := n * weights[i] / total; math.Abs(count-want) > 4.5*math.Sqrt(want) {
			t.Errorf("cell %d came %g times, want %.0f", i, count, want)
		}
	}
}

// Inversion alone would give only multiples of 1024 here.
func TestZipfLowBitsOfHugeRanks(t *testing.T) {
	const n = 1 << 20
	for level := range simd.EachLevel() {
		var ones [44]float64
		for _, k := range draw(must(NewZipf[int64](math.MaxInt64, 0.25, 0)), n) {
			for bit := range ones {
				ones[bit] += float64(k >> bit & 1)
			}
		}
		for bit, count := range ones {
			if math.Abs(count-n/2) > 4.5*math.Sqrt(n/4) {
				t.Errorf("SIMD %v: bit %d is set in %g of %d ranks", level, bit, count, n)
			}
		}
	}
}
