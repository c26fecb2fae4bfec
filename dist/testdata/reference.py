"""Writes reference.json: exact values from mpmath, for the tests that look inside
the samplers. Usage: python reference.py > reference.json
"""
import json
import random

from mpmath import digamma, erfinv, exp, gammainc, linspace, log, loggamma, mp, mpf, quad, sqrt, zeta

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


tables = {
    "normal32": normal(32),
    "normal64": normal(64),
    "poisson": [row for mean in (1e-5, 4.0, 600.0, 10000.25, 524288.0, 524288.5, 3e9, 1e16, 1e18) for row in poisson(mean)],
    "steps": [row for mean in (0.01, 4.0, 16.0, 70.5, 600.0, 524288.0, 524288.5, 3e9, 1e18) for row in steps(mean)],
    "zipf": [row for arguments in [
        (100, 0.5, 0), (100, 0.75, 0), (100, 1, 0), (100, 1.25, 0), (1000, 0.99, 0), (100, 6, 2.5), (100, 40, 1e4),
        (2**20, 1 + 1e-13, 0), (10**10, 0.5, 0), (10**15, 8, 1e14), (2**63 - 1, 0.01, 0), (2**63 - 1, 1.1, 0),
    ] for row in zipf(*arguments)],
}
print("{\n" + ",\n".join(f'"{name}": [\n' + ",\n".join(json.dumps(row) for row in rows) + "\n]"
                         for name, rows in tables.items()) + "\n}")
