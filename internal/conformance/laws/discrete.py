"""Cases of the discrete laws."""
from fractions import Fraction
from functools import cache
from itertools import accumulate

from mpmath import e1, fsum, log, log1p, mpf, sqrt
from mpmath import zeta as hurwitz

import counts
from common import INTEGERS, bins, call_of, case, holding
from edges import QUANTILE_SCORES, integer_edges
from integrals import odds_below

LIMIT = 2**63 - 1


def real(text):
    return mpf(float(text))


def whole(text):
    return int(Fraction(text))


def at_quantiles(least, most, below):
    below = cache(below)
    return bins(least, most, integer_edges(below, least, most), below)


# Each law takes the texts of its parameters, and returns its bins and the value that a type must hold.

def bernoulli(p):
    return counts.binomial(1, real(p)), 1


def binomial(n, p):
    return counts.binomial(whole(n), real(p)), whole(n)


def hypergeometric(good, bad, draws):
    return counts.hypergeometric(whole(good), whole(bad), whole(draws)), whole(draws)


def geometric(p):
    p = real(p)
    if p == 1:
        return counts.constant(1), 1
    most = int(46 / -log1p(-p) + 2)
    return at_quantiles(1, most, lambda k: 1 - (1 - p) ** (k - 1)), most


def negbinomial(n, p):
    n, p = real(n), real(p)
    # The mean of the mixed Poisson law, at 8.3 deviations of the normal that makes its gamma.
    d = (n + 1 if n < 1 else n) - mpf(1) / 3
    top = (1 - p) / p * d * (1 + 8.3 / sqrt(9 * d)) ** 3
    assert top < 1e18
    most = int(top + 10 * sqrt(top) + 25)
    if p == 1:
        return counts.constant(0), most

    def below(k):
        return odds_below(n, mpf(k))(p / (1 - p)) if k else mpf(0)

    mean, sd = n * (1 - p) / p, sqrt(n * (1 - p)) / p
    if mean > 30 * sd:
        # A search for quantiles would cost an integral at each step.
        bottom = (1 - p) / p * d * (1 - 8.3 / sqrt(9 * d)) ** 3
        return bins(int(bottom - 10 * sqrt(bottom)), most, [int(mean + z * sd) for z in QUANTILE_SCORES], below), most
    return at_quantiles(0, most, below), most


def logseries(p):
    p = real(p)
    rate, total = -log(p), -log1p(-p)
    heads = [0, *accumulate(p**k / k for k in range(1, 1000))]

    def below(k):
        if k <= len(heads):
            return heads[k - 1] / total
        # Euler and Maclaurin's sum of the tail. The terms are completely monotone, so the next, under 1e-14, bounds it.
        return 1 - (e1(rate * k) + p**k / k * (0.5 + (rate + mpf(1) / k) / 12)) / total

    most = int(46 / rate + 2)
    return at_quantiles(1, most, below), most


def discrete(weights):
    weights = [real(w) for w in weights.split(",")]
    last = len(weights) - 1
    return bins(0, last, range(last + 1), lambda k: fsum(weights[:k]) / fsum(weights)), last


def zeta(text, types, limit):
    """Values beyond limit are limit."""
    s = real(text)
    total = hurwitz(s)

    @cache
    def below(k):
        if k <= 1000:
            return fsum(mpf(j) ** -s for j in range(1, k)) / total
        # The integral from k-1 bounds the tail.
        return 1 - hurwitz(s, mpf(k)) / total if mpf(k - 1) ** (1 - s) / (s - 1) > 1e-30 else mpf(1)

    edges = list(range(3, 16)) + [int(mpf(limit) ** (mpf(i) / 32)) for i in range(32)] + [limit // 2, limit - 1]
    edges = [k for k in edges if 1 < k < limit and 1e-7 < below(k) < 1 - 1e-7]
    return case(f"zeta s={text}", types, 1, limit, edges + [2, limit], below)


PARAMETERS = [
    (bernoulli, ["0", "1", "0.3", "1e-5", "0.99999"]),
    (binomial, [
        "0 0.5", "100 0", "100 1", "20 0.9", "700 0.1", "1000 0.3", "1e18 1e-17", "1e12 0.999", f"{LIMIT} 0.5",
        "63 0.25", "65 0.75", "1000000 1.61e-5",  # min(p, 1-p) n near 16
        "2097152 0.5", "2097153 0.5",  # a variance of 2^19, and just above
    ]),
    (geometric, ["1", "0.5", "0.01", "9.6e-7", "9.5e-7", "1e-17"]),
    (negbinomial, ["5 1", "3 0.75", "0.5 0.1", "1e-3 0.001", "1e12 0.5", "1e12 0.99999999999", "2.5 1e-12"]),
    (hypergeometric, [
        "10 20 0", "10 20 30", "0 20 5", "7 12 9", "900 300 1000", "1e6 9e18 1e12", "3e15 1e15 100",
        f"{2**62} {2**62 - 1} 3e18",
        "62 62 62", "66 66 66",  # variances of 7.8 and 8.3
        "4194303 4194303 4194303", "4194305 4194305 4194305",  # variances on either side of 2^19
    ]),
    (logseries, ["1e-9", "0.6", "0.999", repr(1 - 2**-40)]),
    (discrete, [
        "1,2,3", "7", "0,0,1,0,2.5,0,0,4,0", "1e308,1e308,1e307", "5e-324,1e-323",
        ",".join(f"{(i * 17 % 41 + 1) ** 3 / 100:g}" for i in range(41)),
    ]),
]


def cases():
    for law, parameters in PARAMETERS:
        for texts in map(str.split, parameters):
            fields, held = law(*texts)
            yield {"call": call_of(law, texts), "types": holding(0, held), **fields}
    for s in "1.0000000000001", "1.01", "1.2", "1.5", "2", "4", "1e4":
        yield zeta(s, ["u64", "i64"], LIMIT)
    yield zeta("8.2", list(INTEGERS), 127)
