"""Distribution functions that hold for parameters from 1e-300 to 1e300, to 1e-13 or better."""
from functools import cache
from itertools import accumulate, count

from mpmath import exp, fsum, gauss_quadrature, log, log10, log1p, loggamma, mp, mpf, ncdf, sqrt

PANELS = 28
NEGLIGIBLE = mpf(10) ** -20
LOG_NEGLIGIBLE = log(NEGLIGIBLE)
# From this shape on, a density is a bell with under 1e-30 of its mass beyond 14 deviations.
BELL_SHAPE = 1000


@cache
def legendre_rule():
    return list(zip(*gauss_quadrature(10, "legendre")))


def integral_of(density, low, high):
    """below() for a smooth density that has its mass between low and high. The total checks both claims."""
    def panel(a, b):
        middle, half = (a + b) / 2, (b - a) / 2
        return half * fsum(weight * density(middle + half * node) for node, weight in legendre_rule())

    width = mpf(high - low) / PANELS
    sums = [0, *accumulate(panel(low + i * width, low + (i + 1) * width) for i in range(PANELS))]
    assert abs(sums[-1] - 1) < 1e-14, sums[-1]

    def below(x):
        if not low < x < high:
            return mpf(x >= high)
        whole = int((x - low) / width)
        return sums[whole] + panel(low + whole * width, x)
    return below


def bell(density, middle, deviation):
    return integral_of(density, middle - 14 * deviation, middle + 14 * deviation)


def series(first, ratio, limit):
    """Sums positive terms whose ratios tend monotonically to limit, so that a geometric series bounds the rest."""
    total = term = first
    for n in count():
        r = ratio(n)
        term *= r
        total += term
        if r < 1 and term < NEGLIGIBLE and term < NEGLIGIBLE * (1 - max(r, limit)):
            return total


def digits_for(*shapes):
    """Terms as large as the shapes cancel in the logarithm of a density."""
    return mp.workdps(50 + max(0, int(log10(max(shapes)))))


def decay(t):
    """exp(-t), without the cost of a vast exponent."""
    return exp(-t) if t < 1e4 else mpf(0)


def normal_below(z):
    return ncdf(z) if abs(z) < 1e30 else mpf(z > 0)


def gamma_below(a):
    """below() for the gamma law of shape a and scale 1."""
    with digits_for(a):
        constant = loggamma(a)

        def kernel(x):
            return exp(a * log(x) - x - constant)

        integral = a >= BELL_SHAPE and bell(lambda x: kernel(x) / x, a, sqrt(a))

    def below(x):
        with digits_for(a):
            if a * log(x / a) + a - x < LOG_NEGLIGIBLE:  # Chernoff's bound on the tail
                return mpf(x > a)
            return integral(x) if integral else series(kernel(x) / a, lambda n: x / (a + 1 + n), 0)
    return below


def odds_below(a, b):
    """below() for X/(1-X), where X is beta(a, b). Unlike X, the odds are precise at both ends."""
    def log_powers(odds):
        return -a * log1p(1 / odds) - b * log1p(odds)

    def lower_tail(a, b, odds, kernel):
        x = odds / (1 + odds)
        return series(kernel / a, lambda n: x * (a + b + n) / (a + 1 + n), x)

    with digits_for(a, b):
        constant, peak = loggamma(a) + loggamma(b) - loggamma(a + b), log_powers(a / b)
        of_log = min(a, b) >= BELL_SHAPE and bell(
            lambda t: exp(log_powers(exp(t)) - constant), log(a / b), sqrt(1 / a + 1 / b))

    def below(odds):
        with digits_for(a, b):
            powers = log_powers(odds)
            if powers - peak < LOG_NEGLIGIBLE:  # Chernoff's bound on the tail
                return mpf(odds > a / b)
            if of_log:
                return of_log(log(odds))
            kernel = exp(powers - constant)
            return lower_tail(a, b, odds, kernel) if odds <= 1 else 1 - lower_tail(b, a, 1 / odds, kernel)
    return below


def beta_below(a, b):
    of_odds = odds_below(a, b)
    return lambda x: of_odds(x / (1 - x)) if 0 < x < 1 else mpf(x >= 1)


def poisson_mixture(mean, first, drop, ratio):
    """The mean of F(j) over a Poisson j, where F(0) = first, F(1) = first - drop, and drop j+1 is ratio(j) drop j."""
    total, weight, value = 0, exp(-mean), first
    for j in range(int(mean + 10 * sqrt(mean) + 32)):
        total += weight * value
        weight, value, drop = weight * mean / (j + 1), value - drop, drop * ratio(j)
    return total
