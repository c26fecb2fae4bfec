"""The values are those that the Go tests pin."""

import copy
import hashlib
import inspect
import pickle
from pathlib import Path

import numpy as np
import pytest

import parand
from parand import _laws

ROOT = Path(__file__).parents[2]
PINS = [line.split() for line in (ROOT / "internal/conformance/testdata/golden.txt").read_text().splitlines()]
METHODS = {law.name: (name.lower(), law) for name, law in vars(_laws).items() if isinstance(law, _laws.Law)}


def number(text):
    try:
        return int(text)
    except ValueError:
        return float(text)


def call_of(law, arguments):
    """Return the keywords for a call as the command line has it, or None if Python cannot say just that."""
    keywords = {}
    for name, text in (argument.split("=") for argument in arguments):
        shown = law.shown[law.parameters.index(name)]
        try:
            value = text if name == "ends" else None if text == "equal" else [number(x) for x in text.split(",")]
        except ValueError:  # such as 4Ei
            return None
        if name == "cov":
            value = np.reshape(value, (round(len(value) ** 0.5), -1))
        elif name not in law.lists and name != "ends":
            value = value[0]
        if shown == "1/scale":
            shown, rate, value = "scale", value, 1 / value
            if value and 1 / value != rate:
                return None
        if shown == "pvals":
            if not np.log2(sum(value)).is_integer():
                return None
            value = np.divide(value, sum(value))
        keywords[shown] = value
    return keywords


@pytest.mark.parametrize("name", METHODS)
def test_golden_hashes(name):
    method, law = METHODS[name]
    checked = 0
    for digest, pinned_name, *arguments, type_name in PINS:
        if pinned_name != name or "on" in arguments or "its" in arguments or type_name == "bf16":
            continue
        keywords = call_of(law, arguments)
        if keywords is None:
            continue
        dtype = np.dtype(f"{type_name[0]}{int(type_name[1:]) // 8}")
        draw = getattr(parand.Generator(0x0123456789ABCDEF, stream=0xFEDCBA9876543210), method)
        first = np.atleast_1d(draw(**keywords, size=1, dtype=dtype)[0])
        rest = draw(**keywords, size=40961 // first.size - 1, dtype=dtype)
        assert hashlib.sha256(first.tobytes() + rest.tobytes()).hexdigest()[:16] == digest, (arguments, type_name)
        checked += 1
    assert checked


def test_the_readmes_values():
    assert parand.default_rng(42).normal(size=3).round(4).tolist() == [-0.0788, -0.4101, -0.448]


def test_the_sign_of_a_zero_does_not_depend_on_earlier_calls():
    signs = np.signbit(parand.default_rng(42).normal(size=20))
    assert signs.any()
    for loc in (0.0, -0.0, 0):
        got = parand.default_rng(42).normal(loc, 0.0, 20)
        assert np.array_equal(np.signbit(got), signs & np.signbit(loc))  # a sum of zeros is negative only if both are


@pytest.mark.parametrize("engine", ["xorwow", "mt19937", "sobol32owen", "sobol64lms"])
def test_other_sequences(engine):
    digest = next(pin[0] for pin in PINS if pin[1:] == ["normal", "mean=0", "sd=1", "f64", "on", engine])
    if engine.startswith("sobol"):
        source = parand.Sobol({"lms": 5, "owen": 7}[engine[7:]], bits=int(engine[5:7]), scramble=engine[7:], seed=0x89ABCDEF, stream=5)
        source.position = 1001
    else:
        source = parand.Generator(0x89ABCDEF, engine=engine, stream=5)
        source.position = 2 * 1001
    assert hashlib.sha256(source.normal(size=10007).tobytes()).hexdigest()[:16] == digest


def test_a_long_fill_equals_its_parts():
    n = 3 * 10**6
    for make, draw in [(lambda: parand.Generator(1, engine="xorwow"), lambda g, k: g.sphere(3, k)), (lambda: parand.Sobol(3, seed=1), parand.Sobol.random)]:
        whole, cut = make(), make()
        assert np.array_equal(draw(whole, n), np.concatenate([draw(cut, n // 3) for _ in range(3)]))
        assert whole.save() == cut.save()


@pytest.mark.parametrize("start", [2**64 - 3, 2**64 - 2 * 10**7])
def test_a_fill_past_the_end_moves_nothing(start):
    rng = parand.default_rng(1)
    rng.position = start
    with pytest.raises(ValueError, match="end of the stream"):
        rng.random(11 * 10**6)
    assert rng.position == start


def test_copies_continue():
    rng, points = parand.default_rng(1, engine="mrg32k3a"), parand.Sobol(2, seed=1)
    rng.spawn(2)
    for source in (rng, points):
        source.normal(size=5)
        copies = [copy.copy(source), copy.deepcopy(source), pickle.loads(pickle.dumps(source)), type(source).load(source.save())]
        want = source.normal(size=5)
        assert all(np.array_equal(other.normal(size=5), want) for other in copies)
    assert copy.copy(rng).spawn(1)[0].save() == rng.split(2).save()
    assert b"parand._" not in pickle.dumps([rng, points])


def test_a_state_that_go_saved_loads():
    state = (ROOT / "testdata/state_v1.bin").read_bytes()
    rng = parand.Generator.load(state)
    assert rng.save() == state
    assert state in pickle.dumps(rng)
    for load, other, message in [(parand.Sobol.load, state, "Generator.load"), (rng.load, parand.Sobol(1).save(), "Sobol.load"), (rng.load, state[:-1], "")]:
        with pytest.raises(ValueError, match=message or "saved state"):
            load(other)


def test_every_method_is_documented():
    for name, method in inspect.getmembers(parand.Generator, inspect.isfunction):
        assert name.startswith("_") or method.__doc__
