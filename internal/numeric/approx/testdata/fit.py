"""Writes polynomials.go: Horner's rule for each function below, fitted by mpmath.

Usage: python testdata/fit.py | gofmt > polynomials.go
"""
import re
import textwrap
from functools import cache, reduce
from itertools import count

from mpmath import (asin, atan, atanh, cbrt, chebyfit, cos, cosh, erf, erfc, erfinv, exp, findroot, frexp, gamma,
                    linspace, log, loggamma, mp, mpf, ncdf, pi, polyval, sin, sinh, sqrt, tanh)

mp.dps = 80


def rounded(x, bits=53):
    with mp.workprec(bits):
        return +x


def literal(x):
    return re.sub(r"\.?0*p", "p", float(x).hex())


def fit(function, low, high, accuracy):
    """Returns the fewest coefficients, highest first, with a relative error below 2^-accuracy."""
    # Several of the functions are 0/0 at zero.
    defined = cache(lambda x: function(x if abs(x) > 1e-24 else mpf(1e-24)))
    interval = [mpf(low) - abs(low) / 10000, mpf(high) + abs(high) / 10000]
    for terms in count(2):
        coefficients = chebyfit(defined, interval, terms)
        if all(abs(polyval(coefficients, x) / defined(x) - 1) < 2**-accuracy for x in linspace(*interval, 200)):
            return coefficients


def write(name, meaning, function, low, high, accuracy, wide_terms=0, single=False):
    """Prints a Go function. Its lowest wide_terms steps keep twice the precision."""
    coefficients = fit(function, low, high, accuracy)
    split = len(coefficients) - wide_terms
    first, second, *rest = (literal(rounded(c, 24 if single else 53)) for c in coefficients[:split])
    kind = "wide" if wide_terms else "float32" if single else "float64"
    step = f"{'FMA32' if single else 'math.FMA'}({'x.hi' if wide_terms else 'x'}"
    values = [f"{step}, {first}, {second})"] + [f"{step}, p, {c})" for c in rest]
    lines = [f"p {'=' if i else ':='} {value}" for i, value in enumerate(values)]
    for i, c in enumerate(coefficients[split:]):
        addend = f"wide{{{literal(rounded(c))}, {literal(rounded(c - rounded(c)))}}}"
        lines.append(f"w = x.mulAdd(w, {addend})" if i else f"w := x.mulAdd(wide{{p, 0}}, {addend})")
    lines[-1] = "return " + lines[-1].split("= ")[1]
    comment = f"{name} is {meaning}. The fit has a relative error below 2^−{accuracy}."
    print("", *textwrap.wrap(comment, 84, initial_indent="// ", subsequent_indent="// "), sep="\n")
    print(f"func {name}(x {kind}) {kind} {{", *lines, "}", sep="\n")


def write_sin_cos():
    """Prints the parts of sinPolynomial and cosPolynomial that Sincos puts together."""
    print("\n// The two lowest coefficients of sinPolynomial and cosPolynomial.\nconst (")
    steps = []
    for name, function in ("sin", lambda r: sin(r) / r), ("cos", cos):
        *tail, linear, constant = fit(of_square(function), 0, pi**2 / 16, 60)
        for i, c in enumerate([constant, linear]):
            print(f"{name}{i}Hi = {literal(rounded(c))}\n{name}{i}Lo = {literal(rounded(c - rounded(c)))}")
        first, *rest = (literal(rounded(c)) for c in tail)
        steps.append([f"{name} = math.FMA(x, {name if i else first}, {c})" for i, c in enumerate(rest)])
    print(")\n\n// sinCosTails is the sum of their other terms, over x².",
          "func sinCosTails(x float64) (sin, cos float64) {",
          *(step for pair in zip(*steps, strict=True) for step in pair), "return sin, cos", "}", sep="\n")


def in_two_chains(x, coefficients):
    """Returns Go for a polynomial in x. The odd and even terms are summed apart, which halves the wait."""
    def chain(first, *rest):
        return reduce(lambda p, c: f"math.FMA(square, {p}, {c})", rest, first)

    *rest, constant = coefficients
    return f"math.FMA({x}, math.FMA({x},\n{chain(*rest[-2::-2][::-1])},\n{chain(*rest[::-2][::-1])}), {constant})"


