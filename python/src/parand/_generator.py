"""The pseudo-random generator, and those of NumPy's methods that are not one distribution each."""

import builtins
import math
import operator
from collections.abc import Mapping, MutableSequence
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from parand import _native
from parand._arrays import Shape, borrow, of_numpy, shape_of
from parand._parameters import Law, as_list, simplified
from parand._source import output, saved_fields, unsigned
from parand._standard import StandardLaws

if TYPE_CHECKING:
    from parand._native import Handle

Seed: TypeAlias = "ArrayLike | np.random.SeedSequence | None"

INT = Law("int", ("low", "high"), ("low", "high"), "int64")


def is_plain_seed(seed: Seed) -> bool:
    return isinstance(seed, int | np.integer) and int(seed) < 2**64


def seed_number(seed: Seed) -> int:
    """Keep a number of 64 bits, and hash anything else that NumPy takes for a seed. None gives a fresh one."""
    if is_plain_seed(seed):
        return unsigned("seed", seed)
    sequence = seed if isinstance(seed, np.random.SeedSequence) else np.random.SeedSequence(seed)  # type: ignore[arg-type]
    return int(sequence.generate_state(1, np.uint64)[0])


def seed_sequence(seed: int, stream: int) -> np.random.SeedSequence:
    """Return what SciPy spawns its own generators from. NumPy would drop the zero halves of plain numbers."""
    return np.random.SeedSequence([*divmod(seed, 2**32), *divmod(stream, 2**32)])


