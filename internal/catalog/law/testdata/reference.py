"""Writes far tails from mpmath, by textbook formulas in many digits.

Usage: python reference.py > tails.json
"""
import json
from fractions import Fraction
from functools import partial
from inspect import signature

from mpmath import (atan, besseli, betainc, cos, e1, exp, fsum, gammainc, linspace, log, loggamma, mp, mpf, ncdf, pi,
                    quad, sqrt, zeta as hurwitz)

mp.dps = 70
WHOLE = {"poisson", "binomial", "negbinomial", "hypergeometric", "logseries", "zipf", "zeta", "geometric"}


def bell_below(log_density, mean, sd, x):
    """For a law that is close to a normal. Only the nearer tail is integrated."""
    side = -1 if x < mean else 1
    tail = abs(quad(lambda t: exp(log_density(t)), linspace(x, x + side * 12 * sd, 13), method="gauss-legendre", maxdegree=3))
    return tail if side < 0 else 1 - tail


def log_beta(a, b): return loggamma(a) + loggamma(b) - loggamma(a + b)
def log_choose(n, k): return -log(n + 1) - log_beta(k + 1, n - k + 1)


# Each law gives P(X < x).

def gamma(shape, scale, x):
    if shape < 1e4:
        return gammainc(shape, 0, x / scale, regularized=True)
    constant = loggamma(shape)
    return bell_below(lambda t: (shape - 1) * log(t) - t - constant, shape, sqrt(shape), x / scale)


def beta(a, b, x):
    if min(a, b) < 1e4:
        if a > b and a > 1e4:
            return 1 - beta(b, a, 1 - x)
        return betainc(a, b, 0, x, regularized=True)
    constant, n = log_beta(a, b), a + b
    return bell_below(lambda t: (a - 1) * log(t) + (b - 1) * log(1 - t) - constant, a / n, sqrt(a * b / n**3), x)


def mixed(mean, below): return fsum(exp(j * log(mean) - mean - loggamma(j + 1)) * below(j) for j in range(int(mean + 16 * sqrt(mean) + 50)))


def ncchisquare(df, nc, x):
    if df == 1:
        return ncdf(sqrt(x) - sqrt(nc)) - ncdf(-sqrt(x) - sqrt(nc))
    return mixed(nc / 2, lambda j: gamma(df / 2 + j, 2, x))


def ncf(df1, df2, nc, x):
    share = df1 * x / (df1 * x + df2)
    if df2 == 2:  # the denominator is exponential, so this is a moment generating function
        return share ** (df1 / 2) * exp(-nc / 2 * (1 - share))
    return mixed(nc / 2, lambda j: beta(df1 / 2 + j, df2 / 2, share))


def truncnormal(mean, sd, low, high, x):
    beyond = [ncdf((mean - y) / sd) for y in (low, x, high)]
    return (beyond[0] - beyond[1]) / (beyond[0] - beyond[2])


def vonmises(mean, kappa, x):
    peak = (mean + pi) % (2 * pi) - pi
    cuts = [peak + turn + z / sqrt(kappa + 1) for turn in (-2 * pi, 0, 2 * pi) for z in range(-16, 17)]
    mass = quad(lambda t: exp(kappa * (cos(t - peak) - 1)), [-pi, *sorted(c for c in cuts if -pi < c < x), x],
                method="gauss-legendre", maxdegree=4)
    return mass / (2 * pi * besseli(0, kappa) * exp(-kappa))


def hypergeometric(good, bad, draws, x):
    def log_mass(k): return log_choose(good, k) + log_choose(bad, draws - k) - constant
    constant, items = log_choose(good + bad, draws), good + bad
    mean, sd = draws * good / items, sqrt(draws * good * bad * (items - draws) / items**3)
    if sd > 1e7:  # the midpoint rule is off by a relative 3/sd²
        return bell_below(log_mass, mean, sd, x - 0.5)
    side = -1 if x < mean else 1
    k = int(x) - (side < 0)
    term, tail, good, bad, draws = exp(log_mass(k)), 0, int(good), int(bad), int(draws)
    while term > tail * 1e-20:
        tail, j = tail + term, k - (side < 0)
        up, down = (good - j) * (draws - j), (j + 1) * (bad - draws + j + 1)
        term, k = term * up / down if side > 0 else term * down / up, k + side
    return tail if side < 0 else 1 - tail


