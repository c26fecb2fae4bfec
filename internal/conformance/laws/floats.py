"""The floating-point types. A float's rank counts the floats between it and zero."""
from dataclasses import dataclass
from math import copysign, frexp, isinf, ldexp

from mpmath import mpf


@dataclass(frozen=True)
class Format:
    name: str
    fraction_bits: int
    max_exponent: int

    @property
    def epsilon(self):
        return ldexp(1, -self.fraction_bits)

    @property
    def least_normal(self):
        return ldexp(1, 1 - self.max_exponent)

    @property
    def largest(self):
        return ldexp(2 - self.epsilon, self.max_exponent)

    def rank(self, x):
        """The rank of the float nearest to x."""
        exponent = frexp(max(abs(x), self.least_normal))[1] - 1
        binades = exponent + self.max_exponent - 1
        rank = (binades << self.fraction_bits) + round(ldexp(abs(x), self.fraction_bits - exponent))
        return -rank if x < 0 else rank

    def at(self, rank):
        binades = max(0, (abs(rank) >> self.fraction_bits) - 1)
        significand = abs(rank) - (binades << self.fraction_bits)
        return copysign(ldexp(significand, binades + 1 - self.max_exponent - self.fraction_bits), rank)

    def nearest(self, x):
        return x if isinf(x) else self.at(self.rank(x))

    def step(self, x, floats):
        return self.at(self.rank(x) + floats)

    def midpoint_below(self, x):
        """Where real numbers begin to round to x."""
        return (mpf(x) + self.step(x, -1)) / 2


F16, BF16 = Format("f16", 10, 15), Format("bf16", 7, 127)
F32, F64 = Format("f32", 23, 127), Format("f64", 52, 1023)
