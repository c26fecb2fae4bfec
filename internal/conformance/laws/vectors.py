"""Cases of the vector distributions, with the laws of a few projections each."""
from functools import cache

from mpmath import fdot, fsum, mpf, sqrt

import counts
from common import bins, holding
from edges import float_edges
from floats import F32, F64
from integrals import beta_below, normal_below

BOTH = [F32, F64]
# A projection adds up rounded numbers, so its bins are wider than a scalar's.
GAP = 2**16


def reals(text):
    return [mpf(float(x)) for x in text.split(",")]


def joined(numbers):
    return ",".join(map(str, numbers))


def masks(text):
    return [[int(digit) for digit in mask] for mask in text.split()]


def chosen(values, along):
    return sum(value for value, taken in zip(values, along, strict=True) if taken)


def vector_case(call, types, directions, law):
    return {"call": call, "types": types, "projections": [{"along": along, **law(along)} for along in directions]}


def names(forms):
    return [form.name for form in forms]


def spread(form, low, high, below, slack=0):
    """A law from low to high, which rounding may overstep by slack."""
    exact = cache(lambda x: below(mpf(x)))
    edges = float_edges(exact, float(low), float(high), form, GAP)
    assert all(exact(e) - exact(form.midpoint_below(e)) < 1e-6 for e in edges), "the spacing of floats shows"
    return bins(float(low - slack if low else 0), float(high + slack), edges, exact)


def point(value, slack):
    return bins(float(value - slack), float(value + slack), [], None)


# forms begins with the coarsest type, which sets the edges and the slack.

def mvnormal(forms, mean_text, cov_text, directions):
    mean, cov = reals(mean_text), reals(cov_text)
    rows = [cov[i:i + len(mean)] for i in range(0, len(cov), len(mean))]
    sizes = [abs(mean[i]) + 10 * sqrt(row[i]) if row[i] else 0 for i, row in enumerate(rows)]

    def law(along):
        centre, sd = fdot(along, mean), sqrt(fdot(along, [fdot(row, along) for row in rows]))
        if sd == 0:
            return point(centre, 8 * forms[0].epsilon * fdot(map(abs, along), sizes))
        return spread(forms[0], centre - 10 * sd, centre + 10 * sd, lambda x: normal_below((x - centre) / sd))
    return vector_case(f"mvnormal mean={mean_text} cov={cov_text}", names(forms), directions, law)


def dirichlet(forms, text, subsets):
    alpha = reals(text)
    slack = 2 * len(alpha) * forms[0].epsilon

    def law(along):
        if all(along):
            return point(1, slack)
        share = chosen(alpha, along)
        return spread(forms[0], 0, 1, beta_below(share, fsum(alpha) - share), slack if sum(along) > 1 else 0)
    return vector_case(f"dirichlet alpha={text}", names(forms), masks(subsets), law)


def sphere(directions):
    dims = len(directions[0])

    def law(along):
        length = sqrt(fdot(along, along))
        if dims == 1:
            return bins(-1.0, 1.0, [F32.step(-1, 1), 1.0], lambda x: mpf(0.5))
        height = beta_below(mpf(dims - 1) / 2, mpf(dims - 1) / 2)
        return spread(F32, -length, length, lambda x: height((1 + x / length) / 2), 8 * F32.epsilon * length)
    return vector_case(f"sphere dims={dims}", names(BOTH), directions, law)


def multinomial(n, text, subsets):
    weights = reals(text)
    return vector_case(f"multinomial n={n} weights={text}", holding(0, n), masks(subsets),
                       lambda along: counts.binomial(n, chosen(weights, along) / sum(weights)))


def mvhypergeometric(sizes, draws, subsets):
    def law(along):
        good = chosen(sizes, along)
        return counts.hypergeometric(good, sum(sizes) - good, draws)
    return vector_case(f"mvhypergeometric counts={joined(sizes)} draws={draws}", holding(0, draws), masks(subsets), law)


def axis(dims, index):
    return [int(i == index) for i in range(dims)]


def cases():
    yield mvnormal(BOTH, "1,2,3", "4,1,-1.5,1,2,0.5,-1.5,0.5,3",
                   [[1, 0, 0], [0, 0, 1], [1, -1, 0], [0, 1, 1], [1, -1, 1]])
    for form in BOTH:
        # The coordinates are u, 2u, u+v and 3v-u about the mean.
        yield mvnormal([form], "1,-2,0,4", "1,2,1,-1,2,4,2,-2,1,2,2,2,-1,-2,2,10",
                       [[0, 1, 0, 0], [0, 0, 0, 1], [1, 1, -1, 1], [2, -1, 0, 0], [4, 0, -3, 1]])
    yield mvnormal(BOTH, "0,7.5,-1", "2,0,1,0,0,0,1,0,3", [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, -1]])
    yield mvnormal(BOTH, "0,1,-1e6", "1e-12,5e-7,0.25,5e-7,1,-3e5,0.25,-3e5,1e12",
                   [[1, 0, 0], [0, 0, 1], [1e6, -1, 0], [1e6, 0, 1e-6], [1e6, -1, -1e-6]])
    yield mvnormal(BOTH, "-4", "6.25", [[1]])
    yield mvnormal(BOTH, joined(range(-5, 6)), joined(min(i, j) + 1 for i in range(11) for j in range(11)),
                   [axis(11, 0), axis(11, 10), [0] * 9 + [-1, 1], [1] * 11, [(-1) ** i for i in range(11)]])

    yield dirichlet(BOTH, "2,3,1,4.5", "1000 0001 1010 0110 1111")
    yield dirichlet(BOTH, "0.25,0.5,0.125", "100 010 001 101 111")
    yield dirichlet([F64], "1e-4,1e-4,1e-4", "100 001 110 111")
    yield dirichlet(BOTH, "0.03125,30,1,0.5,6", "10000 01000 10010 01100 11111")
    yield dirichlet([F64], "1e15,3e15,2,2e15", "1000 0010 0001 1100 1111")

    yield sphere([[1]])
    yield sphere([[1, 0], [0, 1], [1, 1], [3, -4]])
    yield sphere([[1, 0, 0], [0, 0, 1], [1, -1, 0], [1, 2, 2]])
    yield sphere([axis(20, 0), axis(20, 19), [1, 1] + [0] * 18, [1] * 20, [(-1) ** i * i for i in range(20)]])

    yield multinomial(100, "0,1,0,2.5,4,0", "101001 010000 000010 010010 111111")
    yield multinomial(3, "1,2,3", "100 010 001 101 111")
    yield multinomial(1000, "5,1,0.25,8,3,2", "100000 001000 000001 010101 111111")
    yield multinomial(10**18, "1,2,3,4", "1000 0001 0110 1010 1111")
    yield multinomial(10**18, "1e-17,1,3e-17,2e-18", "1000 0100 0001 1010 1111")

    yield mvhypergeometric([0, 300, 0, 45, 1000, 0], 100, "101001 010000 000100 010010 111111")
    yield mvhypergeometric([3, 5, 4], 7, "100 010 001 101 111")
    yield mvhypergeometric([10, 0, 20, 30], 60, "1000 0100 0001 1010 1111")
    yield mvhypergeometric([4 * 10**18, 50, 3 * 10**18, 2 * 10**18], 5 * 10**18, "1000 0100 0001 1010 1111")

    yield dirichlet(BOTH, "0,2,0,0.5", "0100 1011 1111")
    yield dirichlet(BOTH, "0.25,0,0.5", "100 011 111")
