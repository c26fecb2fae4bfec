"""What a Generator and a Sobol share: a position, saved state, and the way from a method to a fill."""

import functools
import marshal
import math
import operator
import struct
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from parand import _native
from parand._arrays import View, borrow, create, is_on_gpu, packed, shape_of
from parand._kinds import FLOAT32, FLOAT64, Kind, kind_of, numpy_type
from parand._parameters import PLAIN, Law, build, build_cached, check_bool, numbers, simplified

if TYPE_CHECKING:
    from parand._native import Handle


def unsigned(name: str, value: Any, bits: int = 64) -> int:
    number = operator.index(value)
    if not 0 <= number < 1 << bits:
        raise ValueError(f"{name} = {number}, want 0 to 2^{bits}-1")
    return number


def saved_fields(state: bytes) -> tuple[str, tuple[int, ...]]:
    """Return the name and the fields of a state that the library has checked; see docs/values.md."""
    end = 8 + state[7]
    return state[8:end].decode(), struct.unpack_from(f"<{(len(state) - end) // 8}Q", state, end)


def given_output(out: object, dtype: object, device: object, stream: object) -> View:
    if device is not None:
        raise ValueError("give out or device, not both")
    view = borrow("out", out, stream, to_write=True)
    if dtype is not None and kind_of(dtype) is not view.kind:
        raise TypeError(f"out has dtype {view.kind.name}, want {kind_of(dtype).name}")
    return view


def check_shape(view: View, size: object, point: tuple[int, ...] = ()) -> None:
    if size is not None and view.shape != shape_of(size) + point:
        raise ValueError(f"out has shape {view.shape}, want {shape_of(size) + point} for that size")
    if point and view.shape[-1:] != point:
        raise ValueError(f"out has shape {view.shape}, want a last axis of {point[0]}")


def output(size: object, dtype: object, default_type: str, out: object, device: object, stream: object) -> View:
    if out is None:
        return create(shape_of(size), kind_of(default_type if dtype is None else dtype), device, stream)
    view = given_output(out, dtype, device, stream)
    check_shape(view, size)
    return view


class Source:
    _handle: "Handle"
    _point: tuple[int, ...] = ()  # the last axis of every result

    @property
    def position(self) -> int:
        """The index of the next 32-bit word, or Sobol point. Setting it seeks."""
        return _native.tell(self._handle)

    @position.setter
    def position(self, position: int) -> None:
        _native.seek(self._handle, unsigned("position", position))

    def save(self) -> bytes:
        """Return the state as Go's MarshalBinary writes it. Every later release loads it."""
        return _native.save(self._handle)

    def _draw(self, law: Law, values: tuple[Any, ...], size: object, dtype: object, out: object, device: object, stream: object) -> Any:
        is_plain = PLAIN.issuperset(map(type, values))
        if not is_plain:
            values = tuple(map(simplified, law.shown, values))
            is_plain = PLAIN.issuperset(map(type, values))
            if law.broadcasts and not is_plain:
                return self._draw_each(law, values, size, dtype, out, device, stream)
        if out is None:
            kind = kind_of(law.default_type if dtype is None else dtype)
        else:
            view = given_output(out, dtype, device, stream)
            kind = view.kind
        distribution, dims = build_cached(law, kind, values, marshal.dumps(values, 2)) if is_plain else build(law, kind, values)
        point = self._point or ((dims,) if law.is_vector else ())
        if out is None:
            view = create(shape_of(size) + point, kind, device, stream)
        else:
            check_shape(view, size, point)
        _native.fill(self._handle, distribution, view.native(), kind.size, point[0] if point else 1)
        if size is None and out is None and not point and not view.stream:
            return view.owner.item()
        return view.finish()

    def _draw_each(self, law: Law, values: tuple[Any, ...], size: object, dtype: object, out: object, device: object, stream: object) -> Any:
        arrays = [borrow(name, x, stream, to_write=False) if is_on_gpu(x) else numbers(name, x) for name, x in zip(law.shown, values, strict=True)]
        on_gpu = [array for array in arrays if isinstance(array, View)]
        shape = functools.reduce(_broadcast, [array.shape for array in arrays])
        default_type = law.default_type
        if out is None:
            size = shape if size is None else size
            if on_gpu:  # whose type cannot be converted here
                device = device or _device_of(on_gpu[0].owner)
                default_type = on_gpu[0].kind.name if _has_outputs_type(law, arrays.index(on_gpu[0])) else default_type
        view = output(size, dtype, default_type, out, device, stream)
        if _broadcast(shape, view.shape) != view.shape:
            raise ValueError(f"the parameters have shape {shape}, which does not broadcast to {view.shape}")
        check_bool(law, view.kind, values)
        parameters = [
            _spread(law.shown[i], array, view, view.kind if _has_outputs_type(law, i) else None).native() for i, array in enumerate(arrays)
        ]
        try:
            _native.fill_each(self._handle, law.name, view.native(), *parameters)
        except ValueError as error:
            raise law.explain(error) from None
        view.must_wait |= any(array.must_wait or array.stream != view.stream for array in on_gpu)
        return view.finish()


def _broadcast(a: tuple[int, ...], b: tuple[int, ...]) -> tuple[int, ...]:
    """NumPy's function takes as long as a small fill."""
    return np.broadcast_shapes(a, b) if a and b and a != b else a or b


def _device_of(array: Any) -> str:
    return f"cuda:{array.__dlpack_device__()[1]}" if hasattr(array, "__dlpack_device__") else "cuda"


def _has_outputs_type(law: Law, index: int) -> bool:
    return law.default_type == "float64" or law.parameters[index] == "n"


def _spread(name: str, array: Any, out: View, kind: Kind | None) -> View:
    """Return a parameter with one value, or one for each element."""
    is_single = math.prod(array.shape) == 1
    if isinstance(array, View):
        if not is_single and math.prod(array.shape) != math.prod(out.shape):
            raise ValueError(f"{name} is on a GPU and has shape {array.shape}, want {out.shape} or one value; expand it first")
        if out.stream not in (0, array.stream):
            _native.order(array.native(), out.stream)
        return array
    kind = kind or (FLOAT32 if array.dtype == np.float32 else FLOAT64)
    if array.dtype != numpy_type(kind):
        array = _converted(name, array, kind)
    return packed(array if is_single or array.shape == out.shape else np.broadcast_to(array, out.shape))


def _converted(name: str, array: NDArray[Any], kind: Kind) -> NDArray[Any]:
    with np.errstate(all="ignore"):  # the library names what has overflowed
        converted = array.astype(numpy_type(kind))
    if not kind.is_float and not np.array_equal(converted, array):
        raise ValueError(f"{name} has a value that is not whole, or does not fit {kind.name}")
    return converted
