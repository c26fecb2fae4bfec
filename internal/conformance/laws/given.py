"""Cases whose law is given outright: by lists, or by parameters that leave a single value."""
from collections.abc import Iterator
from itertools import accumulate
from math import inf
from typing import Any

from mpmath import exp, fsum, gammainc, mpf

import continuous
import continuous_laws
from common import SCORES, case, holding
from floats import BF16, F16, F32, F64, Format

Case = dict[str, Any]
WIDE = ["f32", "f64"]
FLOATS = ["f16", "bf16", *WIDE]

CONSTANTS = {
    "gamma shape=0 scale=2": 0, "gamma shape=2 scale=0": 0, "chisquare df=0": 0, "beta a=0 b=2": 0, "beta a=2 b=0": 1,
    "weibull shape=0 scale=1": 0, "weibull shape=1.5 scale=0": 0, "rayleigh scale=0": 0, "halfnormal scale=0": 0,
    "lomax shape=2 scale=0": 0, "pareto shape=2 scale=0": 0, "power shape=0": 0, "wald mean=0 shape=1": 0, "wald mean=1 shape=0": 0,
    "exponential rate=+Inf": 0, "ncchisquare df=0 nc=0": 0, "triangular low=3 mode=3 high=3": 3,
    "truncnormal mean=5 sd=0 low=-1 high=2": 2, "truncnormal mean=0 sd=1 low=3 high=3": 3,
}


def numbers(text: str) -> list[float]:
    return [float(item) for item in text.split(",")]


def piecewise(edges: str, weights: str, types: list[str]) -> Case:
    ends, masses = numbers(edges), [mpf(w) for w in numbers(weights)]
    bins = list(zip(ends, ends[1:], masses, strict=False))

    def below(x: float) -> mpf:
        return fsum(mass * min(max((mpf(x) - low) / (mpf(high) - low), 0), 1) for low, high, mass in bins) / fsum(masses)

    inner = [low + (high - low) * i / 8 for low, high, _ in bins for i in range(8)]
    most = F64.step(ends[-1], -1)
    return case(f"piecewise edges={edges} weights={weights}", types, ends[0], most, inner, below)


def empirical(values: str, weights: str, types: list[str]) -> Case:
    items = [int(v) if types[0][0] in "ui" else float(v) for v in values.split(",")]
    masses = [1.0] * len(items) if weights == "equal" else numbers(weights)
    # A bin just above each value must stay empty.
    edges = items + [x + 1 if isinstance(x, int) else F64.step(x, 1) for x in items]
    return case(f"empirical values={values} weights={weights}", types, min(items), max(items), edges,
                lambda x: fsum(mass for item, mass in zip(items, masses, strict=False) if item < x) / fsum(masses))


def truncated_half(form: Format, mean: float, sd: float, low: float, high: float) -> Case:
    held = [F32.nearest(x) for x in (mean, sd, low, high)]
    exact = continuous_laws.truncnormal(*map(mpf, held))
    least, most = form.nearest(max(held[2], -form.largest)), form.nearest(min(held[3], form.largest))
    least, most = form.step(least, least < held[2]), form.step(most, -(most > held[3]))
    edges = [form.nearest(mean + z * sd) for z in SCORES] + [form.step(least, 1), most]
    call = f"truncnormal mean={mean} sd={sd} low={low} high={high}".replace("inf", "+Inf")
    return case(call, [form.name], least, most, edges, lambda x: exact.below(form.midpoint_below(x)))


def without_degrees(nc: int) -> Case:
    """A Poisson mixture of chi-squares, the first of which is 0."""
    weights = list(accumulate(range(1, 200), lambda w, j: w * nc / 2 / j, initial=exp(mpf(-nc) / 2)))
    edges = [5e-324] + [k / 4 for k in range(1, 100, 3)]
    return case(f"ncchisquare df=0 nc={nc}", WIDE, 0.0, F64.largest, edges,
                lambda x: weights[0] + fsum(w * gammainc(j, 0, x / 2, regularized=True) for j, w in enumerate(weights) if j))


def cases() -> Iterator[Case]:
    for call, value in CONSTANTS.items():
        yield case(call, WIDE, float(value), float(value), [], None)
    for value in 0.0, -2.5:
        yield case(f"uniform low={value} high={value} ends=closed-open", FLOATS, value, value, [], None)
    yield case("negbinomial n=0 p=0.5", holding(0, 0), 0, 0, [], None)
    yield {**continuous.together(continuous_laws.t, ["1e30"])[0], "call": "t df=+Inf"}
    yield without_degrees(3)
    for p in 0.0, 0.25, 1.0:
        yield case(f"bernoulli p={p}", FLOATS, 0.0, 1.0, [5e-324, 1.0], lambda _, p=p: 1 - mpf(p))
    yield piecewise("0,1,2,5,10,100", "40,30,20,9,1", WIDE)
    yield piecewise("-4,-1,0.5,2,3,8", "1,0,3,0,2", ["f64"])
    yield piecewise("-1e300,-1e299,1e-300,1e300", "1e-300,2e-300,1e-300", ["f64"])
    yield empirical("3,-1.5,0.25,3,8", "equal", FLOATS)
    yield empirical("3,-1.5,0.25,7,8", "0,1,2.5,0,4", FLOATS)
    yield empirical("7,0,100,7,31", "equal", holding(0, 101))
    yield empirical("7,0,100,9,31", "5,1,1,0,3", holding(0, 101))
    yield empirical("9007199254740993,-9007199254740993,9007199254740992", "equal", ["i64"])
    yield empirical("5", "equal", ["i64"])
    yield empirical("4,5,6", "0,1,0", ["i64"])
    for form in F16, BF16:
        yield truncated_half(form, 0, 0.02, -0.04, 0.04)
        yield truncated_half(form, 0, 1, 0.3, 0.7)
        yield truncated_half(form, 1, 2, 3.3, inf)
