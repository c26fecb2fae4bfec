package feistel

import "github.com/parand-go/parand/internal/numeric/simd"

// leastDomain is how many numbers the least network permutes. A walk from a small length passes through most of them.
const leastDomain = 256

// ApplyFrom sets each xs[i] to At(start+i). It takes up to a Batch.
func (n *Network) ApplyFrom(xs []uint64, start uint64) {
	const passesForTable = 3
	if n.Length <= leastDomain && uint64(len(xs))*leastDomain > passesForTable*n.Length {
		n.applySmall(xs, start)
		return
	}
	for i := range xs {
		xs[i] = start + uint64(i)
	}
	n.Apply(xs)
}

// applySmall walks through a table of all passes, four walks at a time.
func (n *Network) applySmall(xs []uint64, start uint64) {
	var next [leastDomain]byte
	if !simd.SmallFeistel(&next, &n.keys) {
		n.smallPasses(&next)
	}
	var firsts [leastDomain + 3]byte
	copy(firsts[:], next[start:start+uint64(len(xs))])
	for x := range n.Length { // a walk that has ended stays where it is
		next[x] = byte(x)
	}
	for i, last := 0, byte(n.Length-1); i < len(xs); i += 4 {
		four := (*[4]byte)(firsts[i:])
		a, b, c, d := four[0], four[1], four[2], four[3]
		for (uint(last)-uint(a)|(uint(last)-uint(b))|(uint(last)-uint(c))|(uint(last)-uint(d)))>>8 != 0 {
			a, b, c, d = next[next[next[next[a]]]], next[next[next[next[b]]]], next[next[next[next[c]]]], next[next[next[next[d]]]]
		}
		four[0], four[1], four[2], four[3] = a, b, c, d
	}
	for i := range xs {
		xs[i] = uint64(firsts[i])
	}
}

func (n *Network) smallPasses(passes *[leastDomain]byte) {
	var hashes [len(n.keys)][16]byte
	for round, key := range n.keys {
		for x := range uint32(16) {
			hashes[round][x] = byte(hash(x, key))
		}
	}
	for x := range passes {
		low, high := byte(x), byte(x>>4)
		for round := 0; round < len(hashes); round += 2 {
			high += hashes[round][low&15]
			low += hashes[round+1][high&15]
		}
		passes[x] = high<<4 | low&15
	}
}
