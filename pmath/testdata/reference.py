"""Writes reference.txt: the functions of pmath at 60 digits, from mpmath.

A row is a name, an argument, and the result as the sum of two float64s, scaled
by a power of two that follows. Usage: python reference.py [points] > reference.txt
"""
import random
import struct
import sys

from mpmath import exp, expm1, frexp, log, log1p, mp, mpf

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


CASES = [
    ("exp", exp, float, [between(-745, 709.7), between(-745, -705), between(-2, 2), tiny]),
    ("exp32", exp, single, [between(-103, 88.7), between(-103, -85), between(-2, 2), tiny]),
    ("expm1", expm1, float, [between(-745, 709.7), between(-40, 40), between(-1, 1), tiny]),
    ("log", log, float, [lambda: 2 ** uniform(-1074, 1023.9), lambda: 2 ** uniform(-1074, -1020),
                         between(0.3, 3), lambda: 1 + tiny()]),
    ("log1p", log1p, float, [lambda: 2 ** uniform(-1, 1023.9), lambda: 2 ** uniform(-52, 70) - 1,
                             between(-0.7, 2), tiny]),
]

for name, function, precision, ranges in CASES:
    for draw in ranges:
        for _ in range(points):
            x = precision(draw())
            significand, exponent = frexp(function(mpf(x)))
            high = float(significand)
            print(name, x.hex(), high.hex(), f"{float(significand - high):.3e}", exponent)
