"""Prints what CuPy's RandomState draws through libcurand, after the path of the library that it loaded."""

import hashlib
from pathlib import Path

import cupy

lines = []
for method in (100, 121, 141, 161):
    state = cupy.random.RandomState(42, method)
    for _ in range(2):
        for values in (state.rand(100_001, dtype="float32"), state.rand(1000), state.randint(0, 1000, 5000), state.permutation(99)):
            lines.append(hashlib.sha256(values.get().tobytes()).hexdigest())
        lines.append(f"~32 {state.standard_normal(1001, dtype='float32')[-1].item()} {state.lognormal(0, 1, 1000)[-1].item()}")
        if method == 141:  # after a new seed, cuRAND's MTGP32 first gives what it had left of the old one
            state = cupy.random.RandomState(0, method)
        state.seed(7)
maps = Path("/proc/self/maps").read_text().splitlines()
print("loaded", *sorted({line[line.index("/") :] for line in maps if "libcurand" in line}))
print(*lines, sep="\n")
