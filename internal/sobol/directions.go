package sobol

import (
	_ "embed"
	"math/bits"
)

// MaxDims is the number of dimensions in Joe and Kuo's table.
const MaxDims = 21201

// joeKuo is new-joe-kuo-6.21201 (see NOTICE) as a stream of bits, lowest first. Each
// dimension from 1 on has its polynomial in 18 bits, and then m[k] in k bits for
// each k below the degree. All these numbers are odd, and stored halved.
//
//go:embed joekuo.bin
var joeKuo string

// Vectors holds the direction vectors of one dimension, with their first digit
// in the top bit.
type Vectors [64]uint64

// JoeKuo returns the vectors of the first dims dimensions.
func JoeKuo(dims int) []Vectors {
	at := 0
	readOdd := func(n int) (x uint64) {
		for i := range n {
			x |= uint64(joeKuo[(at+i)/8]>>((at+i)%8)&1) << i
		}
		at += n
		return x<<1 | 1
	}
	all := make([]Vectors, dims)
	for k := range all[0] {
		all[0][k] = 1 << (63 - k)
	}
	for dim := 1; dim < dims; dim++ {
		v, polynomial := &all[dim], readOdd(18)
		degree := bits.Len64(polynomial) - 1
		for k := range degree {
			v[k] = readOdd(k) << (63 - k)
		}
		for k := degree; k < len(v); k++ {
			v[k] = v[k-degree] >> degree
			for terms := polynomial &^ (1 << degree); terms != 0; terms &= terms - 1 {
				v[k] ^= v[k-degree+bits.TrailingZeros64(terms)]
			}
		}
	}
	return all
}
