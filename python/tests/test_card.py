"""On a real GPU, PyTorch, CuPy and JAX get the bytes that NumPy gets."""

import os

import numpy as np
import pytest
import torch

import parand

if not torch.cuda.is_available():
    pytest.skip("needs a GPU", allow_module_level=True)

os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
cupy, jax = pytest.importorskip("cupy"), pytest.importorskip("jax")
jax.config.update("jax_enable_x64", True)

N = 1 << 22
CALLS = [("normal", (), "float32"), ("gamma", (2.5,), "float64"), ("poisson", (100,), "int32"), ("truncated_normal", (-2, 2), "float16")]


def draw(name="normal", parameters=(), **options):
    return getattr(parand.default_rng(42), name)(*parameters, **options)


@pytest.mark.parametrize(("name", "parameters", "dtype"), CALLS)
def test_all_get_the_same_bytes(name, parameters, dtype):
    want = draw(name, parameters, size=N, dtype=dtype)
    tensors = [torch.empty(N, dtype=getattr(torch, dtype), **where) for where in ({}, {"pin_memory": True}, {"device": "cuda"})]
    got = [draw(name, parameters, out=tensor).cpu().numpy() for tensor in tensors]
    got.append(draw(name, parameters, out=cupy.empty(N, dtype)).get())
    array = draw(name, parameters, size=N, dtype=dtype, device="cuda")
    taken = [torch.from_dlpack(array), cupy.from_dlpack(array), jax.numpy.from_dlpack(array)]
    assert taken[0].data_ptr() == taken[1].data.ptr == taken[2].unsafe_buffer_pointer() == array.__cuda_array_interface__["data"][0]
    del array
    got += [taken[0].cpu().numpy(), taken[1].get(), np.asarray(taken[2])]
    assert all(values.tobytes() == want.tobytes() for values in got)


def test_bfloat16():
    want = draw(out=torch.empty(N, dtype=torch.bfloat16))
    assert torch.equal(draw(out=torch.empty(N, dtype=torch.bfloat16, device="cuda")).cpu(), want)
    assert torch.equal(torch.from_dlpack(draw(size=N, dtype="bfloat16", device="cuda")).cpu(), want)


def stall():
    torch.cuda._sleep(100_000_000)


@pytest.mark.parametrize("tell", [False, True])
def test_order_on_a_side_stream_of_torch(tell):
    side, x = torch.cuda.Stream(), draw(out=torch.empty(N, device="cuda"))
    with torch.cuda.stream(side):
        x.zero_().clone()
        stall()
        x.zero_()
        draw(out=x, stream=side if tell else None)
        assert side.query() != tell
        assert np.array_equal(x.clone().cpu(), draw(size=N, dtype="float32"))


def test_order_on_a_side_stream_of_cupy():
    x = draw(out=cupy.empty(N, "float32"))
    cupy.cuda.runtime.deviceSynchronize()
    with cupy.cuda.Stream(non_blocking=True) as side, torch.cuda.stream(torch.cuda.ExternalStream(side.ptr)):
        x.fill(0)
        stall()
        x.fill(0)
        draw(out=x)
        assert not side.done
        assert np.array_equal(x.copy().get(), draw(size=N, dtype="float32"))


@pytest.mark.parametrize("take", [lambda x: torch.from_dlpack(x).cpu(), lambda x: cupy.from_dlpack(x).get(), lambda x: jax.numpy.from_dlpack(x) + 0])
def test_a_consumer_waits_for_a_side_stream(take):
    side = torch.cuda.Stream()
    with torch.cuda.stream(side):
        stall()
    assert np.array_equal(take(draw(size=N, dtype="float32", device="cuda", stream=side)), draw(size=N, dtype="float32"))


def test_parameters_on_the_gpu_and_sobol_points():
    shapes = np.linspace(0.1, 9, N, dtype="float32")
    want = draw("gamma", (shapes,), dtype="float32")
    for given in (torch.from_numpy(shapes).cuda(), cupy.asarray(shapes), jax.numpy.asarray(shapes)):
        assert np.array_equal(draw("gamma", (given,)).numpy(), want)
    assert np.array_equal(parand.Sobol(4, seed=1).gamma(2.5, size=999, device="cuda").numpy(), parand.Sobol(4, seed=1).gamma(2.5, size=999))


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_jax_arrays_are_not_written(dtype):
    with pytest.raises(ValueError, match="read-only"):
        draw(out=jax.numpy.zeros(4, dtype))
