"""Chooses edges near the quantiles of a law."""
from mpmath import ncdf

from floats import F64

QUANTILE_SCORES = [-4.25, -3.75, -3.3] + [k / 6 for k in range(-17, 18)] + [3.3, 3.75, 4.25]
QUANTILES = [ncdf(z) for z in QUANTILE_SCORES]
RARE = 1e-6


def roundest(low, high):
    """The integer strictly between low and high that has the most trailing zero bits."""
    if low < 0 < high:
        return 0
    if high <= 0:
        return -roundest(-high, -low)
    shift = (low ^ (high - 1)).bit_length() - 1
    return (high - 1) >> shift << shift


def near_quantiles(below, first, last):
    """Yields round integers near the quantiles of the part of a law from first to last, each with its leeway."""
    start, mass = below(first), below(last) - below(first)
    if mass < RARE:
        return
    for before, quantile, after in zip([0] + QUANTILES, QUANTILES, QUANTILES[1:] + [1]):
        target, tolerance = start + mass * quantile, mass * min(quantile - before, after - quantile) / 3
        low, high = first, last
        while high - low > 1:
            middle = roundest(low, high)
            miss = below(middle) - target
            if abs(miss) < tolerance:
                yield middle, min(middle - low, high - middle)
                break
            low, high = (middle, high) if miss < 0 else (low, middle)
        else:
            yield high, 0


def integer_edges(below, least, most):
    edges = {k for k, _ in near_quantiles(below, least, most + 1)}
    # Samplers tend to treat the first values apart.
    return edges | {k + 1 for k in range(least, min(most, least + 8)) if below(k + 1) - below(k) > RARE}


def float_edges(below, least, most, form, gap):
    """Edges that are floats of a format, at least gap floats from each other and from least and most."""
    first, last = form.rank(least) + gap, form.rank(most) - gap
    if least >= 0:
        first = max(first, form.rank(form.least_normal * 256))
    if most == form.largest:
        last = form.rank(2.0 ** (form.max_exponent - 1))
    if least == -form.largest:
        first = -form.rank(2.0 ** (form.max_exponent - 1))

    def below_rank(rank):
        return below(form.at(rank))

    found = list(near_quantiles(below_rank, first, last))
    # These two part the mass that lies too near an end to be divided.
    if below_rank(first) > 10 * RARE:
        found.insert(0, (first, 0))
    if 1 - below_rank(last) > 10 * RARE:
        found.append((last, 0))

    edges = []
    for rank, leeway in found:
        edge = form.at(rank)
        if form is F64:
            edge = few_digits(edge, min(leeway // 16, rank - first, last - rank))
        if not edges or form.rank(edge) - form.rank(edges[-1]) >= gap:
            edges.append(edge)
    return [e for e in edges if e == edges[0] or e == edges[-1] or RARE < below(e) < 1 - RARE]


def few_digits(x, leeway):
    """The shortest decimal within leeway doubles of x, and within 1% of it."""
    for digits in range(17):
        short = float(f"{x:.{digits}e}")
        if abs(short - x) <= abs(x) / 100 and abs(F64.rank(short) - F64.rank(x)) <= leeway:
            return short
