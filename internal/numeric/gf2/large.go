package gf2

import (
	"crypto/subtle"
	"iter"
	"math/bits"
	"slices"
)

// A Large is a polynomial of any degree, lowest bits first. It is bytes so that
// subtle.XORBytes, which has vector code, does the heavy work.
type Large []byte

// Terms yields the exponent of each term, in order.
func (a Large) Terms() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, b := range a {
			for ; b != 0; b &= b - 1 {
				if !yield(8*i + bits.TrailingZeros8(b)) {
					return
				}
			}
		}
	}
}

// Degree returns the highest exponent, or −1 for zero.
func (a Large) Degree() int {
	for i, b := range slices.Backward(a) {
		if b != 0 {
			return 8*i + bits.Len8(b) - 1
		}
	}
	return -1
}

func (a Large) add(b Large) { subtle.XORBytes(a, a, b) }

func (a Large) timesX() Large {
	product := make(Large, len(a)+1)
	for i, b := range a {
		product[i] |= b << 1
		product[i+1] = b >> 7
	}
	return product
}

// multiples returns a times each polynomial of one byte.
func (a Large) multiples() *[256]Large {
	size := len(a) + 1
	table, memory := new([256]Large), make(Large, 256*size)
	for i := range table {
		table[i] = memory[i*size : (i+1)*size]
		switch lowest := i & -i; {
		case i == 1:
			copy(table[i], a)
		case i > 1 && i == lowest:
			copy(table[i], table[i/2].timesX())
		case i > 1:
			subtle.XORBytes(table[i], table[lowest], table[i-lowest])
		}
	}
	return table
}

// A LargeModulus reduces a byte at a time. It is safe to share.
type LargeModulus struct {
	degree int
	// cancel[b] is the multiple of the modulus whose terms from degree up are b.
	cancel [256]Large
}

// NewLargeModulus prepares arithmetic modulo p, whose degree is above 8.
func NewLargeModulus(p Large) *LargeModulus {
	m := &LargeModulus{degree: p.Degree()}
	for _, multiple := range p[:m.degree/8+1].multiples() {
		m.cancel[m.excess(multiple)] = multiple
	}
	return m
}

func (m *LargeModulus) excess(a Large) byte {
	return byte((uint(a[m.degree/8+1])<<8 | uint(a[m.degree/8])) >> (m.degree % 8))
}

// reduce overwrites a.
func (m *LargeModulus) reduce(a Large) Large {
	size := m.degree/8 + 1
	a = append(a, make(Large, max(1, size-len(a)))...)
	for i := len(a) - size - 1; i >= 0; i-- {
		if b := m.excess(a[i:]); b != 0 {
			a[i:].add(m.cancel[b])
		}
	}
	return a[:size]
}

// Square returns a² mod m. Squaring only spreads the bits apart.
func (m *LargeModulus) Square(a Large) Large {
	square := make(Large, 2*len(a), 2*len(a)+1)
	for i, b := range a {
		spread := uint(b)
		spread = (spread | spread<<4) & 0x0f0f
		spread = (spread | spread<<2) & 0x3333
		spread = (spread | spread<<1) & 0x5555
		square[2*i], square[2*i+1] = byte(spread), byte(spread>>8)
	}
	return m.reduce(square)
}

// Product returns a·b mod m.
func (m *LargeModulus) Product(a, b Large) Large { return m.times(a, b.multiples()) }

func (m *LargeModulus) times(a Large, multiples *[256]Large) Large {
	product := make(Large, len(a)+len(multiples[0]))
	for i, b := range a {
		product[i:].add(multiples[b])
	}
	return m.reduce(product)
}

// Power returns base^n mod m.
func (m *LargeModulus) Power(base Large, n uint64) Large {
	power, multiples := m.reduce(Large{1}), base.multiples()
	for bit := bits.Len64(n) - 1; bit >= 0; bit-- {
		if power = m.Square(power); n>>bit&1 != 0 {
			power = m.times(power, multiples)
		}
	}
	return power
}

// MinimalPolynomial returns the shortest recurrence of the lowest bits of
// sequence, which must be twice as long, by the Berlekamp–Massey algorithm.
func MinimalPolynomial(sequence []uint32) Large {
	words := len(sequence)/64 + 2
	current, previous := make([]uint64, words), make([]uint64, words)
	recent := make([]uint64, words) // bit i is the element i places back
	current[0], previous[0] = 1, 1
	length, gap := 0, 1
	for n, element := range sequence {
		carry, discrepancy := uint64(element&1), uint64(0)
		for i := range n/64 + 1 {
			recent[i], carry = recent[i]<<1|carry, recent[i]>>63
			discrepancy ^= recent[i] & current[i]
		}
		if bits.OnesCount64(discrepancy)%2 != 0 {
			lengthens, before := 2*length <= n, previous
			if lengthens {
				previous = slices.Clone(current)
			}
			for i := 0; i <= length/64 && i+gap/64+1 < words; i++ {
				current[i+gap/64] ^= before[i] << (gap % 64)
				current[i+gap/64+1] ^= before[i] >> (64 - gap%64)
			}
			if lengthens {
				length, gap = n+1-length, 0
			}
		}
		gap++
	}
	p := make(Large, length/8+1)
	for i := range length + 1 {
		p[(length-i)/8] |= byte(current[i/64]>>(i%64)&1) << ((length - i) % 8)
	}
	return p
}
