package main

// aliasColumn returns a function that picks a column of an alias table, given
// the first 64 bits of each value.
func aliasColumn(r *routine) func(s *stream, w *vec) *vec {
	mask, ties := r.argument("mask"), r.argument("ties")
	r.load("mask", maskRegister)
	return func(s *stream, w *vec) *vec {
		entry := s.entries(w, mask)
		return s.and(s.choose64(s.less64(s.or(w, ties), entry), w, entry), mask)
	}
}

func alias() {
	r := newRoutine("alias", "dst *byte, size int, words *uint32, n int, table *int64, mask, ties, first uint64",
		shape{lanes: 4, inBytes: 8, streams: 4, held: 3})
	column, first := aliasColumn(r), r.argument("first")
	r.mapValues(func(s *stream) *vec { return s.add64(column(s, s.words()), first) })
}

func blocks() {
	r := newRoutine("blocks",
		"dst *byte, size int, words *uint32, n int, redo *byte, table *int64, mask, ties, first, shift, within, middle, slope uint64",
		shape{lanes: 4, inBytes: 16, streams: 2, held: 4})
	column, first, shift := aliasColumn(r), r.argument("first"), r.argument("shift")
	within, middle, slope := r.argument("within"), r.argument("middle"), r.argument("slope")
	r.mapValues(func(s *stream) *vec {
		a, b := s.wordPairs()
		block := column(s, a)
		fromMiddle := s.sub64(block, middle)
		distance := s.add64(s.xor(fromMiddle, s.less64(fromMiddle, u64(0))), u64(1))
		s.redoWhere(s.less64(s.shr64(b, 32), s.mulWide(distance, slope)))
		return s.add64(s.add64(s.shl64By(block, shift), s.and(b, within)), first)
	})
}

// pieces finds the index of each value's piece in dst.
func pieces() {
	const rowBytes, fractionMask = 96, 1<<52 - 1<<9
	r := newRoutine("pieces", "dst *float64, words *uint32, n int, table *uint64, least, most float64",
		shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 1, held: 3})
	least, most := r.argument("least"), r.argument("most")
	r.mapValues(func(s *stream) *vec {
		f, row := s.doubles(), s.rows(byIndex(rowBytes), s.output())
		start, shift, base, width := row[0], row[1], row[2], row[3]
		fraction := s.and(s.shr64(s.shl64By(s.sub64(s.words(), start), shift), 12), u64(fractionMask))
		t := f.sub(s.or(fraction, f64(1)), f64(1))
		x := f.fma(f.horner(t, row[4:]...), width, base)
		x = s.choose64(f.less(x, least), least, x) // a limit may be 0, whose sign min and max treat unevenly
		return s.choose64(f.less(most, x), most, x)
	})
}
