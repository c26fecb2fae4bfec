"""Writes the bounds that each quantile must meet, from mpmath.

For each call and word, it finds the least values at which the distribution function reaches u − e and u + e,
where u is the middle of the word's cell, and e is 1e-12 or 1e-6 of the nearer tail, whichever is less.

Usage: python dist/testdata/quantiles.py > dist/testdata/quantiles.txt
"""
import struct
from collections.abc import Callable
from functools import cache
from itertools import accumulate

from mpmath import besseli, e1, exp, floor, fsum, gauss_quadrature, inf, log, log1p, loggamma, mp, mpf, ncdf, pi, sin, sqrt

mp.dps = 60
Function = Callable[[mpf], mpf]
LOWER = [0, 1, 1000, 2**24, 2**40, 2**52, 2**58, 0x1234 << 48, 0x4321 << 48, 0x7ABC << 48]
WORDS = LOWER + [2**64 - 1 - word for word in reversed(LOWER)]
TINY = mpf(10) ** -45
RULE = list(zip(*gauss_quadrature(16, "legendre")))


def integral(density: Function, low: mpf, high: mpf) -> Function:
    """The distribution function of a smooth density that has its mass between low and high."""
    def panel(a: mpf, b: mpf) -> mpf:
        return (b - a) / 2 * fsum(weight * density((a + b + (b - a) * node) / 2) for node, weight in RULE)

    width = (high - low) / 48
    sums = [0, *accumulate(panel(low + i * width, low + (i + 1) * width) for i in range(48))]

    def function(x: mpf) -> mpf:
        if not low < x < high:
            return mpf(x >= high)
        whole = int((x - low) / width)
        return (sums[whole] + panel(low + whole * width, x)) / sums[-1]
    return function


def bell(log_density: Function, middle: mpf, deviation: mpf) -> Function:
    top = log_density(middle)
    return integral(lambda x: exp(log_density(x) - top), middle - 14 * deviation, middle + 14 * deviation)


def series(term: mpf, ratio: Callable[[int], mpf]) -> mpf:
    total, n = term, 0
    while term > TINY * total:
        term *= ratio(n)
        total, n = total + term, n + 1
    return total


def gamma_step(a: mpf, x: mpf) -> mpf:
    return exp(a * log(x) - x - loggamma(a + 1))


def gamma_ratio(a: mpf, x: mpf) -> mpf:
    if not 0 < x < 3 * a + 200:
        return mpf(x > 0)
    return series(gamma_step(a, x), lambda n: x / (a + 1 + n))


def beta_step(a: mpf, b: mpf, odds: mpf) -> mpf:
    return exp(loggamma(a + b) - loggamma(a + 1) - loggamma(b) - a * log1p(1 / odds) - b * log1p(odds))


def beta_ratio(a: mpf, b: mpf, odds: mpf) -> mpf:
    if odds <= 0 or b * log1p(odds) > 3 * a + 500:
        return mpf(odds > 0)
    if odds > 1:
        return 1 - beta_ratio(b, a, 1 / odds)
    return series(beta_step(a, b, odds), lambda n: odds / (1 + odds) * (a + b + n) / (a + 1 + n))


def mixture(mean: mpf, value: mpf, step: mpf, ratio: Callable[[int], mpf]) -> mpf:
    """The mean of F(j) over a Poisson j, where F(0) = value, F(1) = value − step, and ratio(j) gives the next step."""
    total, weight = mpf(0), exp(-mean)
    for j in range(int(mean + 15 * sqrt(mean) + 40)):
        total, weight, value, step = total + weight * value, weight * mean / (j + 1), value - step, step * ratio(j)
    return total


def gamma(shape: mpf, scale: mpf) -> Function:
    if shape > 1000:
        return bell(lambda x: (shape - 1) * log(x) - x / scale, shape * scale, sqrt(shape) * scale)
    return lambda x: gamma_ratio(shape, x / scale)


def beta(a: mpf, b: mpf) -> Function:
    if min(a, b) > 1000:
        return bell(lambda x: (a - 1) * log(x) + (b - 1) * log1p(-x), a / (a + b), sqrt(a * b / (a + b) ** 3))
    return lambda x: beta_ratio(a, b, x / (1 - x)) if x < 1 else mpf(1)


def t(df: mpf) -> Function:
    return lambda x: (1 + mp.sign(x) * beta_ratio(mpf(0.5), df / 2, x * x / df)) / 2


def f(df1: mpf, df2: mpf) -> Function:
    return lambda x: beta_ratio(df1 / 2, df2 / 2, x * df1 / df2)


