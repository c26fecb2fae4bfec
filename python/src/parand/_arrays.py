"""Reaches the memory of any array, and keeps work on it in order with its owner's."""

import contextlib
import math
import operator
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from parand import _native
from parand._device_array import DLPACK_CUDA, LEGACY_STREAM, NO_ORDERING, DeviceArray, stream_handle
from parand._kinds import BY_DLPACK, BY_TYPESTR, Kind, kind_of, numpy_type

if TYPE_CHECKING:
    from parand._native import Array


class HasShape(Protocol):
    @property
    def shape(self) -> object: ...


Shape: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
Out = TypeVar("Out", bound=HasShape)

DLPACK_HOST = (1, 3)  # ordinary and pinned
DLPACK_GPU = (DLPACK_CUDA, 13)  # ordinary and managed


@dataclass(slots=True)
class View:
    """Values that lie next to each other. Work on them that goes to `stream` comes after their owner's."""

    owner: Any
    data: object  # an address, or a buffer
    shape: tuple[int, ...]
    kind: Kind
    stream: int = 0  # 0 on the host
    must_wait: bool = False  # the owner's later work does not follow that stream
    capsule: object = None  # keeps the memory alive

    def native(self) -> "Array":
        return (self.data, math.prod(self.shape), self.kind.code, self.stream != 0, self.stream)

    def finish(self) -> Any:
        """End the work, and return the array."""
        if self.must_wait:
            _native.wait(self.native(), False)
        if self.owner is not self.data and (torch := sys.modules.get("torch")) and isinstance(self.owner, torch.Tensor) and not self.owner.is_inference():
            torch.autograd.graph.increment_version(self.owner)  # or a backward pass would use the new values unawares
        return self.owner


def shape_of(size: Any) -> tuple[int, ...]:
    if type(size) is int:
        return (size,)
    if size is None:
        return ()
    try:
        return tuple(map(operator.index, size if np.iterable(size) else (size,)))
    except TypeError:
        raise TypeError(f"size = {size!r}, want a whole number or several") from None


def of_numpy(array: NDArray[Any]) -> View:
    return View(array, array, array.shape, kind_of(array.dtype))


def packed(array: NDArray[Any]) -> View:
    """View the values in a form that the library can read, which may be a copy."""
    flags = array.flags
    return of_numpy(array if flags.c_contiguous and flags.aligned else array.copy())


def create(shape: tuple[int, ...], kind: Kind, device: object, stream: object) -> View:
    if device is not None and str(device) != "cpu":
        result = DeviceArray(shape, kind, device, stream)
        address, _, _, _, handle = result._native_array()
        return View(result, address, shape, kind, handle)
    _refuse_stream(stream)
    array = np.empty(shape, numpy_type(kind))
    return View(array, array, shape, kind)


def _refuse_stream(stream: object) -> None:
    if stream is not None:
        raise ValueError("stream is only for an array on a GPU")


def is_on_gpu(array: Any) -> bool:
    if hasattr(array, "__dlpack_device__"):
        return array.__dlpack_device__()[0] in DLPACK_GPU
    return hasattr(array, "__cuda_array_interface__")


def borrow(name: str, array: Any, stream: object, *, to_write: bool) -> View:
    """View an array. A caller who gives a stream answers for the order of all work on it."""
    if isinstance(array, np.ndarray):
        _refuse_stream(stream)
        _check(name, array.flags.c_contiguous, array.flags.writeable or not to_write)
        return of_numpy(array)
    handle = None if stream is None else stream_handle(stream)
    if type(array).__module__ == "torch" and (plain := _as_plain_tensor(array, handle)):
        return plain
    # PyTorch is slow to say that a tensor has no such interface.
    interface = None if getattr(array, "is_cpu", False) else getattr(array, "__cuda_array_interface__", None)
    has_dlpack = hasattr(array, "__dlpack__")
    if interface is not None:
        _check(name, True, not (to_write and interface["data"][1]))
        is_enough = (handle or interface.get("stream")) and interface["typestr"] in BY_TYPESTR
        if is_enough or not has_dlpack:
            return _by_interface(name, array, interface, handle)
    if has_dlpack:
        try:
            return _by_dlpack(name, array, handle, to_write)
        except BufferError:  # PyTorch exports only from its current GPU
            if interface is None or interface["typestr"] not in BY_TYPESTR:
                raise
            return _by_interface(name, array, interface, handle)
    try:
        buffer = memoryview(array)
    except TypeError:
        protocols = "DLPack, the CUDA array interface or the buffer protocol"
        raise TypeError(f"{name} is a {type(array).__name__}, want an array that offers {protocols}") from None
    view = borrow(name, np.asarray(buffer), stream, to_write=to_write)
    view.owner = array
    return view


def _check(name: str, is_contiguous: bool, is_writable: bool) -> None:
    if not is_contiguous:
        raise ValueError(f"{name} is strided or transposed, want a C-contiguous array")
    if not is_writable:
        raise ValueError(f"{name} is read-only")


def _is_contiguous(shape: Sequence[int], strides: Sequence[int] | None, step: int) -> bool:
    if strides is None or 0 in shape:
        return True
    for length, stride in zip(reversed(shape), reversed(strides), strict=True):
        if length > 1 and stride != step:
            return False
        step *= length
    return True


def _as_plain_tensor(tensor: Any, handle: int | None) -> View | None:
    """Skip the protocols, which take PyTorch longer than a small fill. They still explain any tensor that does not fit."""
    with contextlib.suppress(AttributeError, RuntimeError, TypeError):
        if (tensor.is_cuda if handle else tensor.is_cpu) and tensor.is_contiguous() and not (tensor.requires_grad or tensor.is_neg()):
            return View(tensor, tensor.data_ptr(), tuple(tensor.shape), kind_of(tensor.dtype), handle or 0)
    return None


def _by_interface(name: str, array: object, interface: dict[str, Any], handle: int | None) -> View:
    kind, shape = kind_of(np.dtype(interface["typestr"])), tuple(interface["shape"])
    _check(name, _is_contiguous(shape, interface.get("strides"), kind.size), True)
    known = handle or interface.get("stream")
    view = View(array, interface["data"][0], shape, kind, known or LEGACY_STREAM, must_wait=not known)
    if not known:
        _native.wait(view.native(), True)
    return view


def _by_dlpack(name: str, array: Any, handle: int | None, to_write: bool) -> View:
    device_type = array.__dlpack_device__()[0]
    ordering, stream = None, 0
    if device_type in DLPACK_GPU:
        ordering, stream = (NO_ORDERING, handle) if handle else (LEGACY_STREAM, LEGACY_STREAM)
    elif device_type in DLPACK_HOST:
        _refuse_stream(handle)
    else:
        raise TypeError(f"{name} is on DLPack's device type {int(device_type)}, want the CPU or CUDA")
    try:
        capsule = array.__dlpack__(stream=ordering, max_version=(1, 0))
    except TypeError:  # from before DLPack 1
        capsule = array.__dlpack__(stream=ordering)
    address, shape, strides, dlpack_type, is_writable = _native.read_dlpack(capsule)
    if dlpack_type not in BY_DLPACK:
        raise TypeError(f"{name} has dtype {getattr(array, 'dtype', dlpack_type)}, want integers or floats")
    # JAX's arrays are immutable, and change only by way of `at`, but its capsules do not say so.
    _check(name, _is_contiguous(shape, strides, 1), not to_write or (is_writable and not hasattr(array, "at")))
    return View(array, address, shape, BY_DLPACK[dlpack_type], stream, stream != 0 and not handle, capsule)
