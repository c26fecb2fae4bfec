"""NumPy's methods that are a distribution with some parameters fixed."""

from typing import Any, SupportsFloat

from numpy.typing import ArrayLike

from parand._arrays import Shape
from parand._laws import Laws
from parand._parameters import simplified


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

    def zipf(
        self, a: SupportsFloat, size: Shape | None = None, *, dtype: object = None, out: object = None, device: object = None, stream: object = None
    ) -> Any:
        """Draw from `zeta`, but leave out the values above 2^63-1, as NumPy does. Below a = 2 that is `finite_zipf` with that n."""
        a = simplified("a", a)
        if isinstance(a, float) and 1 < a < 2:  # from 2 on, less than 2^-63 of the law is left out
            return self.finite_zipf(2**63 - 1, a, size=size, dtype=dtype, out=out, device=device, stream=stream)
        return self.zeta(a, size, dtype=dtype, out=out, device=device, stream=stream)
