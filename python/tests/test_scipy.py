"""SciPy and scikit-learn take our points and words."""

import copy
import pickle

import numpy as np
import pytest
from scipy import integrate, stats
from scipy.stats import qmc
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import cross_val_score

import parand


def test_unscrambled_points_are_scipys():
    ours, theirs = parand.Sobol(9, scramble=False), qmc.Sobol(9, scramble=False)
    for step in (lambda s: s.random_base2(6), lambda s: s.fast_forward(64).random(128), lambda s: s.reset().integers(2, u_bounds=np.arange(3, 12), n=32)):
        assert np.array_equal(step(ours), step(theirs))
        assert ours.num_generated == theirs.num_generated
    assert np.allclose(ours.fast_forward(1).gamma(2.5, size=8), stats.gamma.ppf(theirs.fast_forward(1).random(8), 2.5), rtol=1e-9)


def test_sobol_is_an_engine():
    result = integrate.qmc_quad(lambda x: np.exp(x.sum(axis=0)), [0, 0], [1, 1], qrng=parand.Sobol(2, seed=1))
    assert abs(result.integral - (np.e - 1) ** 2) < 4 * result.standard_error < 1e-3
    normals = qmc.MultivariateNormalQMC([1, 2], engine=parand.Sobol(2, rng=np.random.default_rng(1))).random(4096)
    assert np.allclose(normals.mean(axis=0), [1, 2], atol=1e-3)


def test_numpy_takes_the_very_next_words():
    rng, words = parand.default_rng(1), parand.default_rng(1).bits(2000)
    theirs = np.random.Generator(rng)
    got = [theirs.integers(2**32, size=3, dtype="u4"), rng.bits(2), rng.random_raw(500).view("u4"), copy.copy(rng).bits(1), rng.bits(1)]
    assert np.concatenate(got).tolist() == [*words[:1006], words[1005]]
    assert theirs.random() == (words[1006:1008].view("u8")[0] >> 11) * 2.0**-53
    assert rng.position == 1008


@pytest.mark.parametrize(
    "use",
    [
        lambda rng: stats.bootstrap((np.arange(20),), np.mean, n_resamples=99, rng=rng).standard_error,
        lambda rng: qmc.LatinHypercube(2, rng=rng).random(4).sum(),
        lambda rng: stats.norm.rvs(random_state=np.random.default_rng(rng)),
        lambda rng: cross_val_score(RandomForestRegressor(3, random_state=np.random.RandomState(rng)), np.c_[:40], np.arange(40) % 7, cv=2).sum(),
    ],
)
def test_the_seed_decides(use):
    assert use(parand.default_rng(1)) == use(parand.default_rng(1)) != use(parand.default_rng(2))


@pytest.mark.parametrize(
    ("make", "use"),
    [
        (lambda: parand.default_rng(1), lambda rng: qmc.Sobol(2, rng=rng).random(1).sum()),
        (lambda: parand.Sobol(1, seed=1), lambda points: stats.Normal().sample(4, rng=points).sum()),
    ],
)
def test_a_copy_goes_on_to_new_scrambles(make, use):
    source = make()
    first = use(source)
    restored = pickle.loads(pickle.dumps(source))
    assert use(restored) == use(source) != first


def test_seed_and_stream_do_not_run_together():
    assert qmc.Sobol(1, rng=parand.default_rng(2**32)).random(1) != qmc.Sobol(1, rng=parand.default_rng(0, stream=1)).random(1)


def test_integers_at_the_ends_of_their_types():
    points = parand.Sobol(1, scramble=False)
    assert points.integers(np.uint8(0), u_bounds=np.uint8(255), n=2, endpoint=True).tolist() == [[0], [128]]
    assert points.integers(-(2**63), u_bounds=2**63 - 1, n=2, endpoint=True).tolist() == [[2**62], [-(2**62)]]
    for low, high in [(np.uint8(10), np.uint8(5)), (0, 2.5), (0, 2**63 + 1)]:
        with pytest.raises(ValueError, match="bounds"):
            points.integers(low, u_bounds=high)


def test_unscrambled_points_have_one_stream():
    assert parand.Sobol(1, scramble=False).fast_forward(1).standard_normal(2).ravel() == pytest.approx(stats.norm.ppf([0.5, 0.75]), abs=1e-9)
    with pytest.raises(ValueError, match="all streams are the same"):
        parand.Sobol(1, scramble=False, stream=1)
