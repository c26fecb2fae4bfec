"""Writes reference.json: exact values from mpmath, for the tests that look inside
the samplers. Usage: python reference.py > reference.json
"""
import json
import random

from mpmath import cot, digamma, erfinv, exp, gammainc, linspace, log, loggamma, mp, mpf, pi, quad, sqrt, zeta

mp.dps = 90
random.seed(1)


def normal(bits):
    """The quantile of the midpoint of cell w, for cells at every scale."""
    cells = [0, 2 ** (bits - 1) - 1] + [random.getrandbits(n) for n in range(1, bits) for _ in range(4)]
    return [{"word": w, "z": float(sqrt(2) * erfinv((2 * w + mpf(1)) / 2**bits - 1))} for w in cells]


def poisson(mean):
    ks = sorted({max(0, int(mean + z * sqrt(mean)) + random.randrange(4)) for z in range(-8, 9)})
    return [{"lambda": mean, "k": k, "p": float(exp(k * log(mean) - mean - loggamma(k + 1)))} for k in ks]


def steps(mean):
    """P(X <= k), where the quantile steps from k to k+1."""
    def at_most(k):
        if mean < 1e5:
            return gammainc(k + 1, mean, regularized=True)
        with mp.workdps(45):
            constant = loggamma(k + 1)
            return quad(lambda t: exp(k * log(t) - t - constant), linspace(mean, mean + 18 * sqrt(mpf(mean)), 7),
                        method="gauss-legendre", maxdegree=4)

    return [{"lambda": mean, "k": k, "p": float(at_most(k))} for k in sorted({max(0, int(mean + z * sqrt(mean))) for z in (-5, -2, 0, 1, 4)})]


def zipf(n, s, q):
    def weight(low, high):
        """Of the ranks from low up to high."""
        return digamma(high + mpf(q)) - digamma(low + mpf(q)) if s == 1 else zeta(s, low + mpf(q)) - zeta(s, high + mpf(q))

    ranges = [(k, k + 1) for k in (1, 2, 3, 4, 10, 100, 10**4, 2**20) if k <= n]
    # Whole blocks: cell j is rank j+3.
    ranges += [(3 + (top << shift), 3 + (top + 1 << shift)) for shift in (1, 12, 34, 43)
               for top in (2**19, 777777) if 3 + (top + 1 << shift) <= n]
    return [{"n": n, "s": s, "q": q, "from": low, "to": high, "p": float(weight(low, high) / weight(1, n + 1))}
            for low, high in ranges]


def log_choose(n, k):
    return loggamma(n + 1) - loggamma(k + 1) - loggamma(n - k + 1)


def around(mean, variance, least, most):
    return sorted({min(max(int(mean + z * sqrt(variance)) + random.randrange(3), least), most) for z in range(-8, 9, 2)})


def binomial(n, p):
    mean = n * mpf(p)
    return [{"n": n, "chance": p, "k": k, "p": float(exp(log_choose(n, k) + k * log(p) + (n - k) * log(1 - mpf(p))))}
            for k in around(mean, mean * (1 - mpf(p)), 0, n)]


def hypergeometric(good, bad, n):
    mean, total = mpf(n) * good / (good + bad), good + bad
    return [{"good": good, "bad": bad, "n": n, "k": k,
             "p": float(exp(log_choose(good, k) + log_choose(bad, n - k) - log_choose(total, n)))}
            for k in around(mean, mean * bad / total * (total - n) / total, max(0, n - bad), min(n, good))]


QUANTILES = {
    "exponential": lambda u: -log(1 - u),
    "cauchy": lambda u: -cot(pi * u),
    # It takes the middle of the outer half of a cell.
    "laplace": lambda u: log(2 * u - mpf(2) ** -65) if u < 0.5 else -log(2 - 2 * u - mpf(2) ** -65),
    "logistic": lambda u: log(u / (1 - u)),
    "gumbel": lambda u: -log(-log(u)),
    "weibull": lambda u: (-log(1 - u)) ** 0.25,
    "rayleigh": lambda u: sqrt(-2 * log(1 - u)),
    "pareto": lambda u: (1 - u) ** -0.25,
    "lomax": lambda u: (1 - u) ** -0.25 - 1,
    "power": lambda u: u**0.25,
}


def quantiles(name, bits):
    """Of the standard law, with shape 4 if it has one, at every scale of both tails."""
    cells = [0] + [random.getrandbits(n) for n in range(3, bits, 4)]
    return [{"name": f"{name}{bits}", "word": w << 64 - bits, "x": float(QUANTILES[name]((2 * w + mpf(1)) / 2 ** (bits + 1)))}
            for cell in cells for w in (cell, 2**bits - 1 - cell)]


tables = {
    "normal32": normal(32),
    "normal64": normal(64),
    "poisson": [row for mean in (1e-5, 4.0, 600.0, 10000.25, 524288.0, 524288.5, 3e9, 1e16, 1e18) for row in poisson(mean)],
    "steps": [row for mean in (0.01, 4.0, 16.0, 70.5, 600.0, 524288.0, 524288.5, 3e9, 1e18) for row in steps(mean)],
    "zipf": [row for arguments in [
        (100, 0.5, 0), (100, 0.75, 0), (100, 1, 0), (100, 1.25, 0), (1000, 0.99, 0), (100, 6, 2.5), (100, 40, 1e4),
        (2**20, 1 + 1e-13, 0), (10**10, 0.5, 0), (10**15, 8, 1e14), (2**63 - 1, 0.01, 0), (2**63 - 1, 1.1, 0),
    ] for row in zipf(*arguments)],
    "counts": [row for arguments in [
        (1, 1e-12), (20, 0.9), (700, 0.1), (10**18, 1e-17), (2**21, 0.5), (2**21 + 9, 0.5), (10**12, 0.999), (2**63 - 1, 0.3),
    ] for row in binomial(*arguments)] + [row for arguments in [
        (5, 9, 8), (900, 70, 600), (3, 10**18, 10**9), (10**6, 10**6, 10**6), (10**9, 10**8, 10**9), (2**62, 2**61 + 5, 2**61 - 7),
    ] for row in hypergeometric(*arguments)],
    "quantiles": quantiles("exponential", 32) + [row for name in QUANTILES for row in quantiles(name, 64)],
}
print("{\n" + ",\n".join(f'"{name}": [\n' + ",\n".join(json.dumps(row) for row in rows) + "\n]"
                         for name, rows in tables.items()) + "\n}")
