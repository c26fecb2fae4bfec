"""The types of value, as libparand, NumPy and DLPack name them."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True, eq=False, slots=True)
class Kind:
    name: str
    code: int  # the parand_type
    size: int
    dlpack_code: int

    @property
    def is_float(self) -> bool:
        return "float" in self.name


KINDS = {
    kind.name: kind
    for kind in (
        *(Kind(f"uint{8 << i}", 1 + i, 1 << i, 1) for i in range(4)),
        *(Kind(f"int{8 << i}", 5 + i, 1 << i, 0) for i in range(4)),
        Kind("float16", 9, 2, 2),
        Kind("bfloat16", 10, 2, 4),
        Kind("float32", 11, 4, 2),
        Kind("float64", 12, 8, 2),
        Kind("bool", 1, 1, 6),
    )
}
BFLOAT16, BOOL, FLOAT32, FLOAT64 = KINDS["bfloat16"], KINDS["bool"], KINDS["float32"], KINDS["float64"]
BY_DLPACK = {(kind.dlpack_code, 8 * kind.size, 1): kind for kind in KINDS.values()}
BY_TYPESTR = {np.dtype(name).str: kind for name, kind in KINDS.items() if kind is not BFLOAT16}


@functools.lru_cache(maxsize=256)
def kind_of(dtype: Any) -> Kind:
    """Take a name, or a dtype of NumPy, PyTorch, CuPy or JAX."""
    kind = KINDS.get(str(dtype).removeprefix("torch."))
    if kind is None and np.dtype(dtype).isnative:
        kind = KINDS.get(np.dtype(dtype).name)
    if kind is None:
        raise TypeError(f"dtype = {dtype}, want one of {', '.join(KINDS)}, in this machine's byte order")
    return kind


@functools.cache
def numpy_type(kind: Kind) -> np.dtype[Any]:
    try:
        return np.dtype(kind.name)
    except TypeError:
        raise TypeError("NumPy has no bfloat16; import ml_dtypes first, or pass out= or device=") from None
