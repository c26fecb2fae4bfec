package philox

// Go unrolls no loop, so the rounds are written out here for processors without a vector unit, and for single blocks.

func round(w0, w1, w2, w3, k0, k1 uint32) (_, _, _, _ uint32) {
	p0, p1 := uint64(w0)*multiplier0, uint64(w2)*multiplier1
	return uint32(p1>>32) ^ (w1 ^ k0), uint32(p1), uint32(p0>>32) ^ (w3 ^ k1), uint32(p0)
}

func unrolledBlock(key, low, high uint64) (w0, w1, w2, w3 uint32) {
	const words = 1 << 32
	k0, k1 := uint32(key), uint32(key>>32)
	w0, w1, w2, w3 = round(uint32(low), uint32(low>>32), uint32(high), uint32(high>>32), k0, k1)
	w0, w1, w2, w3 = round(w0, w1, w2, w3, k0+1*keyStep0%words, k1+1*keyStep1%words)
	w0, w1, w2, w3 = round(w0, w1, w2, w3, k0+2*keyStep0%words, k1+2*keyStep1%words)
	w0, w1, w2, w3 = round(w0, w1, w2, w3, k0+3*keyStep0%words, k1+3*keyStep1%words)
	w0, w1, w2, w3 = round(w0, w1, w2, w3, k0+4*keyStep0%words, k1+4*keyStep1%words)
	w0, w1, w2, w3 = round(w0, w1, w2, w3, k0+5*keyStep0%words, k1+5*keyStep1%words)
	w0, w1, w2, w3 = round(w0, w1, w2, w3, k0+6*keyStep0%words, k1+6*keyStep1%words)
	w0, w1, w2, w3 = round(w0, w1, w2, w3, k0+7*keyStep0%words, k1+7*keyStep1%words)
	w0, w1, w2, w3 = round(w0, w1, w2, w3, k0+8*keyStep0%words, k1+8*keyStep1%words)
	return round(w0, w1, w2, w3, k0+9*keyStep0%words, k1+9*keyStep1%words)
}

// portableBlocks does what simd.Philox does.
func portableBlocks(dst []uint32, first uint32, keys *[20]uint32) (blocks int) {
	product := FirstProduct(first)
	for rest := dst; len(rest) >= 4; rest, product = rest[4:], product+multiplier0 {
		p1 := uint64(uint32(product>>32)^keys[1]) * multiplier1
		w0, w1, w2, w3 := round(uint32(p1>>32)^keys[2], uint32(p1), uint32(product)^keys[3], 0, keys[4], keys[5])
		w0, w1, w2, w3 = round(w0, w1, w2, w3, keys[6], keys[7])
		w0, w1, w2, w3 = round(w0, w1, w2, w3, keys[8], keys[9])
		w0, w1, w2, w3 = round(w0, w1, w2, w3, keys[10], keys[11])
		w0, w1, w2, w3 = round(w0, w1, w2, w3, keys[12], keys[13])
		w0, w1, w2, w3 = round(w0, w1, w2, w3, keys[14], keys[15])
		w0, w1, w2, w3 = round(w0, w1, w2, w3, keys[16], keys[17])
		rest[0], rest[1], rest[2], rest[3] = round(w0, w1, w2, w3, keys[18], keys[19])
	}
	return len(dst) / 4
}