def logseries(p, x):
    if x < 1e4:
        return fsum(p**k / k for k in range(1, int(x))) / -log(1 - p)
    return 1 + (e1(-log(p) * x) + p**x / x * (0.5 + (1 / x - log(p)) / 12)) / log(1 - p)


def zipf(n, s, q, x):
    if n <= 1e4:
        return fsum((k + q) ** -s for k in range(1, int(x))) / fsum((k + q) ** -s for k in range(1, int(n) + 1))
    return (hurwitz(s, 1 + q) - hurwitz(s, x + q)) / (hurwitz(s, 1 + q) - hurwitz(s, n + 1 + q))


def wald(mean, shape, x):
    return ncdf(sqrt(shape / x) * (x / mean - 1)) + exp(2 * shape / mean) * ncdf(-sqrt(shape / x) * (x / mean + 1))


def f(df1, df2, x): return beta(df1 / 2, df2 / 2, df1 * x / (df1 * x + df2))
def t(df, x): return beta(df / 2, 0.5, df / (df + x * x)) / 2 if x < 0 else 1 - t(df, -x)
def sphere(dims, x): return beta((dims - 1) / 2, (dims - 1) / 2, (1 + x) / 2)
def normal(mean, sd, x): return ncdf(x, mean, sd)
def lognormal(mu, sigma, x): return ncdf(log(x), mu, sigma)
def cauchy(location, scale, x): return 0.5 + atan((x - location) / scale) / pi
def gumbel(location, scale, x): return exp(-exp((location - x) / scale))
def weibull(shape, scale, x): return 1 - exp(-(x / scale) ** shape)
def lomax(shape, scale, x): return 1 - (1 + x / scale) ** -shape
def poisson(lambda_, x): return 1 - gamma(x, 1, lambda_)
def binomial(n, p, x): return 1 - beta(x, n - x + 1, p)
def negbinomial(n, p, x): return beta(n, x, p)
def geometric(p, x): return 1 - (1 - p) ** (x - 1)
def zeta(s, x): return 1 - hurwitz(s, x) / hurwitz(s)


def around(mean, sd): return " ".join(str(mean + type(mean)(z * sd)) for z in (-7.9, -3, 0.4, 5, 7.9))