def write_chains(name, meaning, function, low, high, accuracy):
    """Is write for a long polynomial whose time matters."""
    coefficients = [literal(rounded(c)) for c in fit(function, low, high, accuracy)]
    comment = f"{name} is {meaning}. The fit has a relative error below 2^−{accuracy}."
    print("", *textwrap.wrap(comment, 84, initial_indent="// ", subsequent_indent="// "), sep="\n")
    print(f"func {name}(x float64) float64 {{", "square := float64(x * x)", "return " + in_two_chains("x", coefficients),
          "}", sep="\n")


def write_pieces(name, meaning, function, low, high, accuracy):
    """Prints a table with a polynomial for each eighth of a binade, and a Go function that reads it."""
    rows, start = [], mpf(low)
    while start < high:
        radius = mpf(2)**(frexp(start)[1] - 5)
        *rest, constant = fit(lambda t: function(start + radius + t), -radius, radius, accuracy)
        rows.append([*rest, constant, constant - rounded(constant)])
        start += 2 * radius
    width = max(map(len, rows))
    comment = (f"{name}Piecewise is {meaning} for {low} ≤ x < {high}. "
               f"Each fit has a relative error below 2^−{accuracy}.")
    print("", *textwrap.wrap(comment, 84, initial_indent="// ", subsequent_indent="// "), sep="\n")
    print(f"func {name}Piecewise(x wide) wide {{", f"piece, t := locatePiece(x, {low})", f"c := &{name}Pieces[piece]",
          "square := float64(t * t)", "p := " + in_two_chains("t", [f"c[{i}]" for i in range(width - 2)]),
          f"return wide{{c[{width - 2}], c[{width - 1}]}}.plusProduct(t, p)", "}", sep="\n")
    print(f"\nvar {name}Pieces = [{len(rows)}][{width}]float64{{")
    for row in rows:
        print("{", ", ".join(["0"] * (width - len(row)) + [literal(rounded(c)) for c in row]), "},")
    print("}")


def of_square(function):
    return lambda x: function(sqrt(x))


def past_first_term(odd_function):
    return of_square(lambda r: (odd_function(r) - r) / r**3)


def stirling_rest(y):
    return y * (loggamma(y) - (y - 0.5) * log(y) + y - log(2 * pi) / 2)


def normal_tail(x):
    a = 4 * (1 + x) / (1 - x)
    return (a + 1) * exp(a * a / 2) * ncdf(-a)


def quantile_gap(x):
    w = 1 / x**2
    return w - findroot(lambda a: log(ncdf(-a)) + w * w / 2, w - 1 / w)


print('// Code generated by testdata/fit.py. DO NOT EDIT.\n\npackage approx\n\nimport "math"')
write("expPolynomial", "e^x for |x| ≤ ln 2 / 2", exp, -log(2) / 2, log(2) / 2, 60, 3)
write("logPolynomial", "2·atanh(s)/s for x = s² and |s| ≤ (√2−1)/(√2+1)",
      of_square(lambda s: 2 * atanh(s) / s), 0, (3 - sqrt(8))**2, 70, 3)
write("sinPolynomial", "sin(r)/r for x = r² and |r| ≤ π/4", of_square(lambda r: sin(r) / r), 0, pi**2 / 16, 60, 2)
write("cosPolynomial", "cos r for x = r² and |r| ≤ π/4", of_square(cos), 0, pi**2 / 16, 60, 2)
write("atanPolynomial", "atan(t)/t for x = t² and |t| ≤ √2−1",
      of_square(lambda t: atan(t) / t), 0, (sqrt(2) - 1)**2, 58, 2)
write("lgammaPolynomial", "ln Γ(2+x)/x for |x| ≤ ½", lambda x: loggamma(2 + x) / x, -0.5, 0.5, 58, 3)
write("stirlingPolynomial", "y·(ln Γ(y) − (y−½)·ln y + y − ln √(2π)) for x = 1/y² and y ≥ 8",
      of_square(lambda r: stirling_rest(1 / r)), 0, 1 / 64, 52)
write("normalCenterPolynomial", "(Φ(z) − ½)/z for x = z² and |z| ≤ 0.67",
      of_square(lambda z: erf(z / sqrt(2)) / 2 / z), 0, 0.67**2, 58, 2)
