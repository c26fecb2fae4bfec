"""Parallel random numbers, with the same bits in NumPy, PyTorch, CuPy and JAX, on CPUs and GPUs.

The methods have NumPy's names. The values are those of parand's Go library and command line, not NumPy's.

    rng = parand.default_rng(42)
    x = rng.normal(size=(1000, 3))
    rng.gamma(2.5, out=torch.empty(n, device="cuda"))
"""

from parand._device_array import DeviceArray
from parand._generator import Generator, default_rng
from parand._sobol import Sobol

__all__ = ["DeviceArray", "Generator", "Sobol", "default_rng"]
__version__ = "0.2.0"

# Pickles name a class by its module, and must outlive the layout of the private ones.
for _public in (DeviceArray, Generator, Sobol):
    _public.__module__ = __name__
