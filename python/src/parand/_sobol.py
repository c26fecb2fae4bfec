"""Sobol points, which SciPy takes as a QMCEngine."""

import contextlib
import functools
import importlib
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from parand import _native
from parand._generator import Generator, Seed, seed_number, seed_sequence
from parand._source import saved_fields, unsigned
from parand._standard import StandardLaws

if TYPE_CHECKING:
    from parand._native import Handle

SCRAMBLES = ("none", "lms", "owen")  # in the order of saved state


@functools.cache
def _register_with_scipy() -> None:
    """Waits for the first Sobol, since importing SciPy is slow."""
    with contextlib.suppress(ImportError):
        importlib.import_module("scipy.stats.qmc").QMCEngine.register(Sobol)


class Sobol(StandardLaws):
    """Sobol points in `d` dimensions, with Owen's scramble unless told otherwise.

    It has the methods of SciPy's QMCEngine, and a Generator's distributions. Those put each coordinate
    through a quantile function; `size` counts points, and the result has a last axis of `d`.
    """

    _optimization = None  # which SciPy reads, and passes to the constructor

    def __init__(
        self,
        d: int,
        *,
        scramble: bool | str = True,
        bits: int = 64,
        seed: "Seed | Generator | np.random.Generator" = None,
        rng: "Seed | Generator | np.random.Generator" = None,
        stream: int = 0,
        threads: int = 0,
        optimization: None = None,
    ) -> None:
        """`rng` is SciPy's name for `seed`. Each stream is an independent scramble. `bits` is 32 or 64."""
        if seed is not None and rng is not None:
            raise ValueError("give seed or rng, not both")
        if optimization is not None:
            raise ValueError(f"optimization = {optimization!r}, want None")
        if bits not in (32, 64):
            raise ValueError(f"bits = {bits}, want 32 or 64")
        if unsigned("d", d, 31) == 0:
            raise ValueError("d = 0, want 1 or more")
        seed = rng if seed is None else seed
        if isinstance(seed, Generator | np.random.Generator):
            seed = int.from_bytes(seed.bytes(8), "little")
        name = scramble if isinstance(scramble, str) else "owen" if scramble else "none"
        self._adopt(_native.new_generator(f"sobol{bits}", seed_number(seed), unsigned("stream", stream), unsigned("threads", threads, 31), d, name))

    def _adopt(self, handle: "Handle") -> Self:
        name, fields = saved_fields(_native.save(handle))
        if not name.startswith("sobol"):
            raise ValueError(f"the state is of {name}; load it with parand.Generator.load")
        dims, scramble, seed, stream = fields[:4]
        self._handle, self._point = handle, (dims,)
        # SciPy makes further scrambles from these.
        self._seeds = seed_sequence(seed, stream)
        self.rng, self.scramble = np.random.default_rng(self._seeds), SCRAMBLES[scramble] if scramble else False
        self._init_quad = {"d": dims, "scramble": SCRAMBLES[scramble or -1], "bits": int(name.removeprefix("sobol"))}
        _register_with_scipy()
        return self

    @classmethod
    def load(cls, state: bytes, *, threads: int = 0) -> Self:
        """Continue from what `save`, or Go's MarshalBinary, returned."""
        handle = _native.new_generator("philox", 0, 0, unsigned("threads", threads, 31), 0, None)
        _native.load(handle, state)
        return cls.__new__(cls)._adopt(handle)

    def __reduce__(self) -> Any:
        return type(self).load, (self.save(),), {"seeds": self._seeds.n_children_spawned}

    def __setstate__(self, extras: dict[str, int]) -> None:
        self._seeds.spawn(extras["seeds"])

    def __repr__(self) -> str:
        name, (dims, scramble, seed, stream, position, *_) = saved_fields(self.save())
        return f"<parand.Sobol engine={name} d={dims} scramble={SCRAMBLES[scramble]} seed={seed} stream={stream} position={position}>"

    @property
    def d(self) -> int:
        return self._point[0]

    @property
    def num_generated(self) -> int:
        return self.position

    def random(self, n: int | None = None, *, workers: int = 1, dtype: object = None, out: object = None, device: object = None, stream: object = None) -> Any:
        """Return the next `n` points in [0, 1), or one. `workers` is accepted for SciPy's callers, and ignored."""
        return self.uniform(0.0, 1.0, 1 if n is None and out is None else n, dtype=dtype, out=out, device=device, stream=stream)

    def random_base2(self, m: int) -> NDArray[np.float64]:
        """Return the next 2^m points. From a multiple of 2^m on, they cover the cube most evenly."""
        return self.uniform(size=1 << unsigned("m", m, 6))

    def integers(self, l_bounds: ArrayLike, *, u_bounds: ArrayLike | None = None, n: int = 1, endpoint: bool = False, workers: int = 1) -> NDArray[np.int64]:
        """Scale the next `n` points to whole numbers, as SciPy's method does."""
        bounds = (0, l_bounds) if u_bounds is None else (l_bounds, u_bounds)
        low, high = (np.broadcast_to(bound, self._point).astype(object) for bound in bounds)  # Python's integers cannot overflow
        high += int(endpoint)
        if not all(isinstance(a + b, int) and -(2**63) <= a < b <= 2**63 for a, b in zip(low, high, strict=True)):
            raise ValueError("the bounds must be whole numbers that fit int64, with room for a value between them")
        offsets = (self.uniform(size=n) * (high - low).astype(float)).astype(np.uint64)
        return np.asarray(low.astype(np.int64) + offsets.view(np.int64), np.int64)

    def reset(self) -> Self:
        """Go back to the first point."""
        self.position = 0
        return self

    def fast_forward(self, n: int) -> Self:
        """Pass over `n` points, in constant time."""
        self.position += unsigned("n", n)
        return self