CASES = [
    (gamma, "2.5 2", "1e-6 4 80"), (gamma, "1e-12 1", "1e-300 1e-3 5"), (gamma, "1e20 0.3", around(3e19, 3e9)),
    (beta, "2 5", "1e-8 0.3 0.999"), (beta, "1e-9 3", "1e-300 0.5 0.98"), (beta, "1e-9 1e-7", "1e-300 0.9"),
    (beta, "1e20 3e20", around(0.25, 2.17e-11)), (beta, "2 1e18", "1e-25 1e-18 3.8e-17"),
    (t, "3", "-1e5 0.1 300"), (t, "0.05", "-1e290 1"), (t, "1e9", "-7.9 2"), (f, "5 12", "1e-6 1 900"), (sphere, "20", "-0.98 0.1"),
    (ncchisquare, "5 2.5", "1e-5 7 100"), (ncchisquare, "1e-20 3", "1e-300 1 90"), (ncchisquare, "1e-9 1e-9", "1e-9 20"),
    (ncchisquare, "1e-20 60", "1e-300 1e-3 240"), (ncchisquare, "7 220", "55 200 230 520"), (ncchisquare, "1 1e20", around(1e20, 2e10)),
    (ncf, "5 12 3", "1e-6 1 2000"), (ncf, "0.5 1.5 40", "1e-20 80 1e21"), (ncf, "4 300 250", "15 63 190"),
    (ncf, "3 2 1e30", "1e28 1e30 1e44"), (ncf, "3 1e-3 5", "1e-8 1e40"),
    (truncnormal, "0 1 1e6 inf", "1000000.0000000001 1000000.00003"), (truncnormal, "0 1 -1 2", "-0.99999999999999 1.99999999999999"),
    (truncnormal, "1 3 -inf 4", "-22 3.9999999999999"), (truncnormal, "0 1e20 1 2", "1.000000000000001 1.7"),
    (wald, "2 3", "0.045 2 85"), (wald, "1 1e-12", "1.6e-14 1 1e12"), (wald, "1 1e20", around(1.0, 1e-10)),
    (vonmises, "1 2", "-3.14159265358979 0 3.14159265358979"), (vonmises, "3.1 400", "-3 0 3.14"), (vonmises, "0 17", "-3.1 2.5"),
    (vonmises, "100 1e18", around(-0.5309649148733836, 1e-9)),
    (normal, "5 2", "-11 21"), (lognormal, "2 1e-12", around(7.38905609893065, 7.4e-12)), (cauchy, "1 2", "-1e15 1e15"),
    (gumbel, "0 1", "-3.5 34"), (weibull, "1e12 3", "2.9999999999 3.00000000001"), (lomax, "2.5 3", "1e-15 1e6"),
    (poisson, "4", "1 30"), (poisson, "1e-14", "1"), (poisson, "2e7", around(2 * 10**7, 4472)), (poisson, "1e18", around(10**18, 1e9)),
    (binomial, "1000 0.3", "190 300 420"), (binomial, f"{2**63 - 1} 0.25", around(2**61, 1.315e9)), (binomial, "1e18 1e-17", "1 45"),
    (negbinomial, "2.5 1e-12", "1000000 2e12 4e13"), (negbinomial, "1e-9 1e-6", "1 40000 1e7"), (negbinomial, "3 1e-5", "2 32769 4e6"),
    (negbinomial, "31 1e-15", "5e15 3e16 9e16"), (negbinomial, "31 8e-4", "6000 38000 120000"),
    (negbinomial, "1e17 0.25", around(3 * 10**17, 1.095e9)),
    (hypergeometric, "900 300 1000", "710 750 795"), (hypergeometric, "4e8 4e8 4e8", around(2 * 10**8, 7071)),
    (hypergeometric, "4e18 4e18 2e18", around(10**18, 6.12e8)), (hypergeometric, "1e6 9e18 1e12", "1 2"),
    (logseries, "0.6", "2 60"), (logseries, "0.999999999999", "2 40000 2.8e13"), (geometric, "1e-17", "100 3e18"),
    (zipf, f"{2**63 - 1} 0.5 0", f"2 1e9 {2**63 - 20000}"), (zipf, "1e15 0.99 7.5", "2 100 1e15"), (zipf, "5000 3e16 1e18", "2 1100"),
    (zipf, "5000 100 700", "2 150 280"), (zeta, "1.0000000000001", "2 1e18 1e400"), (zeta, "4", "2 79 1e5"),
]


def case(law, texts, points):
    names = [name.rstrip("_") for name in signature(law).parameters]
    texts = texts.split()
    below = partial(law, *(mpf(int(text) if text.isdigit() else float(text)) for text in texts))
    values = {at: below(mpf(int(Fraction(at)) if law.__name__ in WHOLE else float(at))) for at in points.split()}
    return {
        "call": " ".join([law.__name__] + [f"{name}={text}" for name, text in zip(names, texts)]),
        "points": [{"at": at, "below": float(p), "rest": float(1 - p)} for at, p in values.items()],
    }


print("[\n" + ",\n".join(json.dumps(case(*c), separators=(",", ":")) for c in CASES) + "\n]")
