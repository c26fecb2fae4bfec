package sobol

import (
	"math/bits"

	"github.com/parand-go/parand/internal/sequence/philox"
)

// A Scramble is a way to randomise the points.
type Scramble int

// The scrambles, whose numbers are part of saved state.
const (
	None Scramble = iota
	Linear
	Owen
)

// A Dimension is one dimension of a sequence by itself, as the C header has it.
type Dimension struct {
	vectors        Vectors
	constant, mask uint64
	key            OwenKey
	owen           bool
}

// scramble cuts the vectors and the constant to width bits, after scrambling them
// as dimension dim under a seed and stream.
func (d *Dimension) scramble(width int, scramble Scramble, seed, stream uint64, dim int) {
	switch d.mask, d.owen = ^uint64(0)<<(64-width), scramble == Owen; scramble {
	case Linear:
		// A random unit lower-triangular matrix and a random digital shift (Matoušek,
		// "On the L2-discrepancy for anchored boxes", 1998).
		var random [64]uint64
		philox.ScrambleBits(random[:], seed, stream, dim)
		for k := range d.vectors {
			d.vectors[k] = multiply(&random, d.vectors[k])
		}
		d.constant = multiply(&random, d.constant) ^ random[0] // the matrix does not use random[0]
	case Owen:
		philox.ScrambleBits(d.key[:], seed, stream, dim)
	}
	d.constant &= d.mask
	for k := range d.vectors {
		if d.vectors[k] &= d.mask; k >= width {
			d.vectors[k] = 0
		}
	}
}

func multiply(columns *[64]uint64, v uint64) (product uint64) {
	for ; v != 0; v &= v - 1 {
		digit := v & -v // changes itself and those after it
		product ^= digit | columns[bits.TrailingZeros64(v)]&(digit-1)
	}
	return product
}

// Read makes d the next dimension of r.
func (d *Dimension) Read(r *Reader, width int, scramble Scramble, seed, stream uint64) {
	*d = Dimension{}
	r.Next(&d.vectors)
	d.scramble(width, scramble, seed, stream, r.dim-1)
}

// At returns the coordinate of point n, or the middle of its cell.
func (d *Dimension) At(n uint64, midpoint bool) uint64 {
	x := d.constant
	for gray := n ^ n>>1; gray != 0; gray &= gray - 1 {
		x ^= d.vectors[bits.TrailingZeros64(gray)]
	}
	if d.owen {
		x = d.key.Apply(x) & d.mask
	}
	return x | half(d.mask, midpoint)
}

// An OwenKey selects the nested scramble of one dimension.
type OwenKey [6]uint64

// Apply flips each digit of x by a hash of those before it (Owen, "Randomly
// permuted (t,m,s)-nets and (t,s)-sequences", 1995). With the digits reversed, adding
// and multiplying carry only from earlier digits to later ones (Laine and Karras,
// "Stratified sampling for stochastic transparency", 2011).
//
// The last step, a random odd factor and a random sum, gives each pair of points
// exactly the law that it has under Owen's scramble, and hence the same variance.
// The steps before break up its linearity.
func (k *OwenKey) Apply(x uint64) uint64 {
	x = bits.Reverse64(x) + k[0]
	x ^= x * (k[1] << 1)
	x += k[2]
	x ^= x * (k[3] << 1)
	return bits.Reverse64(x*(k[4]|1) + k[5])
}
