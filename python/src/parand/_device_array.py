"""An array in CUDA's memory, for other libraries to take."""

import math
import operator
import re
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from parand import _native
from parand._kinds import BFLOAT16, Kind, numpy_type

if TYPE_CHECKING:
    from parand._native import Array

DLPACK_CUDA = 2
LEGACY_STREAM = 1  # as CUDA, DLPack and the CUDA array interface all name the default stream
NO_ORDERING = -1


def stream_handle(stream: Any) -> int:
    """Take a handle, or a stream of PyTorch, CuPy or cuda.core."""
    if hasattr(stream, "cuda_stream"):
        stream = stream.cuda_stream
    elif hasattr(stream, "ptr"):
        stream = stream.ptr
    elif hasattr(stream, "__cuda_stream__"):
        stream = stream.__cuda_stream__()[1]
    if not hasattr(stream, "__index__") or not 0 <= stream < 2**64:
        raise TypeError(f"stream = {stream!r}, want a CUDA stream or its handle")
    return operator.index(stream) or LEGACY_STREAM


class DeviceArray:
    """What `device="cuda"` returns. PyTorch, CuPy and JAX each take it with `from_dlpack`, without a copy."""

    def __init__(self, shape: tuple[int, ...], kind: Kind, device: object, stream: object) -> None:
        name = re.fullmatch(r"cuda(?::(\d{1,9}))?", str(device))
        if name is None:
            raise ValueError(f"device = {str(device)!r}, want cpu, cuda or cuda:N")
        if min(shape, default=0) < 0:
            raise ValueError(f"size = {shape}, want no negative length")
        self._shape, self._kind = shape, kind
        self._stream_owner = stream  # must outlive the exports that follow its work
        self._stream = LEGACY_STREAM if stream is None else stream_handle(stream)
        self._memory, self._address, self._ordinal = _native.allocate(math.prod(shape) * kind.size, int(name[1] or -1))

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape

    @property
    def dtype(self) -> str:
        """The name of the type, such as "float32"."""
        return self._kind.name

    @property
    def device(self) -> str:
        return f"cuda:{self._ordinal}"

    def __repr__(self) -> str:
        return f"DeviceArray(shape={self.shape}, dtype={self.dtype!r}, device={self.device!r})"

    def _native_array(self) -> "Array":
        return (self._address, math.prod(self._shape), self._kind.code, True, self._stream)

    def numpy(self) -> NDArray[Any]:
        """Wait for the fill, and copy the values to the host."""
        values = np.empty(self._shape, numpy_type(self._kind))
        _native.copy_to_host((values, values.size, self._kind.code, False, 0), self._native_array())
        return values

    def __array__(self, dtype: object = None, copy: bool | None = None) -> NDArray[Any]:
        raise TypeError("a DeviceArray is on a GPU; copy it to the host with its method numpy")

    def __dlpack_device__(self) -> tuple[int, int]:
        return (DLPACK_CUDA, self._ordinal)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        if copy or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("a DeviceArray exports only its own memory; its method numpy copies it to the host")
        consumers = stream or LEGACY_STREAM
        if consumers not in (NO_ORDERING, self._stream):
            _native.order(self._native_array(), consumers)
        has_version = max_version is not None and max_version[0] >= 1
        return _native.write_dlpack(self._memory, self._shape, self._kind.dlpack_code, 8 * self._kind.size, has_version)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        if self._kind is BFLOAT16:
            raise AttributeError("the CUDA array interface has no bfloat16; use DLPack")
        data = (self._address if math.prod(self._shape) else 0, False)
        return {"shape": self._shape, "typestr": numpy_type(self._kind).str, "data": data, "version": 3, "stream": self._stream}
