"""Writes reference.txt: the functions of pmath at 60 digits, from mpmath.

A row is a name, the arguments, and the result as the sum of two float64s, scaled
by a power of two that follows. Each function gets 4·points random rows, and its edges.
Usage: python reference.py [points] > reference.txt
"""
import math
import random
import re
import struct
import sys
from statistics import NormalDist

from mpmath import (acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, cos, cosh, erf, erfc, erfinv, exp, expm1,
                    frexp, gamma, hypot, log, log1p, log10, loggamma, mp, mpf, ncdf, npdf, pi, power, sin, sinh, tan,
                    tanh)

mp.dps = 60
random.seed(1)
uniform = random.uniform
points = int(sys.argv[1]) if len(sys.argv) > 1 else 100


def single(x):
    return struct.unpack("f", struct.pack("f", x))[0]


def tiny():
    return random.choice([-1, 1]) * 2 ** uniform(-70, -1)


def between(low, high):
    return lambda: uniform(low, high)


def sign():
    return random.choice([-1, 1])


def binades(low, high):
    return lambda: 2 ** uniform(low, high)


def signed(draw):
    return lambda: sign() * draw()


def near_quarter_turns(bits):
    return lambda: sign() * float(int(2 ** uniform(0, bits)) * pi / 2)


def angles(common_bits, most_bits):
    return [between(-7, 7), tiny, signed(binades(2, common_bits + 2)), signed(binades(common_bits, most_bits)),
            near_quarter_turns(common_bits + 4)]


def with_slope(run, slope):
    def draw():
        x = run()
        return sign() * x * slope(), sign() * x
    return draw


def with_log_of_power(base, logarithm):
    def draw():
        x = base()
        return x, logarithm() / math.log(x)
    return draw


def near_one():
    return 1 + sign() * 2 ** uniform(-52, -1)


def near_pole():
    return sign() * 2 ** uniform(-47, -1) - random.randint(1, 20)


def below_one():
    return 1 - 2 ** uniform(-53, -1)


def piece_ends(low, high):
    """Returns each eighth of a binade's first and last float64, where its polynomial is worst."""
    starts = [2.0**e * (1 + i / 8) for e in range(-4, 6) for i in range(8)]
    return [x for start in starts if low <= start <= high for x in (math.nextafter(start, 0), start)]


def lgamma(x):
    return loggamma(x).real


def quantile(p):
    if p > 0.5:
        return -quantile(1 - p)
    z = mpf(NormalDist().inv_cdf(float(p)))
    for _ in range(2):  # Newton's method, from 15 digits
        z -= (ncdf(z) - p) / npdf(z)
    return z


def short_hex(x):
    return re.sub(r"\.?0*p", "p", x.hex())


def around(*limits):
    return [x for limit in limits for x in (math.nextafter(limit, -math.inf), limit, math.nextafter(limit, math.inf))]


