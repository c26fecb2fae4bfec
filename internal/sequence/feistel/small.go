package feistel

import "github.com/parand-go/parand/internal/numeric/simd"

// SmallLength is how many numbers the least network permutes. A walk from a smaller length passes through many of them.
const SmallLength = 256

// A Small has the elements of a permutation up to that length, and room for SetSmall to work in.
type Small [SmallLength + 7]byte

// PaysForSmall reports whether so many elements are found sooner by SetSmall.
func (n *Network) PaysForSmall(elements int) bool {
	const passes = 4
	return n.Length <= SmallLength && uint64(elements)*SmallLength > passes*n.Length
}

// SetSmall finds the first elements. It walks through a table of all passes, eight walks at a time.
func (n *Network) SetSmall(dst *Small, elements int) {
	var next [SmallLength]byte
	if !simd.SmallFeistel(&next, &n.keys) {
		n.smallPasses(&next)
	}
	clear(dst[copy(dst[:], next[:elements]):][:7])
	copy(next[:n.Length], simd.Bytes[:]) // a walk that has ended stays where it is
	for i, last := 0, uint(n.Length-1); i < elements; i += 8 {
		x := (*[8]byte)(dst[i:])
		a, b, c, d, e, f, g, h := x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]
		for (last-uint(a)|(last-uint(b))|(last-uint(c))|(last-uint(d))|(last-uint(e))|(last-uint(f))|(last-uint(g))|(last-uint(h)))>>8 != 0 {
			for range 6 {
				a, b, c, d, e, f, g, h = next[a], next[b], next[c], next[d], next[e], next[f], next[g], next[h]
			}
		}
		x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7] = a, b, c, d, e, f, g, h
	}
}

func (n *Network) smallPasses(passes *[SmallLength]byte) {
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