def ncchisquare(df: mpf, nc: mpf) -> Function:
    if nc > 1e4:
        return bell(lambda x: -x / 2 + (df / 4 - 0.5) * log(x) + log(besseli(df / 2 - 1, sqrt(nc * x))), df + nc, sqrt(2 * df + 4 * nc))
    a = df / 2
    return lambda x: mixture(nc / 2, gamma_ratio(a, x / 2), gamma_step(a, x / 2), lambda j: x / 2 / (a + 1 + j)) if 0 < x < 1e5 else mpf(x > 0)


def ncf(df1: mpf, df2: mpf, nc: mpf) -> Function:
    a, b = df1 / 2, df2 / 2

    def of_odds(odds: mpf) -> mpf:
        if df2 == 2:  # an exponential denominator leaves the numerator's Laplace transform
            return exp(-nc / 2 / (1 + odds) - a * log1p(1 / odds))
        return mixture(nc / 2, beta_ratio(a, b, odds), beta_step(a, b, odds), lambda j: odds / (1 + odds) * (a + b + j) / (a + 1 + j))
    return lambda x: of_odds(x * df1 / df2) if x > 0 else mpf(0)


def normal(z: mpf) -> mpf:
    return ncdf(z) if abs(z) < 1e9 else mpf(z > 0)


def wald(mean: mpf, shape: mpf) -> Function:
    def function(x: mpf) -> mpf:
        root = sqrt(shape / x)
        return normal(root * (x / mean - 1)) + exp(2 * shape / mean) * normal(-root * (x / mean + 1))
    return lambda x: function(x) if x > 0 else mpf(0)


def vonmises(mean: mpf, kappa: mpf) -> Function:
    reach = min(+pi, 14 / sqrt(kappa))
    centred = integral(lambda angle: exp(-2 * kappa * sin(angle / 2) ** 2), -reach, reach)

    def unwrapped(angle: mpf) -> mpf:
        turns = floor((angle + pi) / (2 * pi))
        return turns + centred(angle - 2 * pi * turns)
    return lambda x: unwrapped(min(max(x, -pi), +pi) - mean) - unwrapped(-pi - mean)


def truncnormal(mean: mpf, sd: mpf, low: mpf, high: mpf) -> Function:
    side = -1 if low > mean else 1  # only the left tail keeps its digits
    start, end = (normal(side * (x - mean) / sd) for x in (low, high))
    return lambda x: (normal(side * (x - mean) / sd) - start) / (end - start)


def piecewise(edges: list[mpf], weights: list[mpf]) -> Function:
    bins = list(zip(edges, edges[1:], weights))
    return lambda x: fsum(weight * min(max((x - low) / (high - low), 0), 1) for low, high, weight in bins) / fsum(weights)


def counted(log_mass: Function, low: mpf, high: mpf, mean: mpf, sd: mpf) -> Function:
    top = log_mass(floor(mean))
    if sd < 500:
        first, last = int(max(low, mean - 14 * sd - 40)), int(min(high, mean + 14 * sd + 40))
        sums = list(accumulate(exp(log_mass(mpf(k)) - top) for k in range(first, last + 1)))
        return lambda k: sums[int(min(k, last)) - first] / sums[-1] if k >= first else mpf(0)
    smooth = bell(log_mass, mean, sd)
    # Euler and Maclaurin's sum at midpoints, whose next term is below 0.002/sd^4.
    return lambda k: smooth(k + 0.5) - (smooth(k + 1.5) - 2 * smooth(k + 0.5) + smooth(k - 0.5)) / 24


def binomial(n: mpf, p: mpf) -> Function:
    return counted(lambda k: k * log(p / (1 - p)) - loggamma(k + 1) - loggamma(n - k + 1), mpf(0), n, n * p, sqrt(n * p * (1 - p)))


def hypergeometric(good: mpf, bad: mpf, draws: mpf) -> Function:
    total = good + bad
    mean = draws * good / total
    return counted(lambda k: -fsum(loggamma(cell + 1) for cell in (k, good - k, draws - k, bad - draws + k)),
                   max(mpf(0), draws - bad), min(good, draws), mean, sqrt(mean * bad / total * (total - draws) / (total - 1)))


def negbinomial(n: mpf, p: mpf) -> Function:
    if n > 1000:
        return counted(lambda k: loggamma(k + n) - loggamma(k + 1) + k * log1p(-p), mpf(0), inf, n * (1 - p) / p, sqrt(n * (1 - p)) / p)
    return lambda k: beta_ratio(n, k + 1, p / (1 - p))


