"""The methods mean what NumPy's mean."""

import inspect
import re

import numpy as np
import pytest
from scipy import special, stats

import parand

CALLS = {
    "beta": (2, 5), "binomial": (30, 0.3), "chisquare": (3,), "choice": (4, None, True, [0.1, 0.2, 0.3, 0.4]), "dirichlet": ([1, 2, 3],),
    "exponential": (3,), "f": (4, 9), "gamma": (2.5, 3), "geometric": (0.3,), "gumbel": (1, 2), "hypergeometric": (30, 10, 15), "integers": (3, 9),
    "laplace": (1, 2), "logistic": (1, 2), "lognormal": (1, 2), "logseries": (0.7,), "multinomial": (20, [0.2, 0.3, 0.1]),
    "multivariate_hypergeometric": ([10, 5, 20], 12), "multivariate_normal": ([1, 2], [[2, 1], [1, 3]]), "negative_binomial": (4, 0.3),
    "noncentral_chisquare": (3, 7), "noncentral_f": (3, 9, 4), "normal": (1, 2), "pareto": (3,), "poisson": (), "power": (3,), "random": (),
    "rayleigh": (2,), "standard_cauchy": (), "standard_exponential": (), "standard_gamma": (0.5,), "standard_normal": (), "standard_t": (2,),
    "triangular": (1, 2, 5), "uniform": (2, 5), "vonmises": (1, 2), "wald": (2, 5), "weibull": (1.5,), "zipf": (2.5,),
}  # fmt: skip
NUMPY = np.random.default_rng(0)
NUMPYS_METHODS = [name for name in dir(NUMPY) if name[0] != "_" and callable(getattr(NUMPY, name))]


@pytest.fixture
def rng():
    return parand.default_rng(1)


@pytest.mark.parametrize("name", NUMPYS_METHODS)
def test_signatures(rng, name):
    theirs, ours = (inspect.signature(getattr(source, name)).parameters for source in (NUMPY, rng))
    assert set(theirs) <= set(ours)
    for place, parameter in enumerate(theirs.values()):
        if parameter.name not in ("method", "check_valid", "tol", "dtype"):
            assert ours[parameter.name].default == parameter.default
            assert parameter.kind == parameter.KEYWORD_ONLY or list(ours)[place] == parameter.name
    assert name in CALLS or name in ("bytes", "permutation", "permuted", "shuffle", "spawn")


@pytest.mark.parametrize("name", CALLS)
def test_laws_and_shapes(rng, name):
    keywords = dict(zip(inspect.signature(getattr(NUMPY, name)).parameters, CALLS[name], strict=False))
    for size in (None, (), 0, (2, 3), 20000):
        got, want = (getattr(source, name)(**keywords | {"size": size}) for source in (rng, np.random.default_rng(2)))
        assert (np.shape(got), np.asarray(got).dtype, np.isscalar(got)) == (np.shape(want), np.asarray(want).dtype, np.isscalar(want))
    assert np.min(stats.ks_2samp(got, want).pvalue) > 1e-3


@pytest.mark.parametrize("a", [1.01, 1.1, np.float32(1.05)])
def test_zipf_leaves_out_what_int64_cannot_hold(rng, a):
    # NumPy's own sampler is off by up to 7% of the law here, so the reference is the Hurwitz zeta function.
    ranks = 10 ** np.arange(19)
    tails = special.zeta(float(a), np.array([1, *(ranks + 1), 2.0**63]))
    shares = np.diff(tails) / (tails[-1] - tails[0])
    for got in (rng.zipf(a, 20000), parand.Sobol(1, seed=1).zipf(a, 2**14)[:, 0]):
        assert got.max() < 2**63 - 1
        assert stats.chisquare(np.bincount(np.searchsorted(ranks, got)), shares * got.size).pvalue > 1e-3


def test_zipf_is_zeta_where_the_tail_fits():
    assert np.array_equal(parand.default_rng(1).zipf(3, 999, dtype="i4"), parand.default_rng(1).zeta(3, 999))


