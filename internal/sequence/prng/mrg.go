package prng

import (
	"fmt"

	"github.com/parand-go/parand/internal/core/saved"
)

// A triple is the last three values of a recurrence, oldest first.
type triple = [3]uint32

// A matrix steps a triple.
type matrix [3]triple

// A recurrence is one of the two components of a multiple recursive generator.
type recurrence struct {
	modulus      uint32
	coefficients triple
}

func (r *recurrence) reduce(x uint64) uint32 { return uint32(x % uint64(r.modulus)) }

// dot sums the halves of the products apart, so that one division will do. Here
// 2^32 mod the modulus is below 2^16.
func (r *recurrence) dot(a, b *triple) uint32 {
	var low, high uint64
	for i := range 3 {
		product := uint64(a[i]) * uint64(b[i])
		low, high = low+uint64(uint32(product)), high+product>>32
	}
	return r.reduce(high*uint64(-r.modulus%r.modulus) + low)
}

func (r *recurrence) apply(m *matrix, v triple) triple {
	return triple{r.dot(&m[0], &v), r.dot(&m[1], &v), r.dot(&m[2], &v)}
}

func (r *recurrence) product(a, b matrix) matrix {
	columns := matrix{{b[0][0], b[1][0], b[2][0]}, {b[0][1], b[1][1], b[2][1]}, {b[0][2], b[1][2], b[2][2]}}
	return matrix{r.apply(&columns, a[0]), r.apply(&columns, a[1]), r.apply(&columns, a[2])}
}

// power returns the matrix for n·2^doublings steps.
func (r *recurrence) power(n uint64, doublings int) matrix {
	result, square := matrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, matrix{{0, 1, 0}, {0, 0, 1}, r.coefficients}
	for ; n != 0; doublings-- {
		if doublings <= 0 {
			if n&1 != 0 {
				result = r.product(result, square)
			}
			n >>= 1
		}
		square = r.product(square, square)
	}
	return result
}

type (
	mrgKind struct{ x, y recurrence }
	mrgLeap struct{ x, y matrix }
	mrg     struct{ x, y triple }
)

func (k mrgKind) steps(n uint64, doublings int) mrgLeap {
	return mrgLeap{k.x.power(n, doublings), k.y.power(n, doublings)}
}

func (e *mrg) apply(k mrgKind, l *mrgLeap) { e.x, e.y = k.x.apply(&l.x, e.x), k.y.apply(&l.y, e.y) }

func (e *mrg) jump(k mrgKind, n uint64, doublings int) {
	l := k.steps(n, doublings)
	e.apply(k, &l)
}

// seed lays out the six words as both peers do, from the seed's halves times factor.
func (e *mrg) seed(k mrgKind, seed, factor uint64) error {
	a, b := uint64(uint32(seed)^0x55555555)*factor, uint64(uint32(seed>>32)^0xAAAAAAAA)*factor
	e.x, e.y = triple{k.x.reduce(a), k.x.reduce(b), k.x.reduce(a)}, triple{k.y.reduce(b), k.y.reduce(a), k.y.reduce(b)}
	if e.hasDeadComponent() {
		return fmt.Errorf("seed = %#x would leave a component at zero for good, want another", seed)
	}
	return nil
}

func (e *mrg) hasDeadComponent() bool { return e.x == triple{} || e.y == triple{} }

// push appends the components' new values and returns their difference, from 1 to m1.
func (e *mrg) push(x, y, m1 uint32) uint32 {
	e.x[0], e.x[1], e.x[2] = e.x[1], e.x[2], x
	e.y[0], e.y[1], e.y[2] = e.y[1], e.y[2], y
	if x <= y {
		x += m1
	}
	return x - y
}

// Save implements State.
func (e *mrg) Save() []uint64 { return widen(e.x[0], e.x[1], e.x[2], e.y[0], e.y[1], e.y[2]) }

func (e *mrg) load(k mrgKind, fields []uint64) error {
	var w [6]uint32
	if err := narrow(w[:], fields); err != nil {
		return err
	}
	loaded := mrg{triple(w[:3]), triple(w[3:])}
	if max(w[0], w[1], w[2]) >= k.x.modulus || max(w[3], w[4], w[5]) >= k.y.modulus {
		return saved.ErrDamaged
	}
	if loaded.hasDeadComponent() {
		return errConstant
	}
	*e = loaded
	return nil
}
