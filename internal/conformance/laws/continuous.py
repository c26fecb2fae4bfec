"""Cases of the continuous laws as f32 and f64."""
from functools import cache

from mpmath import mpf

import continuous_laws as laws
from common import call_of, case
from edges import float_edges
from floats import F32, F64

# Samplers are off by a few floats, which a bin of this many hides.
GAP = 4096
# Types share a case, with the law of f64, if they differ by less than this in below() at every edge.
UNSEEN = 1e-6

# Parameters for both types, for f32 alone and for f64 alone.
PARAMETERS = [
    (laws.exponential, ["1.5"], ["1e-38"], ["1e300"]),
    (laws.gamma, ["2.5 2", "1 1", "0.999 1", "0.5 3"], ["1e-3 1", "0.03125 1e30", "1e6 1"],
     ["1e-3 1", "1e-3 1e300", "1e6 1", "1e18 1", "1e-300 1"]),
    (laws.beta, ["2 5", "0.5 0.75", "0.25 3"], ["0.01 0.02"], ["1e-4 1e-4", "1e15 3e15", "2 1e18", "1e-300 3e-300", "1e-3 1"]),
    (laws.chisquare, ["1", "7"], [], []),
    (laws.t, ["1", "5", "1e15"], ["1e-2"], ["1e-2", "1e300"]),
    (laws.f, ["5 12", "1 1.5"], [], ["0.01 0.02", "1e12 3e12", "3 1e300"]),
    (laws.cauchy, ["-3 2"], ["0 1e36"], []),
    (laws.laplace, ["1 2.5"], [], ["0 1e308"]),
    (laws.logistic, ["-2 0.75"], [], []),
    (laws.gumbel, ["0.5 2"], [], []),
    (laws.weibull, ["1.5 2"], ["0.03125 1"], ["0.002 1e-100", "1e6 3", "0.0005 1e-320"]),
    (laws.rayleigh, ["2.5"], [], []),
    (laws.pareto, ["3 2"], [], ["0.002 1e-300", "0.002 1e-320"]),
    (laws.lomax, ["2.5 3", "1e18 1"], ["0.03125 1"], ["0.002 1e-320"]),
    (laws.power, ["3"], ["0.01"], ["1e9"]),
    (laws.triangular, ["-3 1 12.5", "0 0 1", "-2 5 5"], [], []),
    (laws.truncnormal,
     ["1 2 -3 6", "0 1 -Inf +Inf", "0 1 -0.25 0.5", "0 1 0 +Inf", "0 1 3 3.25", "10 2 1.75 2", "0 1 5.5 1e6",
      "3 0.5 -Inf 2"], [],
     ["0 1 40 +Inf", "0 1 -Inf -1e6", "-1e6 1 0 +Inf", "0 1 1 1.000000001"]),
    (laws.wald, ["2 3", "1 1e-12"], [], ["1 1e12", "1e200 1e197"]),
    (laws.vonmises, ["0 0", "1 1e-9", "0 1", "3 4", "-1 1e3", "0 1e18", "100 2"], [], []),
    (laws.ncchisquare, ["3 0", "5 2.5", "0.5 0.01", "1.5 60"], [], ["3 1e12", "0.5 1e12"]),
    (laws.ncf, ["5 12 3", "0.5 1.5 40", "3 2 1e12"], [], []),
    (laws.halfnormal, ["1"], ["1e38"], ["1e-300"]),
]
EXTRA_EDGES = {
    "beta a=1e-4 b=1e-4": [1e-320, 1e-310, 1e-50],
    "beta a=1e-3 b=1": [1e-320, 1e-316, 1e-312, 5e-309],
    "weibull shape=0.0005 scale=1e-320": [1e296, 1e300],
    "pareto shape=0.002 scale=1e-320": [1e296, 1e300],
    "lomax shape=0.002 scale=1e-320": [1e296, 1e300],
}

# Laws that span so few floats that each value must be the nearest one. Parameters for f32 and for f64.
NARROW = [
    (laws.lognormal, ["10 0.001", "20 0.01", "5 0.001", "-40 1e-5", "0.9 1e-6", "88 1e-4"],
     ["700 1e-13", "-3 1e-15", "-700 1e-12"]),
    (laws.gamma, ["1e7 1", "1e10 3"], []),
    (laws.weibull, [], ["1e14 3"]),
    (laws.pareto, [], ["1e14 1.5"]),
    (laws.power, [], ["1e14"]),
]


def rounded(law, texts, form):
    """The bounds, the exact below() and the below() of rounded values, with parameters as a type holds them."""
    exact = law(*(mpf(form.nearest(float(text))) for text in texts))
    below = cache(lambda x: exact.below(mpf(x)))
    return exact.bounds(form), below, lambda x: below(form.midpoint_below(x))


def alone(law, texts, form, gap=GAP):
    call = call_of(law, texts)
    bounds, exact, below = rounded(law, texts, form)
    edges = float_edges(exact, *bounds, form, gap) + EXTRA_EDGES.get(call, [])
    return case(call, [form.name], *bounds, edges, below)


def together(law, texts):
    """One case for both types if their rounding cannot show, or else one for each."""
    bounds32, exact32, below32 = rounded(law, texts, F32)
    bounds64, _, below64 = rounded(law, texts, F64)
    edges = float_edges(exact32, *bounds32, F32, GAP)
    if any(abs(below32(e) - below64(e)) > UNSEEN for e in edges):
        return [alone(law, texts, F32), alone(law, texts, F64)]
    bounds = bounds32 + bounds64
    return [case(call_of(law, texts), ["f32", "f64"], min(bounds), max(bounds), edges, below64)]


def cases():
    for law, both, singles, doubles in PARAMETERS:
        for texts in both:
            yield from together(law, texts.split())
        for form, own in (F32, singles), (F64, doubles):
            for texts in own:
                yield alone(law, texts.split(), form)
    for law, singles, doubles in NARROW:
        for form, own in (F32, singles), (F64, doubles):
            for texts in own:
                yield alone(law, texts.split(), form, 1)
    # The deviation is 1e-150 of the mean, so only the sampler's own error moves a value.
    yield case("gamma shape=1e300 scale=1e-300", ["f64"], 1 - 1e-12, 1 + 1e-12, [], None)
