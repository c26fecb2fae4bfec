package prng

import "github.com/parand-go/parand/internal/numeric/gf2"

// A linear is a small engine whose step is linear over GF(2).
type linear[E any] interface {
	*E
	step()
	add(other *E)
}

// applyPolynomial replaces the linear part of a state s by g(step)·s.
func applyPolynomial[E any, P linear[E]](e P, g gf2.Small) {
	var sum E
	for g.Low|g.Middle|g.High != 0 {
		var odd bool
		if g, odd = g.Halved(); odd {
			P(&sum).add(e)
		}
		e.step()
	}
	*e = sum
}