@pytest.mark.parametrize(
    "lay_out",
    [
        np.asfortranarray,
        lambda x: x.repeat(2, -1)[..., ::2],
        lambda x: x.astype(">f8"),
        lambda x: np.frombuffer(b"\0" + x.tobytes(), offset=1).reshape(x.shape),
    ],
    ids=["transposed", "strided", "swapped", "unaligned"],
)
def test_the_layout_of_a_parameter_changes_no_value(lay_out):
    means, weights = np.arange(6.0).reshape(2, 3), np.arange(1.0, 6)
    assert np.array_equal(parand.Generator(1).normal(lay_out(means), 0), means)
    assert np.array_equal(parand.Generator(1).discrete(lay_out(weights), 50), parand.Generator(1).discrete(weights.tolist(), 50))


def test_arrays_broadcast(rng):
    loc, scale = np.array([[0.0], [100.0]]), [1, 2, 3]
    got = rng.normal(loc, scale, size=(5, 2, 3))
    twin = parand.default_rng(1)
    assert got.tolist() == [[[twin.normal(m, s) for s in scale] for m in loc[:, 0]] for _ in range(5)]
    assert rng.gamma([1, 2], dtype="float32").dtype == np.float32
    assert rng.binomial([0, 7, 9], [0.5, 1, 0]).tolist() == [0, 7, 0]
    assert rng.bernoulli([0, 1], dtype=bool).tolist() == [False, True]
    assert abs(rng.poisson([0, 1e6])[1] - 1e6) < 5000
    assert rng.normal([]).shape == (0,)
    assert isinstance(rng.beta(np.float32(2), np.array(True)), float)


def test_integers(rng):
    assert set(rng.integers(3, size=99)) == {0, 1, 2}
    assert set(rng.integers(-1, 1, 99, np.int8, True)) == {-1, 0, 1}
    assert set(rng.integers(2, size=99, dtype=bool)) == {False, True}
    assert rng.integers(2**64 - 1, 2**64, dtype="u8") == rng.integers(np.uint64(2**64 - 1), np.uint64(2**64 - 1), dtype="u8", endpoint=True) == 2**64 - 1
    assert parand.default_rng(1).bytes(7) == parand.default_rng(1).bits(2).tobytes()[:7]


def test_every_kind_of_shuffle_has_one_order():
    order = parand.default_rng(1).permutation(300)
    assert sorted(order) == list(range(300)) != order.tolist()
    numbers = np.arange(600)
    for x in (list("abc" * 100), numbers[:300].copy(), numbers.copy()[::2], numbers.reshape(300, 2).copy(), numbers[:300].astype(str), numbers[:300] * 1j):
        want = np.array(x)[order]
        assert np.array_equal(parand.default_rng(1).permutation(x), want)
        parand.default_rng(1).shuffle(x)
        assert np.array_equal(x, want)
    assert np.array_equal(parand.default_rng(1).permutation(numbers.reshape(2, 300), axis=1)[0], order)
    rows = parand.default_rng(1).permuted(np.tile(numbers[:300], (2, 1)), axis=1)
    assert np.array_equal(rows[0], order)
    assert sorted(rows[1]) == sorted(order) and not np.array_equal(rows[1], order)


def test_choice(rng):
    assert sorted(rng.choice(["a", "b", "c"], 2, replace=False, p=[0.5, 0, 0.5])) == ["a", "c"]
    assert len(set(rng.choice(2**62, 1000, replace=False))) == 1000
    assert rng.choice(np.eye(3), (4, 5), axis=1).shape == (3, 4, 5)
    assert rng.choice([7]) == rng.choice([7], replace=False) == 7
    assert rng.choice([], 0).size == rng.permutation([]).size == rng.permutation(0).size == 0


def test_seeds_and_children(rng):
    assert parand.default_rng(rng) is rng
    assert [child.save() for child in rng.spawn(2) + rng.spawn(1)] == [rng.split(i).save() for i in range(3)]
    seeds = [None, None, 1, 2**100, [1, 2], np.random.SeedSequence(5)]
    assert len({parand.default_rng(seed).random() for seed in seeds}) == len(seeds)
    assert parand.default_rng([1, 2]).random() == parand.default_rng([1, 2]).random()


