package approx

// Sin returns sin(x + quarterTurns·π/2) for a finite x ≥ 0.
func Sin(x float64, quarterTurns uint32) float64 {
	r, k := reduceAngle(x)
	return sinReduced(r, k+quarterTurns).rounded()
}

// Tan returns tan x for a finite x ≥ 0.
func Tan(x float64) float64 {
	r, k := reduceAngle(x)
	square := r.mul(r)
	sin, cos := r.mul(sinPolynomial(square)), cosPolynomial(square)
	if k&1 != 0 {
		sin, cos = cos, sin.neg()
	}
	return sin.div(cos).rounded()
}

// sinReduced returns sin(r + k·π/2) for |r| ≤ π/4.
func sinReduced(r wide, k uint32) wide {
	var sin wide
	if square := r.mul(r); k&1 == 0 {
		sin = r.mul(sinPolynomial(square))
	} else {
		sin = cosPolynomial(square)
	}
	if k&2 != 0 {
		return sin.neg()
	}
	return sin
}
