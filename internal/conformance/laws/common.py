"""The form of a case. Throughout, below(x) is the probability of a value less than x."""
from inspect import signature

from mpmath import mp, mpf

mp.dps = 90
SCORES = [-4.4, -4, -3.6] + [k / 8 for k in range(-26, 27)] + [3.6, 4, 4.4]
INTEGERS = {f"{kind}{bits}": (least, least + 2**bits - 1)
            for kind in "ui" for bits in (8, 16, 32, 64) for least in [0 if kind == "u" else -2 ** (bits - 1)]}


def bins(least, most, edges, below):
    edges = sorted({e for e in edges if least < e <= most})
    sums = [mpf(0)] + [below(e) for e in edges] + [mpf(1)]
    probabilities = [float(b - a) for a, b in zip(sums, sums[1:])]
    assert min(probabilities) > -1e-13, probabilities
    return {
        "least": repr(least), "most": repr(most), "edges": [repr(e) for e in edges],
        "probabilities": [float(f"{max(0.0, p):.9g}") for p in probabilities],
    }


def case(call, types, least, most, edges, below):
    return {"call": call, "types": types, **bins(least, most, edges, below)}


def holding(least, most):
    return [name for name, (low, high) in INTEGERS.items() if low <= least and most <= high]


def call_of(law, texts):
    """The command line of a law, which is named as the distribution and its parameters are."""
    pairs = zip(signature(law).parameters, texts, strict=True)
    return " ".join([law.__name__] + [f"{name}={text}" for name, text in pairs])