@pytest.mark.parametrize("engine", ["philox", "mt19937"])
def test_hashed_seeds_fit_an_engine(engine):
    starts = [(None, 0), (None, 0), (2**100, 0), ([1, 2], 0), ([1, 2], 1), (np.random.SeedSequence(5), 0)]
    generators = [parand.default_rng(seed, engine=engine, stream=stream) for seed, stream in starts]
    assert all(f"engine={engine}" in repr(g) for g in generators)
    assert len({g.random() for g in generators}) == len(starts)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        ("rng.normal(0, -1)", ValueError, "normal: sd = -1, want a finite number ≥ 0 (here sd is scale)"),
        ("rng.exponential(-2)", ValueError, "rate is 1/scale"),
        ("rng.zipf(1)", ValueError, "want a finite number > 1 (here s is a)"),
        ("rng.zipf([1.5, 2])", ValueError, "a is an array"),
        ("rng.zipf(1.5, dtype='u1')", ValueError, "fits u8"),
        ("rng.gamma([1, -1])", ValueError, "element 1: gamma: shape = -1"),
        ("rng.beta([1, 2], 1)", ValueError, "a is an array, but beta takes one number"),
        ("rng.exponential([1, 2])", ValueError, "is an array"),
        ("rng.integers([1, 2])", ValueError, "is an array"),
        ("rng.uniform(ends='open low=1')", TypeError, "closed-open, open-closed or open"),
        ("rng.normal([1, 2], [1, 2, 3])", ValueError, "broadcast"),
        ("rng.normal([1, 2], size=3)", ValueError, "broadcast"),
        ("rng.normal([1, 2], size=1)", ValueError, "broadcast"),
        ("rng.binomial([1.5], 0.5)", ValueError, "not whole"),
        ("rng.binomial([300], 0.5, dtype='u1')", ValueError, "does not fit uint8"),
        ("rng.poisson(300, dtype='u1')", ValueError, "wider type"),
        ("rng.poisson(3, dtype=bool)", ValueError, "do not fit dtype bool"),
        ("rng.normal(dtype=int)", ValueError, "f32"),
        ("rng.normal(dtype=complex)", TypeError, "want one of"),
        ("rng.normal('0 sd=2')", TypeError, "want a number"),
        ("rng.normal(1j)", TypeError, "real numbers"),
        ("rng.normal(size=1.5)", TypeError, "whole number"),
        ("rng.normal(size=-1)", ValueError, "negative"),
        ("rng.discrete('@/etc/hostname')", TypeError, "real numbers"),
        ("rng.multinomial(3, [2, 3])", ValueError, "more than 1"),
        ("rng.multivariate_normal([0, 0], [1, 0, 0, 1])", ValueError, "square matrix"),
        ("rng.choice(3, 4, replace=False)", ValueError, "3"),
        ("rng.choice(3, p=[1, 1])", ValueError, "p has shape"),
        ("rng.choice([])", ValueError, "empty"),
        ("rng.normal(device='tpu')", ValueError, "cuda:N"),
        ("rng.normal(device='cuda:99')", RuntimeError, ""),
        ("parand.default_rng(-1)", ValueError, "seed = -1"),
        ("parand.default_rng(1, engine='pcg')", ValueError, "philox"),
        ("parand.Sobol(2).sphere(2)", ValueError, "quantile"),
        ("parand.Sobol(2).normal([0, 1])", ValueError, "Sobol"),
    ],
)
def test_errors_move_nothing(rng, call, error, message):
    with pytest.raises(error, match=re.escape(message) or None):
        eval(call)
    assert rng.position == 0


def test_large_whole_floats_are_exact(rng):
    assert rng.binomial(2.0**59, 1) == rng.binomial(2**59, 1) == 2**59


def test_nothing_from_an_empty_range(rng):
    assert rng.integers(0, size=0).shape == NUMPY.integers(0, size=0).shape


def test_a_generator_takes_no_new_settings(rng):
    with pytest.raises(ValueError, match="keeps its engine"):
        parand.default_rng(rng, stream=5)
