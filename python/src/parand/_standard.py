"""NumPy's shorthands for distributions at their default location and scale."""

from typing import Any

from numpy.typing import ArrayLike

from parand._arrays import Shape
from parand._laws import Laws


class StandardLaws(Laws):
    def standard_normal(
        self, size: Shape | None = None, dtype: object = None, out: object = None, *, device: object = None, stream: object = None
    ) -> Any:
        """Draw from `normal` with loc 0 and scale 1."""
        return self.normal(0.0, 1.0, size, dtype=dtype, out=out, device=device, stream=stream)

    def standard_exponential(
        self, size: Shape | None = None, dtype: object = None, method: object = None, out: object = None, *, device: object = None, stream: object = None
    ) -> Any:
        """Draw from `exponential` with scale 1. `method` is accepted for NumPy's callers, and ignored."""
        return self.exponential(1.0, size, dtype=dtype, out=out, device=device, stream=stream)

    def standard_gamma(
        self, shape: ArrayLike, size: Shape | None = None, dtype: object = None, out: object = None, *, device: object = None, stream: object = None
    ) -> Any:
        """Draw from `gamma` with scale 1."""
        return self.gamma(shape, 1.0, size, dtype=dtype, out=out, device=device, stream=stream)

    def standard_cauchy(self, size: Shape | None = None, *, dtype: object = None, out: object = None, device: object = None, stream: object = None) -> Any:
        """Draw from `cauchy` with loc 0 and scale 1."""
        return self.cauchy(0.0, 1.0, size, dtype=dtype, out=out, device=device, stream=stream)
