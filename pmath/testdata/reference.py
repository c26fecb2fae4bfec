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

from mpmath import (atan2, cos, exp, expm1, frexp, log, log1p, loggamma, mp, mpf, ncdf, npdf, pi, power,
                    sin, tan)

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
]

for name, function, precision, ranges in CASES:
    drawn = [draw() for draw in ranges for _ in range(4 * points // len(ranges))]
    for arguments in drawn + EDGES.get(name, []):
        arguments = [precision(x) for x in (arguments if isinstance(arguments, tuple) else [arguments])]
        significand, exponent = frexp(function(*map(mpf, arguments)))
        high = float(significand)
        print(name, *map(short_hex, arguments), short_hex(high), f"{float(significand - high):.3e}", exponent)
