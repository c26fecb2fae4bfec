// Package gf2 does arithmetic on polynomials over GF(2), for jumping ahead.
//
// If T is an engine's step and p its characteristic polynomial, T^n = g(T) for
// g = x^n mod p. So the state n steps on is the xor of the states i steps on, over
// the terms x^i of g (Haramoto, Matsumoto, Nishimura, Panneton and L'Ecuyer,
// "Efficient jump ahead for F2-linear random number generators", 2008).
package gf2

// A Small is a polynomial of degree below 192, lowest bits first.
type Small struct{ Low, Middle, High uint64 }

// Halved drops the constant term, which it returns, and divides by x.
func (a Small) Halved() (quotient Small, odd bool) {
	return Small{a.Low>>1 | a.Middle<<63, a.Middle>>1 | a.High<<63, a.High >> 1}, a.Low&1 != 0
}

func (a Small) plusIf(b Small, condition bool) Small {
	var mask uint64
	if condition {
		mask--
	}
	return Small{a.Low ^ b.Low&mask, a.Middle ^ b.Middle&mask, a.High ^ b.High&mask}
}

// A SmallModulus is x^Degree + Rest.
type SmallModulus struct {
	Degree uint
	Rest   Small
}

// Mul returns a·b mod m.
func (m SmallModulus) Mul(a, b Small) (product Small) {
	// A shift of 64 or more gives 0, so only one word gets the bit.
	top := Small{1 << m.Degree, 1 << (m.Degree - 64), 1 << (m.Degree - 128)}
	whole := m.Rest.plusIf(top, true)
	for b.Low|b.Middle|b.High != 0 {
		var odd bool
		b, odd = b.Halved()
		product = product.plusIf(a, odd)
		a = Small{a.Low << 1, a.Middle<<1 | a.Low>>63, a.High<<1 | a.Middle>>63}
		a = a.plusIf(whole, a.Low&top.Low|a.Middle&top.Middle|a.High&top.High != 0)
	}
	return product
}

// PowerOfX returns x^(n·2^doublings) mod m.
func (m SmallModulus) PowerOfX(n uint64, doublings int) Small {
	power := Small{Low: 1}
	for bit := 63; bit >= -doublings; bit-- {
		power = m.Mul(power, power)
		if bit >= 0 && n>>bit&1 != 0 {
			power = m.Mul(power, Small{Low: 2})
		}
	}
	return power
}
