"""Writes the .npy files of this folder."""

from pathlib import Path

import numpy as np

here = Path(__file__).parent
arrays = {
    "f8": np.array([0.5, -1.25, 3]),
    "f4_column": np.array([[0.5], [-1.25], [3]], dtype="<f4"),
    "i2_row": np.array([[1, -2, 300]], dtype="<i2"),
    "u1": np.array([1, 2, 200], dtype="u1"),
    "i8": np.array([2**53 + 1, 7]),
    "fortran": np.asfortranarray([[1.0, 2, 3], [4, 5, 6]]),
    "nan": np.array([1, np.nan]),
    "complex": np.array([1j]),
    "big_endian": np.array([1.0], dtype=">f8"),
    "cube": np.ones((1, 1, 1)),
}
for name, array in arrays.items():
    np.save(here / f"{name}.npy", array)
with (here / "version2.npy").open("wb") as file:
    np.lib.format.write_array(file, arrays["f8"], version=(2, 0))
