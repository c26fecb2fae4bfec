"""Turns the parameters of a method into a distribution of the library."""

import functools
import math
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from parand import _native
from parand._arrays import is_on_gpu, packed
from parand._kinds import BOOL, Kind

if TYPE_CHECKING:
    from parand._native import Array, Distribution

Built: TypeAlias = "tuple[Distribution, int]"

PLAIN = frozenset({float, int, str, type(None)})


@dataclass(frozen=True, eq=False, slots=True)
class Law:
    """A distribution as the library declares it. `shown` has each parameter in the method's terms."""

    name: str
    parameters: tuple[str, ...]
    shown: tuple[str, ...]
    default_type: str
    lists: tuple[str, ...] = ()
    is_vector: bool = False
    broadcasts: bool = False

    def explain(self, error: ValueError) -> ValueError:
        """Add to the library's message what the method calls the parameters in it."""
        pairs = zip(self.parameters, self.shown, strict=True)
        notes = [f"{ours} is {shown}" for ours, shown in pairs if ours != shown and re.search(rf"\b{ours}\b", str(error))]
        return ValueError(f"{error} (here {', '.join(notes)})") if notes else error


def numbers(name: str, value: Any) -> NDArray[Any]:
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} has dtype {array.dtype}, want real numbers")
    return array


def simplified(name: str, value: Any) -> Any:
    """Return a Python number for anything that holds just that, and else an array."""
    if type(value) in PLAIN or is_on_gpu(value):
        return value
    array = numbers(name, value)
    if array.ndim > 0:
        return array
    return float(array) if array.dtype.kind == "f" else int(array)


def reciprocal(scale: Any) -> Any:
    scale = simplified("scale", scale)
    if type(scale) not in (int, float):
        return scale
    return 1 / scale if scale else math.inf


def completed(pvals: ArrayLike) -> NDArray[Any]:
    """In NumPy the last probability is whatever the others leave."""
    given = numbers("pvals", pvals)
    if given.ndim != 1 or not given.size or not (given >= 0).all():
        return given  # which the library refuses
    rounding = 4 * np.finfo(given.dtype).eps if given.dtype.kind == "f" else 0
    shares = given.astype(float)
    rest = 1 - math.fsum(shares[:-1])
    if not -max(rounding, 1e-12) <= rest or shares[-1] > 1:
        raise ValueError("pvals adds up to more than 1")
    if abs(rest - shares[-1]) > rounding:
        shares[-1] = max(rest, 0)
    return shares


def as_list(name: str, value: Any, axes: int = 1) -> "Array":
    array = numbers(name, value)
    if array.ndim != axes or len(set(array.shape)) > 1:
        raise ValueError(f"{name} has shape {array.shape}, want {'a square matrix' if axes == 2 else 'one axis'}")
    return packed(array.astype(array.dtype.kind.replace("b", "u") + "8", copy=False)).native()


def build(law: Law, kind: Kind, values: tuple[Any, ...]) -> Built:
    call = law.name
    lists: list[str | Array] = []
    for name, shown, value in zip(law.parameters, law.shown, values, strict=True):
        if value is None and name in ("key", "weights"):
            continue
        if name in law.lists:
            lists += [name, as_list(shown, value, 2 if name == "cov" else 1)]
        elif type(value) is float and 2.0**53 < abs(value) <= 2.0**64:  # whose shortest digits name another whole number
            call += f" {name}={int(value)}"
        elif type(value) in (int, float) or (name == "ends" and re.fullmatch(r"[a-z-]+", value)):
            call += f" {name}={value}"
        elif type(value) in PLAIN:
            raise TypeError(f"{shown} = {value!r}, want {'closed-open, open-closed or open' if name == 'ends' else 'a number'}")
        else:
            raise ValueError(f"{shown} is an array, but {law.name} takes one number; {BROADCASTERS}")
    check_bool(law, kind, values)
    try:
        return _native.new_distribution(call, kind.code, *lists)
    except ValueError as error:
        raise law.explain(error) from None


BROADCASTERS = "only normal, gamma, poisson, binomial and bernoulli broadcast their parameters"


@functools.lru_cache(maxsize=256)
def build_cached(law: Law, kind: Kind, values: tuple[Any, ...], _bits: bytes) -> Built:
    """The bits of the values are part of the key, since 0.0 equals -0.0."""
    return build(law, kind, values)


def check_bool(law: Law, kind: Kind, values: tuple[Any, ...]) -> None:
    if kind is BOOL and law.name != "bernoulli" and not (law.name == "int" and values[1] <= 2):
        raise ValueError(f"{law.name} gives values that do not fit dtype bool")