LEAST, MOST = 5e-324, sys.float_info.max
LEAST32, MOST32 = 2.0**-149, 2.0**128 - 2.0**104
# No float64 is nearer to a multiple of π/2 than the first (Muller, "Elementary Functions").
ANGLE_EDGES = [6381956970095103 * 2.0**797, LEAST, MOST, 1e22, *around(math.pi / 4, 2.0**32)]
ANGLE_EDGES32 = [LEAST32, MOST32, 65536, 65536.01]
EDGES = {
    "log32": [LEAST32, 2.0**-126, MOST32],
    "pow": [(2, 1023.999), (2, -1073.5), (LEAST, -0.5), (MOST, 0.999), (1 - 2.0**-53, 2.0**62), (3, LEAST)],
    "sin": ANGLE_EDGES, "cos": ANGLE_EDGES, "tan": ANGLE_EDGES, "sin32": ANGLE_EDGES32, "cos32": ANGLE_EDGES32,
    "atan2": [(LEAST, 3 * LEAST), (0.9 * MOST, MOST), (-LEAST, -MOST), (MOST, LEAST), (1, MOST)],
    "lgamma": [LEAST, -LEAST, 2.55e305, 0.5 - 2.0**52, -2.4570247382208006, *around(0.5, 1.5, 2.5, 8, 2.0**100)],
    "cdf": [LEAST, -38.48, *around(-38.5, -0.67, 0.67, 8.5)],
    "quantile": [LEAST, 0.5 - 2.0**-54, 1 - 2.0**-53, *around(0.25, 0.75)],
    "erf": [LEAST, MOST, *piece_ends(0.5, 6)],
    "erfc": [LEAST, 27.22, *around(-6, -0.5, 27.3), *piece_ends(0.5, 28)],
    "erfinv": [LEAST, 1 - 2.0**-53, *around(0.5, 0.9375), *(1 - x for x in piece_ends(0.0625, 0.5)),
               *(1 - math.exp(-x) for x in piece_ends(2.75, 36)[::2])],
    "sinh": [LEAST, 710.4758600739439, *around(1)],
    "cosh": [LEAST, 710.4758600739439],
    "tanh": [LEAST, MOST, *around(0.625, 20)],
    "asinh": [LEAST, MOST, *around(2.0**-28, 2.0**28)],
    "acosh": [1 + 2.0**-52, MOST, *around(2.0**26)],
    "atanh": [LEAST, 1 - 2.0**-53, *around(0.17)],
    "asin": [LEAST, 1, -1, 1 - 2.0**-53, *around(0.5)],
    "acos": [LEAST, 0, -1, 1 - 2.0**-53, *around(-0.5, 0.5)],
    "atan": [LEAST, MOST, *around(math.sqrt(2) - 1, 0.67, 1, 2, math.sqrt(2) + 1, 2.0**60)],
    "cbrt": [LEAST, MOST, *around(2.0**-1022, 1, 2, 4)],
    "hypot": [(LEAST, LEAST), (MOST, 1), (0.7 * MOST, 0.7 * MOST), (LEAST, 1),
              *((x, x) for x in around(2.0**-471, 2.0**499))],
    "log2": [LEAST, MOST, *around(2.0**-1022, math.sqrt(0.5), math.sqrt(2))],
    "log10": [LEAST, MOST, *around(2.0**-1022, math.sqrt(0.5), math.sqrt(2))],
    "exp2": [LEAST, -1074.9, math.nextafter(1024, 0), *around(-1022, -0.5, 0.5)],
    "gamma": [5.6e-309, -5.6e-309, 171.62437695630272, -177.5, -183 - 2.0**-45, *around(2.0**-60, -0.5, 40),
              *around(-40)[::2], *piece_ends(0.5, 2)],
}

