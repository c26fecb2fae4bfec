"""out= takes the arrays of any library on the host, and never writes elsewhere."""

import array
import subprocess
import sys

import numpy as np
import pytest
import torch

import parand


def normals(n, dtype="float32"):
    return parand.default_rng(1).normal(size=n, dtype=dtype)


class OldDLPack:
    def __init__(self, values):
        self.values = values

    def __dlpack_device__(self):
        return (1, 0)

    def __dlpack__(self, stream=None):
        return self.values.__dlpack__()


class NewDLPack(OldDLPack):
    def __dlpack__(self, **options):
        return self.values.__dlpack__(**options)


@pytest.mark.parametrize("wrap", [lambda x: x, lambda x: x.reshape(2, 1, 3), memoryview, torch.from_numpy, OldDLPack, NewDLPack])
def test_a_part_is_filled_in_place(wrap):
    whole = np.zeros(10, np.float32)
    out = wrap(whole[3:9])
    assert parand.default_rng(1).normal(out=out) is out
    assert whole.tolist() == [0, 0, 0, *normals(6), 0]


def test_other_buffers():
    assert parand.default_rng(1).normal(out=array.array("d", [0] * 3)).tolist() == normals(3, float).tolist()
    assert parand.default_rng(1).integers(7, 8, out=bytearray(2)) == b"\7\7"


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_halves_are_the_rounded_float32(dtype):
    assert torch.equal(parand.default_rng(1).normal(out=torch.empty(999, dtype=dtype)), torch.from_numpy(normals(999)).to(dtype))
    mask = parand.default_rng(1).bernoulli(0.5, out=torch.empty(99, dtype=dtype))
    assert torch.equal(mask, parand.default_rng(1).bernoulli(0.5, out=torch.empty(99, dtype=torch.bool)).to(dtype))


def test_tensors_as_parameters_and_in_a_shuffle():
    x = torch.arange(300.0)
    parand.default_rng(1).shuffle(x)
    assert x.tolist() == parand.default_rng(1).permutation(300).tolist()
    want = parand.default_rng(1).normal(x.numpy(), 2, dtype=torch.float32)
    assert np.array_equal(parand.default_rng(1).normal(x, torch.tensor(2), out=x), want)


def test_a_changed_parameter_is_read_again():
    rng, loc = parand.default_rng(1), torch.tensor(1.0)
    assert [rng.normal(loc, 0), rng.normal(loc.add_(1), 0)] == [1, 2]


def test_autograd_notices_a_refill():
    noise = torch.ones(3)
    y = (torch.ones(3, requires_grad=True) * noise).sum()
    parand.default_rng(1).normal(out=noise)
    with pytest.raises(RuntimeError, match="inplace"):
        y.backward()
    with torch.inference_mode():
        assert parand.default_rng(1).normal(out=torch.empty(3)).tolist() == normals(3).tolist()


def read_only(x):
    view = x.view()
    view.flags.writeable = False
    return view


class Immutable(OldDLPack):
    at = None


@pytest.mark.parametrize(
    ("wrap", "error", "message"),
    [
        (lambda x: x[::2], ValueError, "strided"),
        (lambda x: x.reshape(3, 4).T, ValueError, "strided"),
        (lambda x: memoryview(x)[::-1], ValueError, "strided"),
        (lambda x: torch.from_numpy(x)[::2], ValueError, "strided"),
        (lambda x: torch.from_numpy(x)[:1].expand(99), ValueError, "strided"),
        (read_only, ValueError, "read-only"),
        (lambda x: memoryview(x).toreadonly(), ValueError, "read-only"),
        (lambda x: NewDLPack(read_only(x)), ValueError, "read-only"),
        (Immutable, ValueError, "read-only"),
        (lambda x: torch.from_numpy(x).requires_grad_(), BufferError, "detach"),
        (lambda x: torch.from_numpy(x).to_sparse(), BufferError, "layout"),
        (lambda x: torch.from_numpy(x).to("meta"), (TypeError, ValueError), "device"),
        (lambda x: x.view(">f8"), TypeError, "byte order"),
        (lambda x: x.view(complex), TypeError, "want one of"),
        (lambda x: torch.from_numpy(x.view(complex)), TypeError, "complex"),
        (lambda x: x.view(np.int64), ValueError, "f64"),
        (lambda x: x.view(np.uint8)[1:9].view(float), ValueError, "multiple of 8"),
        (list, TypeError, "DLPack"),
    ],
)
def test_an_unfit_array_is_left_alone(wrap, error, message):
    rng, whole = parand.default_rng(1), np.zeros(12)
    with pytest.raises(error, match=message):
        rng.normal(out=wrap(whole))
    assert not whole.any() and rng.position == 0


def test_out_must_agree_with_the_rest():
    rng, out = parand.default_rng(1), np.zeros((2, 3))
    for options in ({"size": 6}, {"dtype": "float32"}, {"device": "cuda"}, {"stream": 0}):
        with pytest.raises((ValueError, TypeError), match="out|stream"):
            rng.normal(out=out, **options)
    with pytest.raises(ValueError, match="last axis of 2"):
        rng.dirichlet([1, 1], out=out)
    assert np.allclose(rng.dirichlet([1, 1, 1], 2, out=out).sum(axis=1), 1)


def test_only_numpy_is_imported(tmp_path):
    code = "import parand, sys; parand.default_rng().random(3); assert not {'torch', 'cupy', 'jax', 'scipy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=tmp_path)
