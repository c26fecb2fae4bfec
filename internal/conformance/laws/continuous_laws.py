"""The continuous laws. Each takes exact parameters and returns a Law."""
from typing import Callable, NamedTuple

from mpmath import atan, besseli, exp, floor, inf, log, log1p, loggamma, mpf, pi, sin, sqrt

from integrals import bell, beta_below, decay, gamma_below, integral_of, normal_below, odds_below, poisson_mixture


class Law(NamedTuple):
    below: Callable
    low: mpf = -inf
    high: mpf = inf
    reaches_ends: bool = False

    def bounds(self, form):
        """The least and the most that a value can be, once rounded and saturated."""
        def end(x, inward):
            if abs(x) == inf:
                return -inward * form.largest
            return form.step(float(x), 0 if self.reaches_ends else inward)
        return end(self.low, 1), end(self.high, -1)


def exponential(rate):
    return Law(lambda x: 1 - decay(rate * x), 0)


def gamma(shape, scale):
    standard = gamma_below(shape)
    return Law(lambda x: standard(x / scale), 0)


def halfnormal(scale):
    return Law(lambda x: 2 * normal_below(x / scale) - 1, 0)


def lognormal(mu, sigma):
    return Law(lambda x: normal_below((log(x) - mu) / sigma), 0)


def beta(a, b):
    return Law(beta_below(a, b), 0, 1)


def chisquare(df):
    return gamma(df / 2, 2)


def t(df):
    of_square = f(mpf(1), df).below
    return Law(lambda x: (1 + (1 if x > 0 else -1) * of_square(x * x)) / 2 if x else mpf(0.5))


def f(df1, df2):
    of_odds = odds_below(df1 / 2, df2 / 2)
    return Law(lambda x: of_odds(x * df1 / df2), 0)


def cauchy(location, scale):
    return Law(lambda x: 0.5 + atan((x - location) / scale) / pi)


def laplace(location, scale):
    def below(x):
        tail = decay(abs(x - location) / scale) / 2
        return tail if x < location else 1 - tail
    return Law(below)


def logistic(location, scale):
    def below(x):
        odds = decay(abs(x - location) / scale)
        return (odds if x < location else 1) / (1 + odds)
    return Law(below)


def gumbel(location, scale):
    return Law(lambda x: decay(decay(max((x - location) / scale, -100))))


def weibull(shape, scale):
    return Law(lambda x: 1 - decay((x / scale) ** shape), 0)


def rayleigh(scale):
    return Law(lambda x: 1 - decay((x / scale) ** 2 / 2), 0)


def pareto(shape, scale):
    return Law(lambda x: 1 - decay(shape * log(x / scale)), scale, reaches_ends=True)


def lomax(shape, scale):
    return Law(lambda x: 1 - decay(shape * log1p(x / scale)), 0)


def power(shape):
    return Law(lambda x: decay(-shape * log(x)), 0, 1)


def triangular(low, mode, high):
    def below(x):
        if x < mode:
            return (x - low) ** 2 / ((high - low) * (mode - low))
        return 1 - (high - x) ** 2 / ((high - low) * (high - mode))
    return Law(below, low, high, reaches_ends=True)


def truncnormal(mean, sd, low, high):
    # Only the left tail of the normal keeps its digits, so the right one is mirrored.
    side = -1 if low > mean else 1
    start, end = (normal_below(side * (x - mean) / sd) for x in (low, high))
    return Law(lambda x: (normal_below(side * (x - mean) / sd) - start) / (end - start), low, high, reaches_ends=True)


def wald(mean, shape):
    def below(x):
        root = sqrt(shape / x)
        return normal_below(root * (x / mean - 1)) + exp(2 * shape / mean) * normal_below(-root * (x / mean + 1))
    return Law(below, 0)


def vonmises(mean, kappa):
    reach = min(+pi, 14 / sqrt(kappa)) if kappa else +pi
    total = 2 * pi * besseli(0, kappa) * exp(-kappa)
    centred = integral_of(lambda angle: exp(-2 * kappa * sin(angle / 2) ** 2) / total, -reach, reach)

    def unwrapped(angle):
        turns = floor((angle + pi) / (2 * pi))
        return turns + centred(angle - 2 * pi * turns)

    start = unwrapped(-pi - mean)
    return Law(lambda x: unwrapped(x - mean) - start, -pi, +pi, reaches_ends=True)


def ncchisquare(df, nc):
    if nc > 1e4:
        def density(x):
            return exp(-(x + nc) / 2) * (x / nc) ** (df / 4 - 0.5) * besseli(df / 2 - 1, sqrt(nc * x)) / 2
        return Law(bell(density, df + nc, sqrt(2 * df + 4 * nc)), 0)

    a = df / 2
    central = gamma_below(a)

    def of_half(x):
        drop = decay(x - a * log(x) + loggamma(a + 1))
        return poisson_mixture(nc / 2, central(x), drop, lambda j: x / (a + 1 + j))
    return Law(lambda x: of_half(x / 2), 0)


def ncf(df1, df2, nc):
    a, b = df1 / 2, df2 / 2
    if df2 == 2:
        # An exponential denominator leaves the numerator's Laplace transform, for any nc.
        return Law(lambda x: decay(nc / (df1 * x + 2) + a * log1p(2 / (df1 * x))), 0)

    central, constant = odds_below(a, b), loggamma(a + 1) + loggamma(b) - loggamma(a + b)

    def of_odds(odds):
        x, drop = odds / (1 + odds), exp(-a * log1p(1 / odds) - b * log1p(odds) - constant)
        return poisson_mixture(nc / 2, central(odds), drop, lambda j: x * (a + b + j) / (a + 1 + j))
    return Law(lambda x: of_odds(x * df1 / df2), 0)