write("normalTailPolynomial", "(a+1)·e^(a²/2)·Φ(−a) for x = (a−4)/(a+4) and 0.67 ≤ a ≤ 38.5",
      normal_tail, -3.33 / 4.67, 34.5 / 42.5, 57, 3)
write("quantileCenterPolynomial", "Φ⁻¹(½+q)/q for x = q² and |q| ≤ ¼",
      of_square(lambda q: sqrt(2) * erfinv(2 * q) / q), 0, 1 / 16, 57, 2)
write("quantileGapPolynomial", "w + Φ⁻¹(p) for w = √(−2·ln p), x = 1/√w and 2^−1074 ≤ p ≤ ¼",
      quantile_gap, (2148 * log(2))**-0.25, (4 * log(2))**-0.25, 19)
write("logPolynomial32", "(ln(1+x) − x)/x² for √½ ≤ 1+x ≤ √2",
      lambda x: (log(1 + x) - x) / x**2, sqrt(0.5) - 1, sqrt(2) - 1, 23, single=True)
write("sinPolynomial32", "(sin r − r)/r³ for x = r² and |r| ≤ 0.79",
      of_square(lambda r: (sin(r) - r) / r**3), 0, 0.79**2, 22, single=True)
write("cosPolynomial32", "(cos r − 1)/r² for x = r² and |r| ≤ 0.79",
      of_square(lambda r: (cos(r) - 1) / r**2), 0, 0.79**2, 25, single=True)
write_sin_cos()
write("exp2Polynomial", "2^x for |x| ≤ ½", lambda x: 2**x, -0.5, 0.5, 57, 2)
write("sinhPolynomial", "(sinh r − r)/r³ for x = r² and |r| ≤ 1", past_first_term(sinh), 0, 1, 55)
write("reducedSinhPolynomial", "(sinh r − r)/r³ for x = r² and |r| ≤ ln 2 / 2",
      past_first_term(sinh), 0, log(2)**2 / 4, 50)
write("reducedCoshPolynomial", "(cosh r − 1)/r² for x = r² and |r| ≤ ln 2 / 2",
      of_square(lambda r: (cosh(r) - 1) / r**2), 0, log(2)**2 / 4, 53)
write_chains("tanhPolynomial", "(tanh r − r)/r³ for x = r² and |r| ≤ 0.625", past_first_term(tanh), 0, 0.625**2, 54)
write_chains("asinPolynomial", "(asin r − r)/r³ for x = r² and |r| ≤ ½", past_first_term(asin), 0, 0.25, 53)
write_chains("atanRestPolynomial", "(atan t − t)/t³ for x = t² and |t| ≤ √2−1",
             past_first_term(atan), 0, (sqrt(2) - 1)**2, 53)
write_chains("longAtanRestPolynomial", "(atan t − t)/t³ for x = t² and √2−1 ≤ |t| ≤ 0.67",
             past_first_term(atan), (sqrt(2) - 1)**2, 0.67**2, 55)
write("cbrtPolynomial", "∛x for 1 ≤ x ≤ 2", cbrt, 1, 2, 21)
write("erfPolynomial", "(erf(r)/r − 2/√π)/r² for x = r² and |r| ≤ ½",
      of_square(lambda r: (erf(r) / r - 2 / sqrt(pi)) / r**2), 0, 0.25, 53)
write_chains("erfinvPolynomial", "(erf⁻¹(r)/r − √π/2)/r² for x = r² and |r| ≤ ½",
             of_square(lambda r: (erfinv(r) / r - sqrt(pi) / 2) / r**2), 0, 0.25, 53)
write_pieces("erf", "erf x", erf, 0.5, 6, 59)
write_pieces("scaledErfc", "e^(x²)·erfc x", lambda x: exp(x * x) * erfc(x), 1.25, 28, 57)
write_pieces("erfcinv", "erf⁻¹(1−x)", lambda x: erfinv(1 - x), 0.0625, 0.5, 57)
write_pieces("erfcinvTail", "erf⁻¹(1−e^−x)", lambda x: erfinv(1 - exp(-x)), 2.75, 40, 57)
write_pieces("gamma", "Γ(x)", gamma, 0.5, 2, 58)
