package main

const zipfParameters = "dst *byte, size int, words *uint32, n int, redo *byte, " +
	"firstEnd, headEnd, scale, invExponent, base, cells, squeeze float64"

// zipfHat holds the arguments that both Zipf routines take.
type zipfHat struct{ firstEnd, headEnd, scale, invExponent, base, cells, squeeze *vec }

func newZipfHat(r *routine) zipfHat {
	return zipfHat{
		r.argument("firstEnd"), r.argument("headEnd"), r.argument("scale"), r.argument("invExponent"),
		r.argument("base"), r.argument("cells"), r.argument("squeeze"),
	}
}

func uniformFromOne(s *stream, w *vec) *vec { return s.or(s.shr64(w, 12), f64(1)) }

// invert returns the point that u picks under the hat, or 0 for the head.
func (h zipfHat) invert(f floats, u *vec) *vec {
	t := f.mul(f.atLeast(f.sub(u, h.headEnd), f64(0)), h.scale)
	return f.mul(expm1(f, f.mul(log1p(f, t), h.invExponent)), h.base)
}

// outsideSqueeze marks the lanes where x lies too near the start of its cell.
func (h zipfHat) outsideSqueeze(f floats, x, cell *vec) *vec {
	centre := f.add(f.add(cell, f64(0.5)), h.base)
	return f.less(f.mul(f.mul(f.sub(x, cell), centre), centre), h.squeeze)
}

// finish turns cell numbers into ranks and leaves doubtful lanes to the Go code.
func (h zipfHat) finish(f floats, u, cell, doubtful *vec) *vec {
	inFirst, inHead := f.less(u, h.firstEnd), f.less(u, h.headEnd)
	f.redoWhere(f.andNot(doubtful, inHead))
	// In the head the cell is 0, and each mask that holds counts as −1.
	return f.add64(f.add64(f.add64(cell, inFirst), inHead), u64(3))
}

func zipfNarrow() {
	r := newRoutine("zipfNarrow", zipfParameters, shape{lanes: 4, inBytes: 8, streams: 7})
	h := newZipfHat(r)
	r.mapValues(func(s *stream) (rank *vec) {
		f, u := s.doubles(), uniformFromOne(s, s.words())
		x := h.invert(f, u)
		s.together(func() {
			cell := s.floor64(x)
			pastEnd := f.less(h.cells, f.add(cell, f64(1)))
			integer := s.sub64(f.add(cell, f64(0x1p52)), f64(0x1p52))
			rank = h.finish(f, u, integer, s.or(h.outsideSqueeze(f, x, cell), pastEnd))
		})
		return rank
	})
}

func zipfWide() {
	r := newRoutine("zipfWide", zipfParameters+", lastCell uint64", shape{lanes: 4, inBytes: 16, streams: 7})
	h, lastCell := newZipfHat(r), r.argument("lastCell")
	r.mapValues(func(s *stream) (rank *vec) {
		const blockBits, spareMask = 20, 1<<12 - 1
		a, b := s.wordPairs()
		f, u := s.doubles(), uniformFromOne(s, a)
		x := h.invert(f, u)
		s.together(func() {
			exponent := s.shr64(x, 52)
			single := f.less(x, f64(1<<blockBits))
			shift := s.andNot(s.sub64(exponent, u64(1023+blockBits-1)), single)
			significand := s.or(s.and(x, u64(1<<52-1)), u64(1<<52))
			start := s.shl64By(s.shr64By(significand, s.add64(s.sub64(u64(1023+52), exponent), shift)), shift)
			within := s.sub64(s.shl64By(u64(1), shift), u64(1))

			// Only signs count: a difference is negative where the first is less.
			unlucky := s.sub64(s.and(a, u64(spareMask)), u64(1))
			doubtful := s.choose64(single, h.outsideSqueeze(f, x, s.floor64(x)), unlucky)
			pastEnd := s.sub64(lastCell, s.or(start, within))
			rank = h.finish(f, u, s.or(start, s.and(b, within)), s.or(doubtful, pastEnd))
		})
		return rank
	})
}