CASES = [
    ("exp", exp, float, [between(-745, 709.7), between(-745, -705), between(-2, 2), tiny]),
    ("exp32", exp, single, [between(-103, 88.7), between(-103, -85), between(-2, 2), tiny]),
    ("expm1", expm1, float, [between(-745, 709.7), between(-40, 40), between(-1, 1), tiny]),
    ("log", log, float, [lambda: 2 ** uniform(-1074, 1023.9), lambda: 2 ** uniform(-1074, -1020),
                         between(0.3, 3), lambda: 1 + tiny()]),
    ("log1p", log1p, float, [lambda: 2 ** uniform(-1, 1023.9), lambda: 2 ** uniform(-52, 70) - 1,
                             between(-0.7, 2), tiny]),
    ("log32", log, single, [binades(-149, 127.9), binades(-149, -124), between(0.3, 3),
                            lambda: 1 + sign() * 2 ** uniform(-23, -1)]),
    ("pow", power, float, [with_log_of_power(binades(-1074, 1023.9), between(-745, 709.7)),
                           with_log_of_power(between(0.5, 2), between(-745, 709.7)),
                           with_log_of_power(near_one, between(-745, 709.7)),
                           with_log_of_power(between(0, 10), between(-745, -705)),
                           lambda: (uniform(-20, 20), random.randint(-40, 40))]),
    ("sin", sin, float, angles(32, 1023.9)),
    ("cos", cos, float, angles(32, 1023.9)),
    ("tan", tan, float, angles(32, 1023.9)),
    ("sin32", sin, single, angles(16, 127.9)),
    ("cos32", cos, single, angles(16, 127.9)),
    ("atan2", atan2, float, [with_slope(between(0, 2), between(0, 3)),
                             with_slope(binades(-900, 900), binades(-70, 70)),
                             with_slope(binades(-1070, -1000), binades(-3, 3)),
                             with_slope(binades(1020, 1023.9), between(0, 1)),
                             lambda: (sign() * 2 ** uniform(-1074, 1023.9), sign() * 2 ** uniform(-1074, 1023.9))]),
    ("lgamma", lgamma, float, [between(0, 3), between(2, 20), binades(-70, 110), binades(-1074, 1014),
                               lambda: random.choice([1, 2]) + sign() * 2 ** uniform(-51, -1),
                               between(-6, 0), near_pole, lambda: -2 ** uniform(-70, 30)]),
    ("cdf", ncdf, float, [between(-38.5, 9), between(-38.5, -37), between(-3, 3), tiny]),
    ("quantile", quantile, float, [between(0, 1), binades(-1074, -1), binades(-1074, -1020),
                                   lambda: 1 - 2 ** uniform(-53, -1), lambda: near_one() / 2]),
    ("erf", erf, float, [between(-6.5, 6.5), between(0, 1.5), tiny, binades(-1074, -1000)]),
    ("erfc", erfc, float, [between(-6.5, 27.3), between(26.4, 27.3), between(-1, 1), between(0.4, 3), tiny]),
    ("erfinv", erfinv, float, [between(-1, 1), between(0.4, 1), signed(below_one), tiny, binades(-1074, -1000)]),
    ("sinh", sinh, float, [between(-710.47, 710.47), between(-25, 25), between(0, 2), tiny]),
    ("cosh", cosh, float, [between(-710.47, 710.47), between(-25, 25), between(0, 2), tiny]),
    ("tanh", tanh, float, [between(-21, 21), between(-3, 3), between(0.4, 1), tiny]),
    ("asinh", asinh, float, [signed(binades(-1074, 1023.9)), signed(binades(-32, 32)), between(-3, 3), between(0, 0.6)]),
    ("acosh", acosh, float, [binades(0, 1023.9), binades(0, 32), between(1, 2), lambda: 1 + 2 ** uniform(-52, -1)]),
    ("atanh", atanh, float, [between(-1, 1), between(0.1, 0.5), signed(below_one), tiny]),
    ("asin", asin, float, [between(-1, 1), between(0.4, 0.9), signed(below_one), tiny]),
    ("acos", acos, float, [between(-1, 1), between(0.4, 0.9), signed(below_one), tiny]),
    ("atan", atan, float, [between(-4, 4), between(0.3, 0.7), signed(binades(-70, 70)), binades(-1074, 1023.9)]),
    ("cbrt", lambda x: math.copysign(1, x) * cbrt(abs(x)), float,
     [signed(binades(-1074, 1023.9)), signed(binades(-1074, -1020)), between(1, 8), near_one]),
    ("hypot", hypot, float, [with_slope(between(0, 2), between(0, 3)),
                             with_slope(binades(-900, 900), binades(-70, 70)),
                             with_slope(binades(-1070, -1015), binades(-3, 3)),
                             with_slope(binades(1020, 1023.4), between(0, 1)),
                             lambda: (sign() * 2 ** uniform(-1074, 1023.4), sign() * 2 ** uniform(-1074, 1023.4))]),
    ("log2", lambda x: log(x, 2), float, [binades(-1074, 1023.9), binades(-1074, -1020), between(0.3, 3), near_one]),
    ("log10", log10, float, [binades(-1074, 1023.9), binades(-1074, -1020), between(0.3, 3), near_one]),
    ("exp2", lambda x: power(2, x), float, [between(-1075, 1024), between(-1075, -1020), between(-2, 2), tiny]),
    ("gamma", gamma, float, [between(-3, 3), between(-45, 45), between(35, 171.6), between(-180, -35),
                             between(-178, -170), signed(binades(-1023, 0)), tiny, near_pole,
                             lambda: sign() * 2 ** uniform(-44, -1) - random.randint(20, 185)]),
]

for name, function, precision, ranges in CASES:
    drawn = [draw() for draw in ranges for _ in range(4 * points // len(ranges))]
    for arguments in drawn + EDGES.get(name, []):
        arguments = [precision(x) for x in (arguments if isinstance(arguments, tuple) else [arguments])]
        significand, exponent = frexp(function(*map(mpf, arguments)))
        high = float(significand)
        print(name, *map(short_hex, arguments), short_hex(high), f"{float(significand - high):.3e}", exponent)
