"""Cases of bits, integers, uniform, normal, lognormal, Poisson and Zipf."""
import struct
from fractions import Fraction

from mpmath import digamma, exp, floor, fsum, gammainc, linspace, log, loggamma, mp, mpf, ncdf, quad, sqrt, zeta

from common import INTEGERS, SCORES, case, holding


def single(x):
    return struct.unpack("f", struct.pack("f", x))[0]


def even(call, types, low, high):
    """Integers from low up to high."""
    bins = 10 if high - low == 3 * 10**9 else 64
    edges = [low + (high - low) * i // bins for i in range(bins)]
    return case(call, types, low, high - 1, edges, lambda k: mpf(k - low) / (high - low))


def uniform(low, high, ends):
    edges = [single(low + (high - low) * i / 64) for i in range(64)]
    return case(f"uniform low={low} high={high} ends={ends}", ["f32", "f64"], float(low), float(high), edges,
                lambda x: (mpf(x) - low) / (high - low))


def normal(mean, sd):
    return case(f"normal mean={mean} sd={sd}", ["f32", "f64"], mean - 9.16 * sd, mean + 9.16 * sd,
                [single(mean + z * sd) for z in SCORES], lambda x: ncdf(x, mean, sd))


def lognormal(mu, sigma):
    logs = [mu + z * sigma for z in SCORES]
    return case(f"lognormal mu={mu} sigma={sigma}", ["f32", "f64"], 5e-324, 1.7976931348623157e308,
                [single(float(exp(x))) for x in logs if -87 < x < 88], lambda x: ncdf(log(x), mu, sigma))


def poisson(text):
    mean = mpf(float(text))

    def below(k):
        if mean < 1e5:
            return gammainc(k, mean, regularized=True)
        # The same integral of the gamma density, where the series is too slow.
        with mp.workdps(40):
            constant = loggamma(k)
            return quad(lambda t: exp((k - 1) * log(t) - t - constant),
                        linspace(mean, mean + 16 * sqrt(mean), 5), method="gauss-legendre", maxdegree=4)

    least, most = max(0, int(mean - 9.6 * sqrt(mean))), int(mean + 9.6 * sqrt(mean) + 20) if mean else 0
    edges = [int(floor(mean + z * sqrt(mean))) + 1 for z in SCORES]
    return case(f"poisson lambda={text}", holding(least, most), least, most, edges, below)


def zipf(n_text, s_text, q_text="0"):
    n, s, q = int(Fraction(n_text)), mpf(float(s_text)), mpf(float(q_text))

    def weight_below(k):
        if k <= 1001:
            return fsum((j + q) ** -s for j in range(1, k))
        if s == 1:
            return digamma(k + q) - digamma(1 + q)
        return zeta(s, 1 + q) - zeta(s, k + q) if s else mpf(k - 1)

    total = weight_below(n + 1)
    edges = list(range(2, 20)) + [int(mpf(n) ** (mpf(i) / 40)) for i in range(40)] + [n * i // 16 for i in range(17)]
    edges += [k for k in (2**20 - 2**16, 2**20 + 3, 2**20 + 2**16) if k < n]
    return case(f"zipf n={n_text} s={s_text} q={q_text}", holding(1, n), 1, n, edges,
                lambda k: weight_below(k) / total)


def cases():
    for name, (least, most) in INTEGERS.items():
        yield even("bits", [name], least, most + 1)
    for low, high in [(7, 8), (1, 7), (-128, 128), (0, 3 * 10**9), (0, 2**32 - 1), (-2**31, 2**31), (0, 2**32 + 1),
                      (-10**18, 3 * 10**18), (0, 2**64 - 1), (0, 2**64), (-2**63, 2**63)]:
        yield even(f"int low={low} high={high}", holding(low, high - 1), low, high)
    for ends in ["closed-open", "open-closed", "open"]:
        yield uniform(0, 1, ends)
        yield uniform(-3, 12.5, ends)
    # Intervals that hold one or two values.
    yield case("uniform low=-3e-45 high=0 ends=open-closed", ["f32"], -1.5e-45, 0.0, [], None)
    yield case("uniform low=-5e-324 high=1e-323 ends=open", ["f64"], 0.0, 5e-324, [], None)
    yield case("uniform low=16777215 high=16777216 ends=closed-open", ["f32"], 16777215.0, 16777215.0, [], None)
    yield normal(0, 1)
    yield normal(-40, 2.5)
    yield lognormal(0, 1)
    yield lognormal(-2, 0.25)
    yield lognormal(0, 300)
    for mean in "0 1e-30 0.001 0.5 4 14.06 100 600 1000 4001 1e4 524288 524288.5 744000 3e9 1e16 1e18".split():
        yield poisson(mean)
    for arguments in [
        "1 2", "2 1", "3 0", "100 0.5", "100 0.75", "100 1", "100 1.25", "100 3", "100 1e4", "1000 0.99", "120 5 2.5",
        "100 3e16 1e18", "1e6 0.99", "1e6 1.2", "1e6 1.0000000000001", "1048576 0.5", "1048577 0.5", "1048580 0",
        "4e9 0.99", "1e10 0.5", "1e12 2", "1e15 8 1e14", "9223372036854775807 0", "9223372036854775807 0.99",
        "9223372036854775807 1", "9223372036854775807 1.1 1000",
    ]:
        yield zipf(*arguments.split())
    for n in (100, 4 * 10**9):  # any one-to-one map keeps an even law
        yield even(f"zipf n={n} s=0 q=0 key=7", holding(0, n), 0, n)
