"""The order of work on a GPU, seen through the counters of the stand-in for CUDA's driver."""

import ctypes
import gc
import os

import numpy as np
import pytest

import parand

N = 1000


@pytest.fixture(scope="module")
def driver():
    if "PARAND_STAND_IN" not in os.environ:
        pytest.skip("needs the stand-in, which `make python` builds")
    library = ctypes.CDLL("libcuda.so.1")
    library.hostLastStream.restype = ctypes.c_void_p
    for source in (empty(), empty()):  # copies the normal's table, which waits
        parand.default_rng(1).normal(out=source)
    return library


def empty(dtype="float32"):
    return parand.default_rng(0).normal(0, 0, N, dtype=dtype, device="cuda")


WANT = parand.default_rng(1).normal(size=N, dtype="float32")


class Interface:
    def __init__(self, array, **changes):
        self.array, self.__cuda_array_interface__ = array, array.__cuda_array_interface__ | changes


class DLPack:
    def __init__(self, array):
        self.array, self.streams = array, []

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()

    def __dlpack__(self, **options):
        self.streams.append(options["stream"])
        return self.array.__dlpack__(**options)


class Stream:
    cuda_stream = 2


@pytest.mark.parametrize(
    ("wrap", "stream", "used", "waits"),
    [
        (lambda x: Interface(x, stream=2), None, 2, 0),
        (lambda x: Interface(x, stream=None), None, 1, 2),  # before and after
        (lambda x: Interface(x, stream=None), Stream(), 2, 0),
        (DLPack, None, 1, 1),
        (DLPack, 2, 2, 0),
        (lambda x: x, 0, 1, 0),
    ],
)
def test_it_waits_only_where_the_stream_is_unknown(driver, wrap, stream, used, waits):
    out = wrap(array := empty())
    before = driver.hostWaits()
    parand.default_rng(1).normal(out=out, stream=stream)
    assert (driver.hostLastStream(), driver.hostWaits() - before) == (used, waits)
    assert not isinstance(out, DLPack) or out.streams == [-1 if stream else 1]
    assert np.array_equal(array.numpy(), WANT)


@pytest.mark.parametrize(("changes", "message"), [({"strides": (8,)}, "strided"), ({"data": (8, True)}, "read-only"), ({"shape": (10**7,)}, "only")])
def test_an_unfit_array_is_left_alone(driver, changes, message):
    out = Interface(empty(), **changes)
    with pytest.raises(ValueError, match=message):
        parand.default_rng(1).normal(out=out)
    assert not out.array.numpy().any()


def test_a_consumer_follows_the_fill_and_keeps_the_memory(driver):
    gc.collect()
    held, follows = driver.hostHeld(), driver.hostFollows()
    array = parand.default_rng(1).normal(size=(10, 100), dtype="float32", device="cuda:0")
    assert (array.shape, array.dtype, array.device) == ((10, 100), "float32", "cuda:0")
    capsules = [array.__dlpack__(), array.__dlpack__(stream=-1), array.__dlpack__(stream=2, max_version=(1, 0))]
    assert driver.hostFollows() == follows + 1
    del array
    assert driver.hostHeld() == held + 1
    del capsules
    assert driver.hostHeld() == held


def test_a_second_gpu(driver):
    assert np.array_equal(parand.default_rng(1).normal(size=N, dtype="float32", device="cuda:1").numpy(), WANT)


def test_parameters_and_sampling(driver):
    def run(device):
        rng = parand.default_rng(1)
        x = rng.normal(rng.normal(size=N, dtype="float32", device=device), np.arange(N), dtype="float32")
        rng.shuffle(x)
        return [x, rng.permutation(N, device=device), rng.choice(N, 9, False, np.arange(N), device=device)]

    assert all(np.array_equal(got.numpy(), want) for got, want in zip(run("cuda"), run("cpu"), strict=True))
