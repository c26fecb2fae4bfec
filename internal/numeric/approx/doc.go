// Package approx holds the cores of the elementary functions: argument
// reduction and a polynomial, without special cases. Package pmath adds those,
// samplers that know their domain call the cores directly, and the assembly
// generator reads the same coefficients.
//
// Every polynomial interpolates its function at Chebyshev nodes, as
// mpmath.chebyfit does, on the stated interval widened by 1e-4. A piecewise
// function has a polynomial for each eighth of a binade.
package approx
