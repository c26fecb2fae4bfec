"""The binomial and hypergeometric laws, as bins, for scalars and for sums of a vector's counts."""
from itertools import accumulate

from mpmath import exp, floor, log, loggamma, mpf, sqrt

from common import bins
from edges import QUANTILE_SCORES
from integrals import integral_of


def constant(value):
    return bins(value, value, [], None)


def log_choose(n, k):
    return loggamma(n + 1) - loggamma(k + 1) - loggamma(n - k + 1)


def successes(low, high, mean, variance, log_mass, ratio):
    """A law that is a sum of independent trials, with values from low to high. ratio(k) is mass(k+1) / mass(k)."""
    sd = sqrt(variance)
    # Bernstein's inequality leaves less than 2^-66 on either side.
    least, most = max(low, int(mean - 10 * sd - 32)), min(high, int(mean + 10 * sd + 33))

    def mass(k):
        return exp(log_mass(k))

    if sd < 1000:
        masses = accumulate(range(least, most), lambda last, k: last * ratio(k), initial=mass(least))
        sums = [0, *accumulate(masses)]
        assert abs(sums[-1] - 1) < 1e-18, sums[-1]

        def below(k):
            return sums[k - least]
    else:
        integral = integral_of(mass, least, most)

        def below(k):
            # Euler and Maclaurin's sum at midpoints; the next term is under 0.002 / sd^4.
            return integral(k - mpf(0.5)) - (mass(k) - mass(k - 1)) / 24

    edges = [int(floor(mean + z * sd)) + 1 for z in QUANTILE_SCORES]
    if sd < 5:
        edges += [k for k in range(least + 1, most + 1) if 1e-7 < below(k) < 1 - 1e-7]
    return bins(least, most, edges, below)


def binomial(n, p):
    if n == 0 or p in (0, 1):
        return constant(int(n * p))
    log_p, log_q, odds = log(p), log(1 - p), p / (1 - p)
    return successes(0, n, n * p, n * p * (1 - p), lambda k: log_choose(n, k) + k * log_p + (n - k) * log_q,
                     lambda k: odds * (n - k) / (k + 1))


def hypergeometric(good, bad, draws):
    low, high, total = max(0, draws - bad), min(good, draws), good + bad
    if low == high:
        return constant(low)
    mean, log_ways = mpf(draws) * good / total, log_choose(total, draws)
    return successes(low, high, mean, mean * bad / total * (total - draws) / (total - 1),
                     lambda k: log_choose(good, k) + log_choose(bad, draws - k) - log_ways,
                     lambda k: mpf((good - k) * (draws - k)) / ((k + 1) * (bad - draws + k + 1)))