def falling(term: Function, antiderivative: Function, last: mpf) -> Function:
    """A law from 1 on. Past its head it is summed by Euler and Maclaurin's formula, to terms below 1e-17 of the tail."""
    head = 20000
    sums = [0, *accumulate(term(mpf(k)) for k in range(1, head + 1))]

    def smooth(k: mpf) -> mpf:
        return antiderivative(k + 0.5) - (term(k + 1) - term(k)) / 24 if k < inf else mpf(0)

    def up_to(k: mpf) -> mpf:
        return sums[int(k)] if k <= head else sums[head] + smooth(k) - smooth(mpf(head))
    total = up_to(last)
    return lambda k: up_to(min(k, last)) / total


def zipf(n: mpf, s: mpf, q: mpf) -> Function:
    return falling(lambda k: (k + q) ** -s, lambda x: log(x + q) if s == 1 else (x + q) ** (1 - s) / (1 - s), n)


def zeta(s: mpf) -> Function:
    return zipf(inf, s, mpf(0))


def logseries(p: mpf) -> Function:
    return falling(lambda k: p**k / k, lambda x: -e1(-log(p) * x), inf)


REAL: dict[Callable[..., Function], list[str]] = {
    gamma: ["0.05 1", "0.001 1e300", "0.5 3", "1 1", "2.5 1", "31.5 2", "100 1e-200", "1e6 1", "1e12 3"],
    beta: ["0.5 0.5", "2 5", "0.01 0.02", "1 1", "300 0.3", "2 1e18", "1e9 3e9"],
    t: ["1.1", "0.05", "2", "5", "100", "1e9"],
    f: ["5 12", "1 1.5", "0.1 0.2", "3 1e18"],
    ncchisquare: ["5 3", "0.5 0.01", "0.02 20", "1.5 300", "3 1e6", "0.5 1e12"],
    ncf: ["5 12 3", "0.5 1.5 40", "3 2 1e12"],
    wald: ["1 2", "1 1e-12", "3 1e9"],
    vonmises: ["0 1", "3 4", "-3 100", "1 1e12", "2 1e-9"],
    truncnormal: ["0 1 -2 2", "5 1 0 +Inf", "0 1 40 +Inf", "3 0.5 -Inf 0", "0 1 1 1.000001", "-1e6 1 0 +Inf"],
    piecewise: ["0,1,2,5,10,100 40,30,20,9,1", "-7,-3,-1,0 1,0,2"],
}
WHOLE: dict[Callable[..., Function], list[str]] = {
    binomial: ["20 0.9", "1000 0.3", "1e18 1e-17", "2e6 0.5", "1e7 0.5", "1e12 0.999", "9e18 0.5"],
    hypergeometric: ["70 50 40", "900 300 1000", "3e15 1e15 1e12"],
    negbinomial: ["5 0.5", "0.001 0.001", "5 0.001", "2.5 1e-12", "1e12 0.5"],
    zipf: ["100 0.5 0", "1e6 0.99 0", "1e6 1 0", "1e18 1.2 0", "1e9 3 1e6", "1e12 0 0"],
    zeta: ["1.2", "2", "4", "50"],
    logseries: ["0.6", "0.999", "0.999999999999"],
}


def float_at(rank: int) -> float:
    magnitude: float = struct.unpack("<d", struct.pack("<Q", abs(rank)))[0]
    return -magnitude if rank < 0 else magnitude


def least_reaching(function: Callable[[int], mpf], u: mpf, low: int, high: int) -> int:
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if function(middle) >= u else (middle + 1, high)
    return low


def write(law: Callable[..., Function], texts: list[str], value_at: Callable[[int], float], first: int, last: int) -> None:
    function = law(*([mpf(float(x)) for x in text.split(",")] if "," in text else mpf(float(text)) for text in texts))
    of_rank = cache(lambda rank: function(mpf(value_at(rank))))
    print(law.__name__, *(f"{name}={text}" for name, text in zip(law.__code__.co_varnames, texts)))
    for word in WORDS:
        u = (word + mpf(0.5)) / 2**64
        error = min(mpf(1e-12), min(u, 1 - u) / 10**6)
        print(f"\t{word:#x}", *(value_at(least_reaching(of_rank, end, first, last)) for end in (u - error, u + error)))


def main() -> None:
    greatest_rank = 0x7FEF_FFFF_FFFF_FFFF
    for law, cases in REAL.items():
        for texts in cases:
            write(law, texts.split(), float_at, -greatest_rank, greatest_rank)
    for law, cases in WHOLE.items():
        for texts in cases:
            write(law, texts.split(), int, 0, 2**63 - 1)


if __name__ == "__main__":
    main()
