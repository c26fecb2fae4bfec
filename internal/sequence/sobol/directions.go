package sobol

import (
	_ "embed"
	"math/bits"
)

// MaxDims is the number of dimensions in Joe and Kuo's table.
const MaxDims = 21201

// JoeKuoTable is new-joe-kuo-6.21201 (see NOTICE) as a stream of bits, lowest first. Each
// dimension from 1 on has its polynomial in 18 bits, and then m[k] in k bits for
// each k below the degree. All these numbers are odd, and stored halved.
//
//go:embed joekuo.bin
var JoeKuoTable []byte

// Vectors holds the direction vectors of one dimension, with their first digit
// in the top bit.
type Vectors [64]uint64

// JoeKuo returns the vectors of the first dims dimensions.
func JoeKuo(dims int) []Vectors {
	all, r := make([]Vectors, dims), Reader{Table: JoeKuoTable}
	for dim := range all {
		r.Next(&all[dim])
	}
	return all
}

// A Reader expands JoeKuoTable, one dimension after the other.
type Reader struct {
	Table    []byte
	dim, bit int
}

func (r *Reader) odd(n int) (x uint64) {
	for i := range n {
		x |= uint64(r.Table[(r.bit+i)/8]>>((r.bit+i)%8)&1) << i
	}
	r.bit += n
	return x<<1 | 1
}

// Next sets v to the next dimension's vectors.
func (r *Reader) Next(v *Vectors) {
	if r.dim++; r.dim == 1 {
		for k := range v {
			v[k] = 1 << (63 - k)
		}
		return
	}
	polynomial := r.odd(18)
	degree := bits.Len64(polynomial) - 1
	for k := range degree {
		v[k] = r.odd(k) << (63 - k)
	}
	for k := degree; k < len(v); k++ {
		v[k] = v[k-degree] >> degree
		for terms := polynomial &^ (1 << degree); terms != 0; terms &= terms - 1 {
			v[k] ^= v[k-degree+bits.TrailingZeros64(terms)]
		}
	}
}