class Generator(StandardLaws, np.random.BitGenerator):
    """Random numbers under the names of `numpy.random.Generator`, with the values of parand's Go and command line.

    Each method takes `size` and `dtype`, and one of two places for its result: `out`, which is any C-contiguous
    array, or `device`, such as "cuda". `stream` queues a fill on a CUDA stream, without waiting. Threads may share a generator.

    It is also a NumPy BitGenerator, so `rng=` in SciPy, and `numpy.random.RandomState`, can draw from its words.
    """

    def __init__(self, seed: Seed = None, *, engine: str = "philox", stream: int = 0, threads: int = 0) -> None:
        """Start a stream of a seed. `threads` limits those of a fill, and never changes a value."""
        stream, threads = unsigned("stream", stream), unsigned("threads", threads, 31)
        if engine.startswith("sobol"):
            raise ValueError(f"engine = {engine!r}, want a pseudo-random one; parand.Sobol has Sobol points")
        if is_plain_seed(seed):
            self._adopt(_native.new_generator(engine, seed_number(seed), stream, threads, 0, None))
        else:  # a hash may not fit the engine, but a child's seed does
            self._adopt(_native.split(_native.new_generator(engine, 1, stream, threads, 0, None), seed_number(seed)))

    def _adopt(self, handle: "Handle") -> Self:
        self._handle, self._spawned = handle, 0
        seed, stream = saved_fields(self.save())[1][:2]
        self._seeds = seed_sequence(seed, stream)
        np.random.BitGenerator.__init__(self, self._seeds)
        _native.lend(handle, self.capsule)
        return self

    @classmethod
    def load(cls, state: builtins.bytes, *, threads: int = 0) -> Self:
        """Continue from what `save`, or Go's MarshalBinary, returned."""
        handle = _native.new_generator("philox", 0, 0, unsigned("threads", threads, 31), 0, None)
        _load_pseudo(handle, state)
        return cls.__new__(cls)._adopt(handle)

    def __reduce__(self) -> Any:
        return type(self).load, (self.save(),), {"spawned": self._spawned, "seeds": self._seeds.n_children_spawned}

    def __setstate__(self, extras: dict[str, int]) -> None:
        self._spawned = extras["spawned"]
        self._seeds.spawn(extras["seeds"])

    def __repr__(self) -> str:
        engine, fields = saved_fields(self.save())
        return f"<parand.Generator engine={engine} seed={fields[0]} stream={fields[1]} position={fields[2]}>"

    @property
    def bit_generator(self) -> Self:
        """The generator itself, for code that reads `rng.bit_generator.state`."""
        return self

    @property
    def state(self) -> Mapping[str, Any]:
        """What `save` returns, in a dict as NumPy has it."""
        return {"bit_generator": "parand", "state": self.save()}

    @state.setter
    def state(self, state: Mapping[str, Any]) -> None:
        if state.get("bit_generator") != "parand":
            raise ValueError(f"the state is of {state.get('bit_generator')!r}, want one of parand")
        _load_pseudo(self._handle, state["state"])

    def split(self, index: SupportsIndex) -> Self:
        """Return independent child number `index`, as Go's Split does. The generator does not change."""
        return type(self).__new__(type(self))._adopt(_native.split(self._handle, unsigned("index", index)))

    def spawn(self, n_children: SupportsIndex) -> list[Self]:
        """Return children 0 to n-1 of `split`, and on each later call the next ones."""
        n = unsigned("n_children", n_children)
        first, self._spawned = self._spawned, self._spawned + n  # has no call, so no other thread runs in between
        return [self.split(index) for index in range(first, first + n)]

    def random(self, size: Shape | None = None, dtype: object = None, out: object = None, *, device: object = None, stream: object = None) -> Any:
        """Draw floats in [0, 1)."""
        return self.uniform(0.0, 1.0, size, dtype=dtype, out=out, device=device, stream=stream)

    def integers(
        self,
        low: SupportsIndex,
        high: SupportsIndex | None = None,
        size: Shape | None = None,
        dtype: object = None,
        endpoint: bool = False,
        *,
        out: object = None,
        device: object = None,
        stream: object = None,
    ) -> Any:
        """Draw whole numbers from `low` up to `high`, which only `endpoint` includes. One bound means from 0."""
        if high is None:
            low, high = 0, low
        if endpoint:
            high = simplified("high", high) + 1
        if size is not None and 0 in shape_of(size):  # NumPy then takes an empty range too
            low, high = 0, 1
        return self._draw(INT, (low, high), size, dtype, out, device, stream)

    def bytes(self, length: SupportsIndex) -> builtins.bytes:
        """Return the bytes of the next words, lowest first. The rest of the last word is dropped."""
        words = self.bits(size=(unsigned("length", length) + 3) // 4)
        return words.astype("<u4", copy=False).tobytes()[:length]

    def choice(
        self,
        a: ArrayLike,
        size: Shape | None = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: int = 0,
        shuffle: bool = True,
        *,
        dtype: object = None,
        out: object = None,
        device: object = None,
        stream: object = None,
    ) -> Any:
        """Draw items of an array, or numbers below a whole number `a`. Only the latter take `dtype`, `out` and `device`.

        `p` may be any weights. The order is always random, whatever `shuffle` is.
        """
        items = np.asarray(a)
        n = unsigned("a", items.item()) if items.ndim == 0 else items.shape[axis]
        if items.ndim > 0 and not (dtype is None and out is None and device is None):
            raise ValueError("dtype, out and device need a whole number for a; index your array with the result")
        if p is not None and tuple(np.shape(p)) != (n,):
            raise ValueError(f"p has shape {tuple(np.shape(p))}, want ({n},)")
        if replace and n == 0:
            view = output(size, dtype, "int64", out, device, stream)
            if math.prod(view.shape):
                raise ValueError("a is empty, and the size is not 0")
            indices = view.finish()
        elif replace and p is None:
            indices = self.integers(n, size=size, dtype=dtype, out=out, device=device, stream=stream)
        elif replace and p is not None:
            indices = self.discrete(p, size, dtype=dtype, out=out, device=device, stream=stream)
        else:
            view = output(size, dtype, "int64", out, device, stream)
            if view.kind.name == "bool":
                raise TypeError("dtype = bool, want integers")
            if p is None:
                _native.choose(self._handle, view.native(), n)
            else:
                _native.choose_weighted(self._handle, view.native(), as_list("p", np.asarray(p, float)))
            indices = view.owner.item() if size is None and out is None and not view.stream else view.finish()
        return indices if items.ndim == 0 else items.take(indices, axis)

    def permutation(self, x: ArrayLike, axis: int = 0, *, dtype: object = None, out: object = None, device: object = None, stream: object = None) -> Any:
        """Return the numbers below a whole number `x`, or a copy of an array, in the order that `shuffle` gives."""
        items = np.asarray(x)
        n = operator.index(items.item()) if items.ndim == 0 else items.shape[axis]
        return self.choice(items, n, replace=False, axis=axis, dtype=dtype, out=out, device=device, stream=stream)

    def shuffle(self, x: Any, axis: int = 0, *, stream: object = None) -> None:
        """Reorder in place a list, a NumPy array along an axis, or any other array of one axis."""
        if isinstance(x, np.ndarray):
            self._shuffle_numpy(x, axis)
        elif isinstance(x, MutableSequence) and axis == 0:
            items = list(x)
            for place, index in enumerate(self.permutation(len(items)).tolist()):
                x[place] = items[index]
        else:
            view = borrow("x", x, stream, to_write=True)
            if len(view.shape) != 1 or axis not in (0, -1):
                raise ValueError(f"x has shape {view.shape}, want one axis; index it with the result of permutation instead")
            _native.shuffle(self._handle, view.native())
            view.finish()

    def _shuffle_numpy(self, x: NDArray[Any], axis: int) -> None:
        if not x.flags.writeable:
            raise ValueError("x is read-only")
        is_plain = type(x) is np.ndarray and x.dtype.kind in "biuf" and x.itemsize <= 8 and x.flags.carray
        if is_plain and x.ndim == 1 and axis in (0, -1):
            _native.shuffle(self._handle, of_numpy(x.view(f"u{x.itemsize}")).native())
        else:
            x[...] = x.take(self.permutation(x.shape[axis]), axis)

    def permuted(self, x: ArrayLike, *, axis: int | None = None, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Return a NumPy array with each slice along an axis shuffled by itself, or with all its values shuffled."""
        result = np.array(x, order="C")
        if out is not None and out.shape != result.shape:
            raise ValueError(f"out has shape {out.shape}, want {result.shape}")
        slices = result.reshape(-1) if axis is None else np.moveaxis(result, axis, -1)
        for index in np.ndindex(slices.shape[:-1]):
            self.shuffle(slices[index])
        if out is None:
            return result
        np.copyto(out, result, casting="safe")
        return out


def _load_pseudo(handle: "Handle", state: bytes) -> None:
    if bytes(state[8:13]) == b"sobol":
        raise ValueError("the state is of Sobol points; load it with parand.Sobol.load")
    _native.load(handle, state)


def default_rng(seed: "Seed | Generator" = None, *, engine: str = "philox", stream: int = 0, threads: int = 0) -> Generator:
    """Return a Generator for a seed, or for a fresh one. A Generator is returned as it is."""
    if not isinstance(seed, Generator):
        return Generator(seed, engine=engine, stream=stream, threads=threads)
    if (engine, stream, threads) != ("philox", 0, 0):
        raise ValueError("a Generator keeps its engine, stream and threads; give a seed, or use its method split")
    return seed
